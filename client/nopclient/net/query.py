"""Questions over UDP: one server's key, or which servers are on the LAN."""

import asyncio
import ipaddress
import os
import socket
from collections.abc import AsyncGenerator, Sequence
from contextlib import ExitStack, aclosing, suppress
from dataclasses import dataclass
from typing import Any

from nopclient.address import Address
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.beacon import Answer, pack_query, read_answer
from nopcore.text import clean

SECONDS = 1.2
REPEATS = 6
MOST_FOUND = 100


@dataclass(frozen=True)
class Found:
    """What a server says of itself. It is safe to show, but anyone could have said it."""

    address: Address
    name: str
    tables: int
    players: int
    password: bool


async def ask_key(ip: str, port: int) -> Answer | None:
    async with aclosing(_answers([(ip, port)], discover=False)) as answers:
        async for _, answer in answers:
            return answer
    return None


async def discover(ports: Sequence[int] = (DEFAULT_PORT,)) -> list[Found]:
    """Search every IPv4 network that this machine is on."""
    return await search([(ip, port) for ip in _broadcast_addresses() for port in ports])


async def search(targets: Sequence[tuple[str, int]]) -> list[Found]:
    """A server that answers on several networks is listed once."""
    found: dict[bytes, Found] = {}
    async for address, answer in _answers(targets, discover=True):
        if len(found) < MOST_FOUND and answer.key not in found:
            name = clean(answer.name)[:40]
            found[answer.key] = Found(address, name, answer.tables, answer.players, answer.password)
    return sorted(found.values(), key=lambda server: (server.name, str(server.address)))


def _broadcast_addresses() -> list[str]:
    import psutil

    networks = {
        ipaddress.IPv4Interface(f"{address.address}/{address.netmask}")
        for addresses in psutil.net_if_addrs().values()
        for address in addresses
        if address.family == socket.AF_INET and address.netmask
    }
    return sorted(
        {str(own.ip if own.is_loopback else own.network.broadcast_address) for own in networks}
    )


class _Inbox(asyncio.DatagramProtocol):
    def __init__(self, queue: asyncio.Queue[tuple[Address, Answer]], nonce: bytes) -> None:
        self.queue, self.nonce = queue, nonce

    def datagram_received(self, data: bytes, sender: tuple[Any, ...]) -> None:
        answer = read_answer(data)
        if answer is not None and answer.nonce == self.nonce and not self.queue.full():
            self.queue.put_nowait((Address(sender[0], sender[1]), answer))


async def _answers(
    targets: Sequence[tuple[str, int]], discover: bool
) -> AsyncGenerator[tuple[Address, Answer]]:
    """The sockets are not connected, as a host with two addresses may answer from the other."""
    loop, nonce = asyncio.get_running_loop(), os.urandom(8)
    queue: asyncio.Queue[tuple[Address, Answer]] = asyncio.Queue(MOST_FOUND)
    with ExitStack() as stack:
        senders = []
        for ip, port in targets:
            with suppress(OSError):
                family, *_, target = socket.getaddrinfo(ip, port, flags=socket.AI_NUMERICHOST)[0]
                transport, _inbox = await loop.create_datagram_endpoint(
                    lambda: _Inbox(queue, nonce), family=family, allow_broadcast=discover
                )
                stack.callback(transport.close)
                senders.append((transport, target))
        for _repeat in range(REPEATS):
            for transport, target in senders:
                transport.sendto(pack_query(nonce, discover), target)
            until = loop.time() + SECONDS / REPEATS
            with suppress(TimeoutError):
                while True:
                    yield await asyncio.wait_for(queue.get(), until - loop.time())
