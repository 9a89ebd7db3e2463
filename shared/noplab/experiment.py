"""A series of matches, and the counts taken from them.

Each match follows from the seed and its own number, and all counts are exact. So the totals are
the same however the matches are shared out.
"""

import hashlib
import random
import sys
from collections import Counter, defaultdict
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path

from nopcore.errors import NopError
from nopcore.games.interface import AnyGame, Card
from nopcore.match import Match
from nopcore.record import seed_of
from noplab.players import seat_player
from noplab.records import record_of, save_in

MOST_MOVES = 50_000
WIN = 60
"""A win, in parts that up to six winners can share evenly."""


@dataclass
class Totals:
    """What has been counted over some matches.

    Wins count in parts of `WIN`. `counts` has, for each measure, how often each value came.
    """

    matches: int = 0
    counts: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    bot_wins: Counter[str] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)
    chosen: Counter[Card] = field(default_factory=Counter)
    choosers: Counter[Card] = field(default_factory=Counter)
    chooser_wins: Counter[Card] = field(default_factory=Counter)

    def add(self, other: "Totals") -> None:
        self.matches += other.matches
        for measure, values in other.counts.items():
            self.counts[measure].update(values)
        self.bot_wins.update(other.bot_wins)
        self.seat_wins.update(other.seat_wins)
        self.chosen.update(other.chosen)
        self.choosers.update(other.choosers)
        self.chooser_wins.update(other.chooser_wins)


class Experiment:
    """A series of seeded matches of one game between bots.

    `bots` has one for each seat. They move on by a seat with every match. Each match is saved
    in `folder`, if there is one.
    """

    def __init__(
        self, game: AnyGame, bots: tuple[str, ...], seed: int, folder: Path | None = None
    ) -> None:
        self.game = game
        self.bots = bots
        self.seed = seed
        self._folder = folder
        first: dict[object, Card] = {}
        self.first_copy = [first.setdefault(face, card) for card, face in enumerate(game.faces)]

    def run(self, numbers: range) -> Totals:
        totals = Totals()
        # What a user's bot prints must not end up in the report.
        with redirect_stdout(sys.stderr):
            for number in numbers:
                seating, match = self._seating(number), self.play(number)
                self._count(match, seating, totals)
                if self._folder is not None:
                    played = record_of(match, number + 1, self._secret(number), seating)
                    save_in(self._folder, played)
        return totals

    def _secret(self, number: int) -> str:
        return hashlib.sha256(f"{self.seed} {number}".encode()).hexdigest()

    def _seating(self, number: int) -> tuple[str, ...]:
        turned = number % len(self.bots)
        return self.bots[turned:] + self.bots[:turned]

    def play(self, number: int) -> Match:
        name, seating = f"{self.seed} {number}", self._seating(number)
        match = Match(self.game, seed_of(self._secret(number), ()))
        rng = random.Random(f"bots {name}")
        # For a user's bot that draws from the `random` module.
        random.seed(rng.getrandbits(64))
        players = [seat_player(bot, match, seat, rng) for seat, bot in enumerate(seating)]
        for _ in range(MOST_MOVES):
            if not (seats := match.to_act):
                for player in players:
                    player.finish(self.game.winners(match.public))
                return match
            match.play(seats[0], players[seats[0]].move())
        raise NopError(
            "Match {number} had not ended after {moves} moves. "
            "These bots hold each other up for ever: change one, or an option.",
            number=number + 1,
            moves=MOST_MOVES,
        )

    def _count(self, match: Match, seating: tuple[str, ...], totals: Totals) -> None:
        game, public = self.game, match.public
        winners, order = game.winners(public), game.order(public)
        share = WIN // len(winners)
        totals.matches += 1
        for measure, value in {"moves": len(match.moves), **game.tally(match.events)}.items():
            totals.counts[measure][value] += 1
        for seat in winners:
            totals.bot_wins[seating[seat]] += share
            totals.seat_wins[order.index(seat)] += share
        chosen = [(seat, self.first_copy[card]) for seat, card in game.chosen(match.events)]
        totals.chosen.update([card for _, card in chosen])
        for seat, card in set(chosen):
            totals.choosers[card] += 1
            if seat in winners:
                totals.chooser_wins[card] += share
