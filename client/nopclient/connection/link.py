"""One encrypted connection. It never reconnects: a DEALER would deliver its old queue."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import zmq
import zmq.asyncio
from zmq.utils import z85

from nopclient.address import Address
from nopcore.protocol import limits

_FAILURES = (
    zmq.EVENT_DISCONNECTED
    | zmq.EVENT_CLOSED
    | zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL
    | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL
    | zmq.EVENT_HANDSHAKE_FAILED_AUTH
)

_shared_context: ContextVar[zmq.asyncio.Context | None] = ContextVar("zmq", default=None)


@contextmanager
def shared_context(links: int) -> Iterator[None]:
    """Let the links made within share one ZeroMQ context, as each context costs two threads."""
    with zmq.asyncio.Context() as context:
        # A link has a socket and two for its monitor, and those that it closes go a little later.
        context.set(zmq.MAX_SOCKETS, 6 * links)
        token = _shared_context.set(context)
        try:
            yield
        finally:
            _shared_context.reset(token)


class Link:
    """One encrypted connection to a server.

    Its methods raise `ConnectionError` once the other end has gone.
    """

    def __init__(self, ip: str, port: int, server_key: bytes, secret_key: bytes) -> None:
        self.server_key = server_key
        self._owns_context = _shared_context.get() is None
        self._context = _shared_context.get() or zmq.asyncio.Context()
        self._socket = socket = self._context.socket(zmq.DEALER)
        # An id that starts with a zero byte is reserved.
        socket.routing_id = b"n" + os.urandom(limits.ROUTING_ID_BYTES)
        socket.curve_serverkey = server_key
        socket.curve_secretkey = secret_key
        socket.curve_publickey = zmq.curve_public(z85.encode(secret_key))
        socket.immediate = True
        socket.reconnect_ivl = -1
        socket.maxmsgsize = limits.REPLY_BYTES
        socket.ipv6 = ":" in ip
        self._monitor = socket.get_monitor_socket(_FAILURES)
        socket.connect(f"tcp://{Address(ip, port)}")

    async def shake_hands(self) -> None:
        await self._wait(zmq.POLLOUT, None)

    def send(self, data: bytes) -> None:
        """What cannot be sent is dropped; `receive` then finds the connection lost."""
        if not self._socket.closed:
            asyncio.ensure_future(self._socket.send(data, zmq.DONTWAIT)).exception()

    async def receive(self, seconds: float) -> bytes | None:
        """The next message, or None if none came in that time."""
        if not await self._wait(zmq.POLLIN, seconds):
            return None
        try:
            return await self._socket.recv(zmq.DONTWAIT)
        except zmq.Again:
            # The other end has hung up since, and libzmq has dropped the message.
            return None

    def close(self, linger_ms: int = 0) -> None:
        if not self._socket.closed:
            self._socket.disable_monitor()
            self._monitor.close(0)
            self._socket.close(linger_ms)
            if self._owns_context:
                self._context.term()

    async def _wait(self, event: int, seconds: float | None) -> bool:
        poller = zmq.asyncio.Poller()
        poller.register(self._socket, event)
        poller.register(self._monitor, zmq.POLLIN)
        ready = dict(await poller.poll(None if seconds is None else max(1, int(seconds * 1000))))
        if self._monitor in ready and self._socket not in ready:
            raise ConnectionError
        return self._socket in ready
