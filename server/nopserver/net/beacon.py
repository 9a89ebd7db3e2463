"""The UDP side of the port: it tells the server's key, and answers searches of the LAN."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from nopcore.protocol.beacon import QUERY_BYTES, Answer, Query, pack_answer, read_query
from nopserver.net.interfaces import broadcast_address


class Beacon:
    """Answers UDP queries. It sends nothing unasked, and never more bytes than it was sent."""

    def __init__(self, ip: str, port: int) -> None:
        self._socket = _listen(ip, port)
        self._listeners = [self._socket]
        self._ip = ip
        self.port: int = self._socket.getsockname()[1]

    def serve(self, answer: Callable[[Query], Answer | None], discovery: bool) -> None:
        # A socket that is bound to one address does not hear its network's broadcasts.
        if discovery and (broadcast := broadcast_address(self._ip)):
            with suppress(OSError):
                self._listeners.append(_listen(broadcast, self.port, shared=True))
        for listener in self._listeners:
            asyncio.get_running_loop().add_reader(listener, self._reply, listener, answer)

    def close(self) -> None:
        for listener in self._listeners:
            asyncio.get_running_loop().remove_reader(listener)
            listener.close()

    def _reply(self, listener: socket.socket, answer: Callable[[Query], Answer | None]) -> None:
        with suppress(OSError):
            data, sender = listener.recvfrom(4 * QUERY_BYTES)
            query = read_query(data)
            reply = query and answer(query)
            if reply and len(packed := pack_answer(reply)) <= len(data):
                self._socket.sendto(packed, sender)


def _listen(ip: str, port: int, shared: bool = False) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET, socket.SOCK_DGRAM)
    try:
        if ip == "::":
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        if shared:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((ip, port))
    except OSError:
        listener.close()
        raise
    listener.setblocking(False)
    return listener
