"""Tables of NOP in a closed loop: a move is sent only when everyone has applied the last one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from math import inf
from random import Random
from time import perf_counter

import msgspec

from nopbench.multiplexer import Multiplexer
from nopbench.player import DrivenPlayer
from nopcore import bots
from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.interface import AnyGame, Sight
from nopcore.protocol.requests import Join, Play, Rematch, Resume, Setup
from nopcore.record import Terms

SEATS = 4
_numbers = count(1)


@dataclass(frozen=True)
class TableConfig:
    """How a table plays: the points to win, the bot level of its moves, and how many matches."""

    target: int = 10
    level: str = "normal"
    matches: float = inf


@dataclass
class Tally:
    """What the players of all tables have seen.

    `waits` is each move's seconds to reach all, and `deals` each rematch's seconds to begin.
    """

    waits: list[float] = field(default_factory=list)
    deals: list[float] = field(default_factory=list)
    matches: int = 0
    updates: int = 0
    update_bytes: int = 0


@cache
def _game(target: int) -> AnyGame:
    return GAMES["nop"](builtin_deck("nop"), {"target": target}, SEATS)


class DrivenTable:
    """Four driven players who play one match after another.

    It calls `on_ready` whenever a move is due, and once more when it is `done`.
    """

    def __init__(
        self,
        multiplexer: Multiplexer,
        tally: Tally,
        config: TableConfig,
        on_ready: Callable[["DrivenTable"], None],
    ) -> None:
        self.number = next(_numbers)
        self.players = [DrivenPlayer(multiplexer, self) for _ in range(SEATS)]
        self.finished = 0
        self._multiplexer, self._tally, self._config, self._on_ready = (
            multiplexer,
            tally,
            config,
            on_ready,
        )
        self._name, self._game = f"{multiplexer.prefix}Table {self.number}", _game(config.target)
        self._rng = Random(self.number)
        self._seated: dict[int, DrivenPlayer] = {}
        self._match = 0
        self._sent = 0.0
        self._asked_again: float | None = None
        self._awaited = SEATS
        setup = Setup("nop", SEATS, options={"target": str(config.target)})
        for player in self.players:
            player.connect(Join(self._name, setup=setup))

    @property
    def seq(self) -> int:
        return self.players[0].seq

    @property
    def done(self) -> bool:
        return self.finished >= self._config.matches

    def add_spectators(self, number: int) -> None:
        self._awaited += number
        for _ in range(number):
            self.players.append(DrivenPlayer(self._multiplexer, self))
            self.players[-1].connect(Join(self._name, watch=True))

    def resume(self) -> None:
        self._awaited = len(self.players)
        for player in self.players:
            player.reconnect(Resume(self._match))

    def move(self) -> None:
        game, public = self._game, self._public
        seat = game.to_act(public)[0]
        player = self._seated[seat]
        private = msgspec.convert(player.private, game.private_type)
        move = bots.choose(self._config.level, game, Sight(seat, public, private, ()), self._rng)
        self._awaited, self._sent = len(self.players), perf_counter()
        player.send(Play(self._match, player.decision, move))
        player.decision += 1

    def updated(self, size: int) -> None:
        tally = self._tally
        tally.updates += 1
        tally.update_bytes += size
        self._awaited -= 1
        if not self._awaited:
            tally.waits.append(perf_counter() - self._sent)
            self._go_on()

    def shown(self, player: DrivenPlayer, terms: Terms) -> None:
        self._match = terms.match
        if player.seat is not None:
            self._seated[player.seat] = player
        self._awaited -= 1
        if not self._awaited:
            if self._asked_again is not None:
                self._tally.deals.append(perf_counter() - self._asked_again)
            self._asked_again = None
            self._go_on()

    def check_agreement(self) -> None:
        if any(player.public != self.players[0].public for player in self.players):
            raise NopError("The players at {table} see different things.", table=self._name)

    def _go_on(self) -> None:
        self._public = msgspec.convert(self.players[0].public, self._game.public_type)
        if not self._game.winners(self._public):
            self._on_ready(self)
            return
        self.check_agreement()
        self.finished += 1
        self._tally.matches += 1
        if self.done:
            self._on_ready(self)
            return
        self._awaited, self._asked_again = len(self.players), perf_counter()
        for player in self._seated.values():
            player.send(Rematch())
