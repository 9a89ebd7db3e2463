"""A minimal client: it deals fairly, keeps its views by patching, and pings when quiet."""

import os
from functools import partial
from itertools import count
from random import Random
from time import perf_counter
from typing import Any, Protocol

import msgspec
import zmq

from nopbench.multiplexer import Multiplexer
from nopclient.connection.backoff import Backoff
from nopcore.errors import NopError
from nopcore.protocol import VERSION, replies, requests
from nopcore.protocol.codec import pack
from nopcore.protocol.diff import patched
from nopcore.protocol.limits import PING_SECONDS, SILENCE_SECONDS
from nopcore.record import Terms, pledge_of

_FIRST_BYTES_OF_UPDATES = b"\x94\x95"
_read_update = msgspec.msgpack.Decoder(replies.Update).decode
_read_notice = msgspec.msgpack.Decoder(replies.Notice).decode
_numbers = count(1)
_RNG = Random(0)


class PlayerListener(Protocol):
    """What a driven player tells its table: that it has applied an update, or a snapshot."""

    def updated(self, size: int) -> None: ...

    def shown(self, player: "DrivenPlayer", terms: Terms) -> None: ...


class DrivenPlayer:
    """One player or spectator that the benchmark drives. With no `table` it stays in the lobby."""

    def __init__(self, multiplexer: Multiplexer, table: PlayerListener | None = None) -> None:
        self.name = f"{multiplexer.prefix}Player {next(_numbers)}"
        self.public: list[Any] = []
        self.private: list[Any] = []
        self.seat: int | None = None
        self.seq = self.decision = 0
        self.lobbies = self.lobby_bytes = self.pings = self.pongs = self.redials = 0
        self._multiplexer, self._table = multiplexer, table
        self._keys = zmq.curve_keypair()
        self._share = ""
        self._crowd = 0
        self._backoff = Backoff(0, _RNG)

    def connect(self, first: requests.Command) -> None:
        self._route, self._welcomed = self._multiplexer.dial(self._keys, self._receive), False
        self.send(requests.Hello(VERSION, self.name, window=self.name))
        self.send(first)
        self._multiplexer.at(perf_counter() + SILENCE_SECONDS, partial(self._try_again, first))

    def reconnect(self, first: requests.Command) -> None:
        """As a real client whose server has been down, and has just begun to listen."""
        self._backoff, self._welcomed = Backoff(self._crowd, _RNG), False
        self._redial(first, after_seconds=0)

    def send(self, request: requests.Request) -> None:
        self._spoke = perf_counter()
        self._multiplexer.send(self._route, pack(request))

    def ping(self) -> None:
        self.pings += 1
        self.send(requests.Ping())

    def _try_again(self, first: requests.Command) -> None:
        """In a rush a handshake can run out of time. A real client waits as long."""
        if not self._welcomed:
            self.redials += 1
            self._multiplexer.drop(self._route)
            self._redial(first, SILENCE_SECONDS)

    def _redial(self, first: requests.Command, after_seconds: float) -> None:
        self._backoff.failed(after_seconds)
        self._multiplexer.at(perf_counter() + self._backoff.wait(), partial(self.connect, first))

    def _keep_alive(self) -> None:
        if perf_counter() >= self._spoke + PING_SECONDS:
            self.ping()
        self._multiplexer.at(self._spoke + PING_SECONDS, self._keep_alive)

    def _receive(self, data: bytes) -> None:
        if data[0] not in _FIRST_BYTES_OF_UPDATES:
            self._notice(_read_notice(data), len(data))
            return
        update = _read_update(data)
        self.seq += 1
        if update.seq != self.seq or self._table is None:
            raise NopError("{name} missed an update.", name=self.name)
        self.public = patched(self.public, update.public)
        if update.private:
            self.private = patched(self.private, update.private)
        self._table.updated(len(data))

    def _notice(self, notice: replies.Notice, size: int) -> None:
        match notice:
            case replies.Pong():
                self.pongs += 1
                self._crowd = notice.crowd
            case replies.Welcome():
                self._welcomed = True
                self._keep_alive()
            case replies.AskPledge():
                self._share = os.urandom(32).hex()
                self.send(requests.Pledge(notice.match, pledge_of(self._share)))
            case replies.Proposed():
                self.send(requests.Reveal(notice.terms.match, self._share))
            case replies.Snapshot() if self._table is not None:
                self.public, self.private = notice.public, notice.private or []
                self.seat, self.seq = notice.seat, sum(notice.answered)
                self.decision = 0 if notice.seat is None else notice.answered[notice.seat]
                self._table.shown(self, notice.terms)
            case replies.LobbyInfo():
                self.lobbies += 1
                self.lobby_bytes += size
            case replies.Unseated(reason=None):
                pass
            case replies.Refused() | replies.Unseated() | replies.Paused():
                raise NopError("The server told {name}: {what}", name=self.name, what=notice)
