"""The door's TCP connections: how many there may be, and for how long."""

import asyncio
import math
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from nopclient.i18n import LANGUAGES, set_language, word_error
from nopclient.web.identities import door_is_full
from nopclient.web.limits import WebLimits
from nopclient.web.origins import plain_address

_UNAVAILABLE = (
    "HTTP/1.1 503 Service Unavailable\r\n"
    "Content-Type: text/plain; charset=utf-8\r\nConnection: close\r\n\r\n"
)


@dataclass
class _Accepted:
    """One connection, which is cut off at its `deadline`."""

    socket: socket.socket
    address: str
    deadline: float


class Connections:
    """Accepts connections, and cuts off those that only linger. aiohttp would wait for ever.

    They count from the moment that they are accepted, so also before and during a TLS handshake.
    """

    def __init__(self, limits: WebLimits, now: Callable[[], float]) -> None:
        self._limits, self._now = limits, now
        self._open: dict[int, _Accepted] = {}
        """By file descriptor."""

    async def accept(
        self,
        listener: socket.socket,
        protocol: Callable[[], asyncio.Protocol],
        tls: ssl.SSLContext | None,
    ) -> None:
        """Accept connections until cancelled, and then cut them all off."""
        loop, refusal = asyncio.get_running_loop(), b"" if tls else _refusal()

        async def hand_over(accepted: socket.socket) -> None:
            with suppress(OSError):
                await loop.connect_accepted_socket(protocol, accepted, ssl=tls)

        listener.setblocking(False)
        async with asyncio.TaskGroup() as handshakes:
            try:
                while True:
                    accepted, address = await _next_caller(listener)
                    if self._make_room(address):
                        self._count(accepted, address)
                        handshakes.create_task(hand_over(accepted))
                    else:
                        with accepted, suppress(OSError):
                            accepted.send(refusal)
            finally:
                for descriptor in list(self._open):
                    self._cut_off(descriptor)

    def renew(self, transport: asyncio.Transport | None) -> None:
        """Give a connection that has made a whole request the time for another."""
        self._allow(transport, self._limits.request_seconds)

    def keep(self, transport: asyncio.Transport | None) -> None:
        """Lift the deadline of a connection that has become a page's WebSocket."""
        self._allow(transport, math.inf)

    def sweep(self) -> None:
        """Call every second. It also forgets those that have closed."""
        now = self._now()
        for descriptor, one in list(self._open.items()):
            if one.deadline <= now or one.socket.fileno() < 0:
                self._cut_off(descriptor)

    def _allow(self, transport: asyncio.Transport | None, seconds: float) -> None:
        its = transport and transport.get_extra_info("socket")
        if its and (one := self._open.get(its.fileno())):
            one.deadline = self._now() + seconds

    def _count(self, accepted: socket.socket, address: str) -> None:
        deadline = self._now() + self._limits.request_seconds
        self._open.pop(accepted.fileno(), None)
        self._open[accepted.fileno()] = _Accepted(accepted, address, deadline)
        # The system would hold megabytes for each reader that stalls.
        with suppress(OSError):
            accepted.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, self._limits.unread_bytes)

    def _make_room(self, address: str) -> bool:
        """In a full door, the connection that has lingered longest makes way. A page never does."""
        limits = self._limits
        if not ip_address(address).is_loopback:
            own = (one for one in self._open.values() if one.address == address)
            if sum(one.socket.fileno() >= 0 for one in own) >= limits.connections_per_address:
                return False
        if len(self._open) >= limits.connections:
            self.sweep()
        if len(self._open) >= limits.connections:
            oldest = min(self._open, key=lambda descriptor: self._open[descriptor].deadline)
            if self._open[oldest].deadline == math.inf:
                return False
            self._cut_off(oldest)
        return True

    def _cut_off(self, descriptor: int) -> None:
        """Whatever is reading or writing it then fails, and closes it."""
        with suppress(OSError):
            self._open.pop(descriptor).socket.shutdown(socket.SHUT_RDWR)


async def _next_caller(listener: socket.socket) -> tuple[socket.socket, str]:
    while True:
        # While callers are queueing, `sock_accept` gives nobody else a turn.
        await asyncio.sleep(0)
        try:
            accepted, peer = await asyncio.get_running_loop().sock_accept(listener)
        except ConnectionError:
            continue
        except OSError:
            # No file descriptor is left, until a connection closes.
            await asyncio.sleep(0.1)
        else:
            return accepted, plain_address(peer[0])


def _refusal() -> bytes:
    """A 503 that says the door is full. It is in every language, as no request was read."""
    text = _UNAVAILABLE
    for code in LANGUAGES:
        set_language(code)
        text += word_error(door_is_full()) + "\n"
    return text.encode()
