"""A crowd that sends one kind of request as fast as the server allows, from its own process."""

import gc
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection as Pipe
from time import perf_counter

import zmq

from nopbench.multiplexer import Endpoint, Multiplexer
from nopbench.table import SEATS, DrivenTable, TableConfig, Tally
from nopcore.errors import ErrorCode
from nopcore.protocol import VERSION, replies, requests
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.requests import Create, Join, Leave, Setup
from nopcore.record import pledge_of

BIG_DECK = "big"
BIG_MATCH = 1
"""The number of a stored match that was played with that deck."""
_SHARE = "5" * 64
_SMALL_BYTES = 1000
"""The crowd reads nothing larger, so as to leave the machine to the server."""
_STAGE = Setup("nop", bots=1, options={"deck": BIG_DECK})
_PING = pack(requests.Ping())

Script = Callable[["Flooder"], Sequence[object]]


@dataclass(frozen=True)
class Flood:
    """What each of the crowd sends: `first` once, and then `each` over and over."""

    each: Script
    first: Script = lambda _: ()


class Flooder:
    """One of the crowd. It sends a round and a ping, and the next round when the ping is answered.

    Told that it is too fast, it waits a second for its credit. It does its part in any deal.
    """

    def __init__(self, multiplexer: Multiplexer, stage: "Flooder | None" = None) -> None:
        self.name, self.stage = os.urandom(6).hex(), stage or self
        self.match = self.sent = self.rounds = 0
        self.script: Script | None = None
        self._multiplexer, self._too_fast = multiplexer, False
        self._route = multiplexer.dial(zmq.curve_keypair(), self._receive)
        self.send([requests.Hello(VERSION, self.name)])

    def send(self, messages: Sequence[object]) -> None:
        for data in (*map(pack, messages), _PING):
            self._multiplexer.send(self._route, data)
        self.sent += len(messages) + 1

    def go_on(self) -> None:
        if self.script is not None:
            self.send(self.script(self))

    def _receive(self, data: bytes) -> None:
        match read_reply(data) if len(data) < _SMALL_BYTES and b"chat" not in data else None:
            case replies.AskPledge(match=match):
                self._multiplexer.send(self._route, pack(requests.Pledge(match, pledge_of(_SHARE))))
            case replies.Proposed(terms=terms):
                self.match = terms.match
                self._multiplexer.send(self._route, pack(requests.Reveal(self.match, _SHARE)))
            case replies.Refused(code=ErrorCode.RATE, request=request):
                self._too_fast = True
                if request == "ping":
                    self._end_round()
            case replies.Pong():
                self._end_round()

    def _end_round(self) -> None:
        self.rounds += 1
        self._multiplexer.at(perf_counter() + self._too_fast, self.go_on)
        self._too_fast = False


def _always(*messages: object) -> Script:
    return lambda _: messages


def _watch(flooder: Flooder) -> Sequence[object]:
    return [Join(flooder.stage.name, watch=True)]


_BROWSE, _SAY = _always(requests.Browse()), _always(requests.Say("x" * 300))
_SELF_PLAYING = Setup("nop", bots=5, options={"clock": "0.001", "pace": "0"})
_AGAINST_A_BOT = Setup("nop", bots=1, auto=False)
FLOODS = {
    "ping": Flood(_always(*[requests.Ping()] * 4)),
    "hello, again": Flood(lambda me: [requests.Hello(VERSION, me.name)] * 2),
    "4 KB of nonsense": Flood(_always([0] * 4000)),
    "browse": Flood(_BROWSE),
    "say, in the lobby": Flood(_SAY, _BROWSE),
    "say, at one table": Flood(_SAY, _watch),
    "create, leave": Flood(_always(Create("", Setup("nop")), Leave())),
    "quick-play, leave": Flood(_always(requests.QuickPlay("nop"), Leave())),
    "join to watch, leave": Flood(lambda me: [*_watch(me), Leave()]),
    "resume to watch": Flood(lambda me: [requests.Resume(me.stage.match, watch=True)]),
    "resync, at one table": Flood(_always(requests.Resync()), _watch),
    "add-bot, remove": Flood(
        _always(*[requests.AddBot(), requests.Remove("Bot 1")] * 2),
        _always(Create("", Setup("nop", auto=False))),
    ),
    "start, pledge, reveal, resign": Flood(
        lambda me: [requests.Resign(me.match), requests.Start()],
        _always(Create("", _AGAINST_A_BOT)),
    ),
    "rematch, with clock=0.001": Flood(
        _always(requests.Rematch()), _always(Create("", _SELF_PLAYING))
    ),
    "ask-history": Flood(_always(requests.AskHistory(mine=False))),
    "ask-ratings": Flood(_always(requests.AskRatings("nop"))),
    "ask-record": Flood(_always(requests.AskRecord(BIG_MATCH))),
}
MOVES, WATCHED_MOVES = "moves", "moves, at one watched table"
KINDS = (MOVES, WATCHED_MOVES, *FLOODS)


def run_crowd(server: Endpoint, size: int, pipe: Pipe) -> None:
    """For each kind that the pipe names: say when the crowd is in place, flood until the pipe
    speaks again, and answer with the number of requests that were sent.
    """
    gc.disable()
    while kind := pipe.recv():
        flood = FLOODS.get(kind)
        with closing(Multiplexer(server, "Crowd ")) as crowd:
            sent = _flood(crowd, flood, size, pipe) if flood else _play(crowd, kind, size, pipe)
        pipe.recv()
        pipe.send(sent)


def record_big_match(multiplexer: Multiplexer) -> None:
    host = _open_stage(multiplexer)
    rounds = host.rounds
    host.send([requests.Resign(host.match)])
    multiplexer.run(lambda: host.rounds > rounds, "a result")


def _open_stage(multiplexer: Multiplexer) -> Flooder:
    host = Flooder(multiplexer)
    host.send([Create(host.name, _STAGE)])
    multiplexer.run(lambda: host.match, "a deal")
    host.send([])
    multiplexer.run(lambda: host.rounds == 3, "a match")
    return host


def _flood(multiplexer: Multiplexer, flood: Flood, size: int, pipe: Pipe) -> int:
    stage = _open_stage(multiplexer)
    crowd = [Flooder(multiplexer, stage) for _ in range(size)]
    for flooder in crowd:
        flooder.send(flood.first(flooder))
    multiplexer.run(lambda: all(flooder.rounds == 2 for flooder in crowd), "the crowd")
    pipe.send(None)
    for flooder in crowd:
        flooder.script, flooder.sent = flood.each, 0
        flooder.go_on()
    multiplexer.run(pipe.poll, "the end of the flood")
    return sum(flooder.sent for flooder in crowd)


def _play(multiplexer: Multiplexer, kind: str, size: int, pipe: Pipe) -> int:
    """Legal moves have no allowance, so each is sent as soon as the last is answered."""
    tally, playing = Tally(), False
    ready: list[DrivenTable] = []

    def on_ready(table: DrivenTable) -> None:
        table.move() if playing else ready.append(table)

    new_table = partial(DrivenTable, multiplexer, tally, TableConfig(level="random"), on_ready)
    tables = [new_table() for _ in range(size // SEATS if kind == MOVES else 1)]
    multiplexer.run(lambda: len(ready) == len(tables), "the tables")
    if kind == WATCHED_MOVES:
        ready.pop().add_spectators(size - SEATS)
        multiplexer.run(lambda: ready, "the spectators")
    pipe.send(None)
    playing = True
    for table in tables:
        table.move()
    multiplexer.run(pipe.poll, "the end of the flood")
    return len(tally.waits)
