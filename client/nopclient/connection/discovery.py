"""Questions over UDP: one server's key, or which servers are on the LAN."""

import asyncio
import ipaddress
import os
import socket
from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from contextlib import ExitStack, aclosing, suppress
from dataclasses import dataclass
from typing import Any

from nopclient.address import Address
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.beacon import QUERY_BYTES, Answer, pack_query, read_answer
from nopcore.text import clean

SECONDS = 1.2
REPEATS = 6
MOST_FOUND = 100
MOST_FROM_A_HOST = 10
MOST_SHOWN = 99_999
LONGEST_ANSWER = 2 * QUERY_BYTES


@dataclass(frozen=True)
class FoundServer:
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


async def discover(ports: Sequence[int] = (DEFAULT_PORT,)) -> list[FoundServer]:
    """Search every network that this machine is on."""
    return await search([(ip, port) for ip in _everyone_nearby() for port in ports])


async def search(targets: Sequence[tuple[str, int]]) -> list[FoundServer]:
    """The servers that answer at these addresses.

    Each is listed once, and no host fills the list.
    """
    found: dict[bytes, FoundServer] = {}
    hosts: Counter[str] = Counter()
    async for address, answer in _answers(targets, discover=True):
        room = len(found) < MOST_FOUND and hosts[address.host] < MOST_FROM_A_HOST
        if room and answer.key not in found:
            hosts[address.host] += 1
            tables, players = (min(max(n, 0), MOST_SHOWN) for n in (answer.tables, answer.players))
            name = clean(answer.name)[:40]
            found[answer.key] = FoundServer(address, name, tables, players, answer.password)
    return sorted(found.values(), key=lambda server: (server.name, str(server.address)))


def _everyone_nearby() -> list[str]:
    """Each interface's broadcast addresses, or all its IPv6 neighbours if it has no IPv4."""
    import psutil

    groups = set()
    for addresses in psutil.net_if_addrs().values():
        owned = [
            ipaddress.IPv4Interface(f"{own.address}/{own.netmask}")
            for own in addresses
            if own.family == socket.AF_INET and own.netmask
        ]
        groups |= {str(own.ip if own.is_loopback else own.network[-1]) for own in owned}
        if not owned:
            zones = {own.address.partition("%")[2] for own in addresses}
            groups |= {f"ff02::1%{zone}" for zone in zones if zone}
    return sorted(groups)


class _Inbox(asyncio.DatagramProtocol):
    """Queues the answers to one query."""

    def __init__(self, queue: asyncio.Queue[tuple[Address, Answer]], nonce: bytes) -> None:
        self.queue, self.nonce = queue, nonce

    def datagram_received(self, data: bytes, sender: tuple[Any, ...]) -> None:
        answer = read_answer(data) if len(data) <= LONGEST_ANSWER else None
        if answer is not None and answer.nonce == self.nonce and not self.queue.full():
            # Unlike `sender`, this has the zone that a link-local address is useless without.
            ip, _ = socket.getnameinfo(sender, socket.NI_NUMERICHOST | socket.NI_NUMERICSERV)
            self.queue.put_nowait((Address(ip, sender[1]), answer))


async def _answers(
    targets: Sequence[tuple[str, int]], discover: bool
) -> AsyncGenerator[tuple[Address, Answer]]:
    """Send a query to each target a few times, and yield the answers.

    The sockets are not connected, as a host with two addresses may answer from the other.
    """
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
                    async with asyncio.timeout_at(until):
                        answer = await queue.get()
                    yield answer
