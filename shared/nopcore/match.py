"""A match in progress: its state, and the moves and events that led there."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from nopcore.games.interface import AnyGame, AnySight, Sight


class Match:
    """One match of any game, played from a seed.

    The server, the lab, replays and tutorials all use it.
    """

    __slots__ = ("answered", "events", "game", "moves", "state")

    def __init__(self, game: AnyGame, seed: bytes) -> None:
        self.game = game
        self.state, self.events = game.start(seed)
        self.moves: list[tuple[int, Any]] = []
        self.answered = [0] * game.seats
        """How many moves each seat has made, which is the number of its next decision."""

    @classmethod
    def at(cls, game: AnyGame, state: Any, events: Iterable[Any], answered: Iterable[int]) -> Self:
        """A match that goes on from a state, such as a guessed one. Its `moves` begin there."""
        match = cls.__new__(cls)
        match.game, match.state, match.moves = game, state, []
        match.events, match.answered = list(events), list(answered)
        return match

    def play(self, seat: int, move: Any) -> Sequence[Any]:
        """Make a move and give its events, or raise `IllegalMove` and change nothing."""
        self.state, events = self.game.apply(self.state, seat, move)
        self.moves.append((seat, move))
        self.answered[seat] += 1
        self.events += events
        return events

    @property
    def public(self) -> Any:
        return self.game.public(self.state)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act(self.public)

    def private(self, seat: int) -> Any:
        return self.game.privates(self.state)[seat]

    def legal(self, seat: int) -> list[Any]:
        return self.game.legal(self.public, self.private(seat), seat)

    def sight(self, seat: int) -> AnySight:
        return Sight(seat, self.public, self.private(seat), self.events)
