"""Plays every pair of bots on the same deals, each from both seats."""

import atexit
import hashlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from random import Random

from nopcore.games.interface import AnyGame
from nopcore.match import Match
from noplab.arena.entrants import ArenaBot, arena_bot
from noplab.arena.program import Forfeit
from noplab.experiment import MOST_MOVES

MOST_BOTS = 32
Pair = tuple[str, str]


@dataclass
class ArenaTotals:
    """What has been counted over some deals."""

    points: dict[Pair, list[float]] = field(default_factory=dict)
    """What the first of a pair won of each deal's two matches. A tie is half a point."""
    moves: Counter[str] = field(default_factory=Counter)
    microseconds: Counter[str] = field(default_factory=Counter)
    forfeits: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By bot and reason."""

    def add(self, other: "ArenaTotals") -> None:
        for pair, points in other.points.items():
            self.points.setdefault(pair, []).extend(points)
        self.moves.update(other.moves)
        self.microseconds.update(other.microseconds)
        self.forfeits.update(other.forfeits)


@dataclass
class RoundRobin:
    """The arena's matches, as a `Series`: each piece is one pair playing one deal from both seats.

    A bot has `seconds` for a move.
    """

    game: AnyGame
    names: tuple[str, ...]
    seed: int
    seconds: float

    @property
    def pairs(self) -> list[Pair]:
        return list(combinations(self.names, 2))

    @cached_property
    def _bots(self) -> dict[str, ArenaBot]:
        """Made in the process that plays, and kept from one batch to the next."""
        atexit.register(self.close)
        return {name: arena_bot(name, self.seconds) for name in self.names}

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()

    def run(self, numbers: range) -> ArenaTotals:
        totals, pairs = ArenaTotals(), self.pairs
        for number in numbers:
            deal, place = divmod(number, len(pairs))
            one, other = pair = pairs[place]
            points = self._play(deal, pair, totals) + 1 - self._play(deal, (other, one), totals)
            totals.points.setdefault(pair, []).append(points)
        return totals

    def _play(self, deal: int, seating: Pair, totals: ArenaTotals) -> float:
        """Play one match, and give the first seat's share of the win."""
        name = f"{self.seed} {deal}"
        match = Match(self.game, hashlib.sha256(name.encode()).digest())
        bots = [self._bots[bot] for bot in seating]
        for seat, bot in enumerate(bots):
            bot.begin(match, seat, Random(f"bots {name} {seat}"))
        winners = self._play_out(match, bots, totals)
        for bot in bots:
            bot.finish(winners)
        return (0 in winners) / len(winners)

    def _play_out(self, match: Match, bots: list[ArenaBot], totals: ArenaTotals) -> tuple[int, ...]:
        """Play to the end, and give the winners. A match that will not end is a tie."""
        while (seats := match.to_act) and len(match.moves) < MOST_MOVES:
            seat, bot = seats[0], bots[seats[0]]
            try:
                move, seconds = bot.move()
            except Forfeit as forfeit:
                totals.forfeits[bot.name, str(forfeit)] += 1
                return (1 - seat,)
            match.play(seat, move)
            if seconds is not None:
                totals.moves[bot.name] += 1
                totals.microseconds[bot.name] += round(seconds * 1e6)
        return self.game.winners(match.public) or (0, 1)
