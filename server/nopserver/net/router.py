"""The one ROUTER, always under CURVE, drained in batches: `zmq.asyncio` costs twice the CPU."""

import asyncio
import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import zmq

from nopcore.errors import Malformed
from nopcore.protocol.keys import spell_key
from nopcore.protocol.limits import SILENCE_SECONDS
from nopcore.text import N_
from nopserver.clock import Clock
from nopserver.delivery.outbox import Undelivered
from nopserver.delivery.roster import Connection
from nopserver.limits import Limits
from nopserver.log import log
from nopserver.net.send_queue import MARK_BYTES, SMALL_BYTES, SendQueue, hoarders
from nopserver.net.tcp_monitor import TcpMonitor, TcpStream
from nopserver.requests.dispatcher import Dispatcher

BATCH = 256
FRAME_BYTES = 16 << 10
"""A longer frame costs its sender the connection. A shorter one that is too long is refused."""
CURVE_BYTES = 42
"""The most that framing and encryption add to a frame."""
SWEEP_BYTES = 4 << 20
"""After sending about this much, add up what libzmq holds for all readers."""

# Plain integers: combining pyzmq's enums costs more than sending does.
_DONTWAIT, _MORE = int(zmq.DONTWAIT), int(zmq.DONTWAIT | zmq.SNDMORE)
_EVENTS, _POLLIN = int(zmq.EVENTS), int(zmq.POLLIN)
_ZERO_COPY_RECV = 10
"""A draft option. Requests are small, and copying them saves a page of memory a connection."""
# The backend's methods, without the wrappers that serve draft sockets.
_send, _recv, _get = zmq.backend.Socket.send, zmq.backend.Socket.recv, zmq.backend.Socket.get


