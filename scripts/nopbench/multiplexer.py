"""Many players' connections in one process, each with its own TCP stream, key and routing id.

One ROUTER dials them all: libzmq copies a socket's options at each `connect`. A DEALER for each
would take twice the descriptors and more CPU than the server under test.
"""

import heapq
import os
import socket
import struct
from collections.abc import Callable
from ipaddress import IPv4Address
from itertools import count
from math import ceil
from time import perf_counter
from typing import NamedTuple

import psutil
import zmq

from nopbench.server import HOST, ServerProcess
from nopcore.errors import NopError
from nopcore.protocol import limits

BATCH = 256
PATIENCE = 120
"""Seconds to wait for anything before calling the run stalled."""

_DONTWAIT, _MORE = int(zmq.DONTWAIT), int(zmq.SNDMORE)
_EVENTS, _POLLIN = int(zmq.EVENTS), int(zmq.POLLIN)
_send, _recv, _get = zmq.backend.Socket.send, zmq.backend.Socket.recv, zmq.backend.Socket.get
_BYTES_RECEIVED = struct.Struct("128xQ")
"""`tcpi_bytes_received` in Linux's `struct tcp_info`."""


class Endpoint(NamedTuple):
    """Where a server is, for a process that did not start it."""

    key: bytes
    port: int


class Multiplexer:
    """Carries all the driven players' connections on one socket, and runs their timers.

    `prefix` keeps the names of its players and tables apart from another process's.
    """

    def __init__(self, server: ServerProcess | Endpoint, prefix: str = "") -> None:
        self._server, self.prefix = server, prefix
        self._order, self._dialled = count(), count()
        self._open()

    def _open(self) -> None:
        self._context = zmq.Context()
        self._socket = self._context.socket(zmq.ROUTER)
        self._socket.linger = 0
        self._socket.curve_serverkey = self._server.key
        # Players dial again by themselves. With -1, one lost connection would end them all.
        self._socket.reconnect_ivl = 3_600_000
        self._readers: dict[bytes, Callable[[bytes], None]] = {}
        self._endpoints: dict[bytes, str] = {}
        self._timers: list[tuple[float, int, Callable[[], None]]] = []

    def close(self) -> None:
        self._context.destroy()

    def hang_up(self) -> None:
        """Drop every connection and timer."""
        self.close()
        self._open()

    def dial(self, keys: tuple[bytes, bytes], reader: Callable[[bytes], None]) -> bytes:
        """Gives the route to `send` by. What is sent during the handshake waits for its end."""
        route = b"n" + os.urandom(limits.ROUTING_ID_BYTES)
        self._socket.curve_publickey, self._socket.curve_secretkey = keys
        self._socket.routing_id = self._socket.connect_routing_id = route
        # `disconnect` goes by the endpoint, so each has a loopback address of its own.
        source = IPv4Address("127.1.0.1") + next(self._dialled)
        self._endpoints[route] = f"tcp://{source}:0;{HOST}:{self._server.port}"
        self._socket.connect(self._endpoints[route])
        self._readers[route] = reader
        return route

    def drop(self, route: bytes) -> None:
        self._socket.disconnect(self._endpoints.pop(route))
        self._readers[route] = lambda _: None

    def send(self, route: bytes, data: bytes) -> None:
        _send(self._socket, route, _MORE)
        _send(self._socket, data, _DONTWAIT)

    def at(self, moment: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._timers, (moment, next(self._order), action))

    def wait(self, seconds: float) -> None:
        end = perf_counter() + seconds
        self.at(end, lambda: None)
        self.run(lambda: perf_counter() >= end, "time to pass")

    def run(self, done: Callable[[], object], what: str) -> None:
        deadline = perf_counter() + PATIENCE
        self.catch_up()
        while not done():
            now = perf_counter()
            if now > deadline:
                raise NopError("Gave up waiting for {what}.", what=what)
            pause = min(self._timers[0][0] - now, 0.1) if self._timers else 0.1
            zmq.zmq_poll([(self._socket, _POLLIN)], max(0, ceil(pause * 1000)))
            self.catch_up()

    def catch_up(self) -> None:
        """Deliver a batch of the messages that have come, and ring the timers that are due."""
        router, timers = self._socket, self._timers
        for _ in range(BATCH):
            if not _get(router, _EVENTS) & _POLLIN:  # type: ignore[operator]
                break
            self._readers[_recv(router, _DONTWAIT)](_recv(router, _DONTWAIT))
        now = perf_counter()
        while timers and timers[0][0] <= now:
            heapq.heappop(timers)[2]()

    def bytes_received(self) -> int:
        """TCP payload, as the kernel counts it: messages, their framing and their encryption."""
        total = 0
        for connection in psutil.Process().net_connections("tcp4"):
            if connection.raddr and connection.raddr.port == self._server.port:
                with socket.socket(fileno=os.dup(connection.fd)) as copy:
                    info = copy.getsockopt(socket.SOL_TCP, socket.TCP_INFO, _BYTES_RECEIVED.size)
                total += _BYTES_RECEIVED.unpack(info)[0]
        return total
