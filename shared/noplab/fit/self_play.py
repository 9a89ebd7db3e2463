"""Matches played to learn from, each kept as the positions that it went through."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from nopcore import bots
from nopcore.games.interface import AnyGame, AnySight
from nopcore.games.network import Features, Network, Outlook
from nopcore.match import Match
from nopcore.options import Value

MOST_MOVES = 5000
"""A match that lasts longer teaches nothing, and is dropped."""
OTHER_OPTIONS = 0.25
"""The share of matches that are not played with the default options."""
OPTION_SETS = 24
CURIOSITY = 0.02
"""The chance of winning that a learner may give up, by lot, to see where another move leads."""
CARELESS = 0.02
"""The share of its moves that are made wholly by lot."""
BRANCH_REACH = 0.12
"""How far short of the best a move may look, and still be tried as a `Branch`."""


class Branch(NamedTuple):
    """A move that was not made at position number `at`, tried with the same cards and luck.

    It would have left the position `first`, and the seat's next move would have left `second`.
    """

    at: int
    first: Features
    second: Outlook


@dataclass
class Episode:
    """A match's positions in order, each with features for one seat or for all, and its result.

    `regrets` has, for each position, what the move into it gave away on purpose.
    """

    positions: list[Features] = field(default_factory=list)
    regrets: list[float] = field(default_factory=list)
    branches: list[Branch] = field(default_factory=list)
    result: tuple[float, ...] = ()

    def add(self, position: Features, regret: float = 0.0) -> None:
        self.positions.append(position)
        self.regrets.append(regret)


class _Players:
    """Chooses a match's moves: the `learners` go by a network, and the others play as `normal`."""

    def __init__(self, game: AnyGame, network: Network, learners: Container[int]) -> None:
        self._game, self._network, self._learners = game, network, learners

    def rate(self, sight: AnySight) -> dict[Any, tuple[float, Outlook]]:
        found = self._game.outlooks(sight)
        return {move: (self._network.chance(left), left) for move, left in found.items()}

    def best(self, sight: AnySight, rng: Random) -> Any:
        if sight.seat not in self._learners:
            return self._game.advise(sight, rng)
        rated = self.rate(sight)
        return max(rated, key=lambda move: rated[move][0])

    def foresee(self, match: Match, seat: int, move: Any, rng: Random) -> Outlook:
        """What the seat's next move would leave, if it made this one now."""
        game = self._game
        branch = Match.at(game, match.state, match.events, match.answered)
        branch.play(seat, move)
        for sight in _decisions(branch):
            if sight.seat == seat:
                return max(self.rate(sight).values(), key=itemgetter(0))[1]
            branch.play(sight.seat, self.best(sight, rng))
        return game.chances(branch.state)[seat]


class SelfPlay:
    """Plays one deck at one size of table, mostly with the default options."""

    def __init__(self, game: AnyGame, rng: Random) -> None:
        self._usual, self._rng = game, rng
        self._others = [
            type(game)(game.deck, dict(_any_options(game, rng)), game.seats)
            for _ in range(OPTION_SETS)
        ]

    def for_moves(self, network: Network, learning: float) -> list[Episode]:
        """Play one match, and give it as each learner saw it.

        The first seat is a learner. `learning` is the chance that any other is one too.
        """
        match, rng = self._deal(), self._rng
        game = match.game
        learners = {s: Episode() for s in range(game.seats) if not s or rng.random() < learning}
        players, luck = _Players(game, network, learners), Random(rng.getrandbits(32))
        for sight in _decisions(match):
            if (episode := learners.get(sight.seat)) is None:
                match.play(sight.seat, players.best(sight, luck))
                continue
            rated = players.rate(sight)
            reach = 1.0 if rng.random() < CARELESS else CURIOSITY
            most, move = max(map(itemgetter(0), rated.values())), _pick(rated, reach, rng)
            chance, left = rated.pop(move)
            if isinstance(left, bytes):
                other = _pick(rated, BRANCH_REACH, rng) if rated else None
                if other is not None and isinstance(first := rated[other][1], bytes):
                    luck.seed(seed := rng.getrandbits(32))
                    second = players.foresee(match, sight.seat, other, luck)
                    episode.branches.append(Branch(len(episode.positions), first, second))
                    luck.seed(seed)
                episode.add(left, most - chance)
            match.play(sight.seat, move)
        if match.to_act:
            return []
        result = game.chances(match.state)
        for seat, episode in learners.items():
            episode.result = (result[seat],)
        return [episode for episode in learners.values() if episode.positions]

    def for_chances(self, moves: Network | None, skilled_share: float) -> list[Episode]:
        """One match between equals, `skilled` or `normal`. A big table's positions are sampled."""
        match, rng, episode = self._deal(), self._rng, Episode()
        game, skilled = match.game, rng.random() < skilled_share
        players = _Players(game, moves, range(game.seats)) if skilled and moves else None
        for sight in _decisions(match):
            if rng.random() * game.seats < 1:
                episode.add(b"".join(game.features(match.state)))
            if players:
                move = players.best(sight, rng)
            else:
                move = bots.choose("skilled" if skilled else "normal", game, sight, rng)
            match.play(sight.seat, move)
        if match.to_act or not episode.positions:
            return []
        episode.result = game.chances(match.state)
        return [episode]

    def _deal(self) -> Match:
        rng = self._rng
        game = rng.choice(self._others) if rng.random() < OTHER_OPTIONS else self._usual
        return Match(game, rng.randbytes(32))


def _pick(rated: dict[Any, tuple[float, Outlook]], reach: float, rng: Random) -> Any:
    """A move that is at most `reach` short of the best, the better ones more often."""
    return max(rated, key=lambda move: rated[move][0] + reach * rng.random())


def _decisions(match: Match) -> Iterator[AnySight]:
    while (seats := match.to_act) and len(match.moves) < MOST_MOVES:
        yield match.sight(seats[0])


def _any_options(game: AnyGame, rng: Random) -> Iterator[tuple[str, Value]]:
    for option in game.options:
        if isinstance(option.default, bool):
            yield option.name, rng.random() < 0.5
        elif isinstance(option.default, int):
            # The lower of two, as a high number tends to make a long match.
            yield option.name, min(rng.randint(*option.bounds), rng.randint(*option.bounds))
        elif option.choices:
            yield option.name, rng.choice(option.choices)