class Router:
    """The socket that clients talk to: it feeds the dispatcher, and is the outbox's wire.

    The descriptors of ZeroMQ's sockets signal edges, so each reader drains its socket.
    """

    def __init__(self, secret_key: bytes, limits: Limits, clock: Clock) -> None:
        self._loop = asyncio.get_running_loop()
        self._context = zmq.Context()
        self._context.linger = 0
        with suppress(zmq.ZMQError):
            self._context.set(_ZERO_COPY_RECV, 0)
        with _starting_batch_threads():
            self._zap = self._context.socket(zmq.REP)
        self._zap.bind("inproc://zeromq.zap.01")
        self._socket = socket = self._context.socket(zmq.ROUTER)
        socket.curve_server = True
        socket.curve_secretkey = secret_key
        socket.zap_domain = b"nop"
        socket.router_mandatory = True
        socket.maxmsgsize = FRAME_BYTES
        socket.sndhwm, socket.rcvhwm = 256, 16
        socket.sndbuf = socket.rcvbuf = 64 << 10
        socket.backlog = 4096
        socket.handshake_ivl = int(SILENCE_SECONDS * 1000)
        self._tcp = TcpMonitor(socket, limits, clock, self._note_departures)
        self._peers: dict[bytes, tuple[Connection, TcpStream]] = {}
        self._queues: dict[Connection, SendQueue] = {}
        self._marked = 0
        self._dispatcher: Dispatcher | None = None
        self._draining = False

    def bind(self, ip: str, port: int) -> None:
        self._socket.ipv6 = ":" in ip
        try:
            self._socket.bind(f"tcp://[{ip}]:{port}" if ":" in ip else f"tcp://{ip}:{port}")
        except zmq.ZMQError as error:
            raise OSError(error.errno, error.strerror) from None

    def serve(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        for socket, reader in (
            (self._socket, self._drain),
            (self._zap, self._identify),
            (self._tcp.monitor, self._note_departures),
        ):
            self._loop.add_reader(socket.fileno(), reader)
            self._loop.call_soon(reader)

    def stop_reading(self) -> None:
        self._dispatcher = None
        for socket in (self._socket, self._zap, self._tcp.monitor):
            self._loop.remove_reader(socket.fileno())

    def close(self) -> None:
        self.stop_reading()
        self._tcp.stop()
        self._socket.disable_monitor()
        self._socket.linger = 200
        self._context.destroy()

    def send(self, connection: Connection, data: bytes) -> Undelivered | None:
        if (queue := self._queues.get(connection)) is None:
            return Undelivered.GONE
        try:
            if len(data) > SMALL_BYTES or queue.full:
                return self._send_counted(connection, queue, data)
            _send(self._socket, connection.route, _MORE)
            _send(self._socket, data, _DONTWAIT)
        except zmq.ZMQError as error:
            return Undelivered.FULL if error.errno == errno.EAGAIN else Undelivered.GONE
        return None

    def _send_counted(self, to: Connection, queue: SendQueue, data: bytes) -> Undelivered | None:
        if (message := queue.admit(data)) is None:
            return Undelivered.FULL
        if message is not data:
            self._marked += max(len(data), MARK_BYTES)
        _send(self._socket, to.route, _MORE)
        _send(self._socket, message, _DONTWAIT, message is data)  # type: ignore[arg-type]
        return None

    def sent(self) -> None:
        """A send can swallow the signal of a waiting request, so look for one."""
        if self._marked > SWEEP_BYTES:
            self._cut_hoarders()
        if not self._draining and self._readable():
            self._draining = True
            self._loop.call_soon(self._drain)

    def hang_up(self, connection: Connection) -> None:
        _, stream = self._peers.pop(connection.route)
        del self._queues[connection]
        if stream.connection is connection:
            self._tcp.cut(stream)

    def _cut_hoarders(self) -> None:
        self._marked = 0
        for connection in hoarders(self._queues):
            if not (stream := self._peers[connection.route][1]).cut:
                log.info("Cut off %s, as too much waits for slow readers", connection)
                self._tcp.cut(stream)

    def _readable(self) -> bool:
        return bool(_get(self._socket, _EVENTS) & _POLLIN)  # type: ignore[operator]

    def _drain(self) -> None:
        if (dispatcher := self._dispatcher) is None:
            return
        self._draining = True
        try:
            for count in range(BATCH):
                # Asking costs a third of what `Again` does, so it pays only for a lone message.
                if count == 1 and not self._readable():
                    break
                try:
                    route = _recv(self._socket, _DONTWAIT)
                except zmq.Again:
                    break
                self._receive(dispatcher, route)
            dispatcher.flush()
        finally:
            self._draining = False
            self.sent()

    def _receive(self, dispatcher: Dispatcher, route: bytes) -> None:
        socket = self._socket
        frame = _recv(socket, _DONTWAIT, False)
        key = frame.get("User-Id")
        peer = self._peers.get(route)
        # Anyone can claim the routing id of a peer that has left, but not its key.
        if peer is None or peer[0].device != key:
            peer = self._open(dispatcher, route, frame)
        if peer is None:
            self._skip_rest(frame)
            return
        connection, stream = peer
        data = frame.bytes
        stream.consumed += len(data) + CURVE_BYTES
        if not frame.more:
            dispatcher.receive(connection, data)
            return
        stream.consumed += self._skip_rest(frame)
        dispatcher.refuse(connection, Malformed(N_("A message is one frame.")))

    def _skip_rest(self, frame: zmq.Frame) -> int:
        """Gives how many bytes the rest of its message took."""
        size = 0
        while frame.more:
            frame = _recv(self._socket, _DONTWAIT, False)
            size += len(frame) + CURVE_BYTES
        return size

    def _open(
        self, dispatcher: Dispatcher, route: bytes, frame: zmq.Frame
    ) -> tuple[Connection, TcpStream] | None:
        """None for what is left in the queue of someone who was cut off."""
        if route in self._peers:
            dispatcher.close(self._peers[route][0])
        stream = self._tcp.find(frame.get(zmq.SRCFD))
        if stream is None:
            return None
        stream.connection = Connection(route, str(frame.get("User-Id")), stream.address)
        peer = self._peers[route] = stream.connection, stream
        self._queues[stream.connection] = SendQueue()
        dispatcher.open(stream.connection)
        return peer

    def _note_departures(self) -> None:
        if (dispatcher := self._dispatcher) is not None and (departed := self._tcp.take_departed()):
            # Their last words come first.
            self._drain()
            for connection in departed:
                dispatcher.close(connection)
            dispatcher.flush()

    def _identify(self) -> None:
        """Let every key in, and have libzmq stamp it on each of its messages."""
        # So that a routing id is known to be free before a newcomer can claim it.
        self._note_departures()
        while self._dispatcher is not None and self._zap.poll(0):
            version, request, *_, key = self._zap.recv_multipart()
            self._zap.send_multipart([version, request, b"200", b"", spell_key(key).encode(), b""])


@contextmanager
def _starting_batch_threads() -> Iterator[None]:
    """libzmq's threads start with the first socket. As batch threads they let us finish a run
    of sends, where otherwise each send would hand them the core.

    libzmq has an option for this, but aborts where the system refuses it.
    """
    if sys.platform != "linux" or os.sched_getscheduler(0) != os.SCHED_OTHER:
        yield
        return
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    try:
        yield
    finally:
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
