"""The TCP connections under the ROUTER, which ZeroMQ neither limits nor lets us close.

Its monitor reports their descriptors. On Linux the kernel also says how much each has received,
which shows who is filling libzmq's memory with a message that never ends.
"""

import asyncio
import socket
import struct
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address

import psutil
import zmq

from nopcore.protocol.limits import SILENCE_SECONDS
from nopserver.clock import Cancellable, Clock
from nopserver.delivery.roster import Connection
from nopserver.limits import Limits
from nopserver.log import log

SPARE_STREAMS = 64
"""Let in beyond the limits, so that they can be told that the server is full."""
WATCH_SECONDS = 0.05
MEMORY_JUMP = 8 << 20
JUMP_A_STREAM = 4 << 10
"""A scan holds up everyone for longer the more streams there are, and they add to memory too."""
UNREAD_BYTES = 1 << 20
ALL_UNREAD_BYTES = 16 << 20
_NOWHERE = "0.0.0.0"
_BYTES_RECEIVED = struct.Struct("128xQ")
"""`tcpi_bytes_received` in Linux's `struct tcp_info`."""


@dataclass(eq=False, slots=True)
class TcpStream:
    """One TCP connection. `consumed` is how many of its bytes have come out of libzmq."""

    descriptor: int
    address: str
    connection: Connection | None = None
    consumed: int = 0
    cut: bool = False


class TcpMonitor:
    """Follows the router's TCP connections, and cuts the surplus, the silent and the endless."""

    def __init__(
        self,
        router: zmq.Socket[bytes],
        limits: Limits,
        clock: Clock,
        on_departure: Callable[[], None],
    ) -> None:
        router.monitor("inproc://tcp-monitor", zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)
        self.monitor = router.context.socket(zmq.PAIR)
        # A monitor that is full stops libzmq's I/O thread.
        self.monitor.rcvhwm = 0
        self.monitor.connect("inproc://tcp-monitor")
        self._clock, self._limits = clock, limits
        self._on_departure = on_departure
        self._streams: dict[int, TcpStream] = {}
        self._silent: dict[TcpStream, float] = {}
        """Those that have yet to send a message, and when they must have."""
        self._departed: list[Connection] = []
        self._per_address: Counter[str] = Counter()
        self._process = psutil.Process()
        self._memory = 0
        self._quiet_until = 0.0
        self._timer: Cancellable | None = None

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()

    def find(self, descriptor: int) -> TcpStream | None:
        """The stream of a first message, unless it has been closed or cut since."""
        self._read_events()
        stream = self._streams.get(descriptor)
        if stream is None or stream.cut:
            return None
        self._silent.pop(stream, None)
        return stream

    def take_departed(self) -> list[Connection]:
        self._read_events()
        departed, self._departed = self._departed, []
        return departed

    def cut(self, stream: TcpStream) -> None:
        """libzmq sees the end of the stream, and closes the descriptor itself."""
        self._read_events()
        self._shut(stream)

    def _shut(self, stream: TcpStream) -> None:
        stream.cut = True
        if self._streams.get(stream.descriptor) is stream:
            with suppress(OSError), _Borrowed(stream.descriptor) as borrowed:
                borrowed.shutdown(socket.SHUT_RDWR)

    def _read_events(self) -> None:
        known = len(self._departed)
        accepted = []
        while self.monitor.poll(0):
            event, descriptor = struct.unpack("=HI", self.monitor.recv_multipart()[0])
            self._forget(descriptor)
            if event == zmq.EVENT_ACCEPTED:
                accepted.append(self._accept(descriptor))
        for stream in filter(self._is_one_too_many, accepted):
            self._shut(stream)
            if self._clock.time() >= self._quiet_until:
                self._quiet_until = self._clock.time() + 60
                log.warning("Turned away connections from %s: there are too many", stream.address)
        if len(self._departed) > known:
            asyncio.get_running_loop().call_soon(self._on_departure)
        if self._timer is None and self._streams:
            self._timer = self._clock.call_later(WATCH_SECONDS, self._watch)

    def _accept(self, descriptor: int) -> TcpStream:
        stream = self._streams[descriptor] = TcpStream(descriptor, _address_of(descriptor))
        self._silent[stream] = self._clock.time() + SILENCE_SECONDS
        self._per_address[stream.address] += 1
        return stream

    def _is_one_too_many(self, stream: TcpStream) -> bool:
        most = self._limits.connections_per_address + SPARE_STREAMS
        return len(self._streams) > self._limits.connections + SPARE_STREAMS or (
            self._per_address[stream.address] > most and not ip_address(stream.address).is_loopback
        )

    def _forget(self, descriptor: int) -> None:
        if (stream := self._streams.pop(descriptor, None)) is not None:
            self._silent.pop(stream, None)
            self._per_address[stream.address] -= 1
            if not self._per_address[stream.address]:
                del self._per_address[stream.address]
            if stream.connection is not None:
                self._departed.append(stream.connection)

    def _watch(self) -> None:
        self._timer = None
        self._read_events()
        now = self._clock.time()
        while self._silent and self._silent[stream := next(iter(self._silent))] < now:
            del self._silent[stream]
            self._shut(stream)
        memory = self._process.memory_info().rss
        if memory > self._memory + max(MEMORY_JUMP, JUMP_A_STREAM * len(self._streams)):
            self._cut_endless_messages()
            self._memory = memory
        self._memory = min(self._memory, memory)

    def _cut_endless_messages(self) -> None:
        """Anyone with far too much unread; then the largest, until the sum is small."""
        unread = {
            stream: _received(stream.descriptor) - stream.consumed
            for stream in self._streams.values()
        }
        # A handshake is never consumed, and is far smaller than this.
        held = {stream: size for stream, size in unread.items() if size > 8192}
        total = sum(held.values())
        for stream in sorted(held, key=held.__getitem__, reverse=True):
            if held[stream] < UNREAD_BYTES and total < ALL_UNREAD_BYTES:
                break
            log.info("Cut off %s, whose message does not end", stream.connection or stream.address)
            total -= held[stream]
            self._shut(stream)


class _Borrowed(socket.SocketType):
    """A socket on libzmq's descriptor, left open. The bare type, as a scan makes very many."""

    def __init__(self, descriptor: int) -> None:
        """Raises `OSError` if libzmq has just closed it."""
        super().__init__(-1, socket.SOCK_STREAM, 0, descriptor)

    def __enter__(self) -> socket.SocketType:
        return self

    def __exit__(self, *_: object) -> None:
        self.detach()


def _address_of(descriptor: int) -> str:
    with suppress(OSError, ValueError, IndexError), _Borrowed(descriptor) as borrowed:
        address = ip_address(borrowed.getpeername()[0])
        mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
        return str(mapped or address)
    return _NOWHERE


def _received(descriptor: int) -> int:
    if sys.platform == "linux":
        with suppress(OSError, struct.error), _Borrowed(descriptor) as borrowed:
            info = borrowed.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _BYTES_RECEIVED.size)
            return int(_BYTES_RECEIVED.unpack(info)[0])
    return 0
