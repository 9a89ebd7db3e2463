"""The door's TCP connections: how many there may be, and for how long."""

import asyncio
from collections import Counter
from collections.abc import Callable
from ipaddress import ip_address

from nopclient.web.limits import WebLimits

_FULL = (
    b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n"
    b"The server is full. Try again later.\nIl server e' pieno. Riprova dopo.\n"
)


def plain_address(text: str) -> str:
    """An IP address in one spelling, whichever family of socket it came by. Raises `ValueError`."""
    address = ip_address(text.strip().partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


class Connections:
    """Counts connections, and cuts off those that only linger. aiohttp would wait for ever."""

    def __init__(self, serve: Callable[[], asyncio.Protocol], limits: WebLimits) -> None:
        self._serve, self._limits = serve, limits
        self._per_address: Counter[str] = Counter()
        self._open: dict[asyncio.Transport, tuple[str, asyncio.TimerHandle]] = {}

    def protocol(self) -> asyncio.Protocol:
        return _Arrival(self._admit)

    def keep(self, transport: asyncio.Transport | None) -> None:
        """This one has become a page's WebSocket."""
        if transport in self._open:
            self._open[transport][1].cancel()

    def sweep(self) -> None:
        """Call every second, to forget those that have closed."""
        for transport in [transport for transport in self._open if transport.is_closing()]:
            address, timer = self._open.pop(transport)
            timer.cancel()
            # One that is closed with output unread would wait for its reader.
            transport.abort()
            self._per_address -= Counter([address])

    def hang_up(self) -> None:
        for transport in self._open:
            transport.abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        limits, peer = self._limits, transport.get_extra_info("peername")
        address = plain_address(peer[0]) if peer else "0.0.0.0"
        if self._is_crowded(address):
            transport.write(_FULL)
            transport.close()
            return
        timer = asyncio.get_running_loop().call_later(limits.request_seconds, transport.abort)
        self._open[transport] = address, timer
        self._per_address[address] += 1
        transport.set_protocol(protocol := self._serve())
        protocol.connection_made(transport)

    def _is_crowded(self, address: str) -> bool:
        own = 0 if ip_address(address).is_loopback else self._per_address[address]
        return (
            len(self._open) >= self._limits.connections
            or own >= self._limits.connections_per_address
        )


class _Arrival(asyncio.Protocol):
    """A connection until it is let in, and handed to aiohttp."""

    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._admit(transport)
