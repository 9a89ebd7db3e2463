"""The forward model, with which a bot looks ahead. It is public: see docs/bots.md."""

import hashlib
import os
from collections.abc import Mapping
from functools import lru_cache
from random import Random
from typing import Any, Self

import msgspec

from nopcore.bots.own import SeatLines
from nopcore.decks.choose import DeckPath, game_for
from nopcore.describe import Json, describe_move, describe_moves, describe_result, read_described
from nopcore.errors import IllegalMove, NopError
from nopcore.games import find_game
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame, Sight
from nopcore.match import Match
from nopcore.options import Value

__all__ = ["NopError", "Simulation"]

_UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)


class Simulation:
    """A match in this process, whose moves and turns are those that a bot is used to.

    Where a method takes a `seat`, the default is the first of `to_act`.

    >>> match = Simulation.start("nop", players=3, options={"target": 3}, seed=1)
    >>> while match.to_act:
    ...     match.play(match.legal()[0])
    >>> max(match.result()["scores"]) >= 3
    True
    """

    __slots__ = ("_match", "_told")

    def __init__(self, match: Match, told: Mapping[int, int]) -> None:
        """Private: use `start`, `sample` or `clone`."""
        self._match = match
        self._told = dict(told)
        """How many events there had been at each seat's last move."""

    @classmethod
    def start(
        cls,
        game: str,
        players: int = 2,
        options: Mapping[str, Value] | None = None,
        deck: DeckPath = None,
        seed: int | None = None,
    ) -> Self:
        """A new match. `deck` is a file; the same `seed` gives the same deal."""
        dealt = os.urandom(32) if seed is None else hashlib.sha256(str(seed).encode()).digest()
        return cls(Match(game_for(game, players, options, deck), dealt), {})

    @classmethod
    def sample(cls, turn: Json, count: int = 1, rng: Random | None = None) -> list[Self]:
        """Matches that agree with all that a turn's seat has seen, the unseen cards dealt anew."""
        try:
            game, view, seat = _game_of(turn), turn["view"], turn["seat"]
            public = read_described(view["table"], game.public_type)
            private = read_described(view["hand"], game.private_type)
            events = [read_described(event, game.event_type) for event in turn["history"]]
            answered = [0] * game.seats
            answered[seat] = turn["legal"][0]["decision"]
            deal = game.sampler(Sight(seat, public, private, events))
        except _UNREADABLE as error:
            raise NopError(
                "Give a turn as a Python bot gets it, with its deck, history and moves: {why}.",
                why=repr(error),
            ) from None
        rng = rng or Random()
        return [cls(Match.at(game, deal(rng), events, answered), {}) for _ in range(count)]

    def clone(self) -> Self:
        """A copy to play on. It will draw the same cards as this one."""
        match = self._match
        return type(self)(
            Match.at(match.game, match.state, match.events, match.answered), self._told
        )

    @property
    def to_act(self) -> list[int]:
        """The seats that have a decision open. There are none once the match is over."""
        return list(self._match.to_act)

    def legal(self, seat: int | None = None) -> list[Json]:
        if seat is None and not self._match.to_act:
            return []
        seat = self._seat(seat)
        return describe_moves(self._match.legal(seat), self._match.answered[seat])

    def play(self, move: Json, seat: int | None = None) -> None:
        """Make one of the `legal` moves, or raise `NopError` and change nothing."""
        match, seat = self._match, self._seat(seat)
        told = len(match.events)
        try:
            read = read_described({**move}, match.game.move_type)
            match.play(seat, read)
        except _UNREADABLE:
            raise IllegalMove("That is not a move. Give one item of legal().") from None
        self._told[seat] = told

    def turn(self, seat: int | None = None) -> Json:
        """What a Python bot in that seat would be called with."""
        seat = self._seat(seat)
        line = SeatLines(self._match, seat).view()
        return line | {"history": line["events"], "events": line["events"][self._told.get(seat) :]}

    def result(self) -> Json | None:
        """The `result` line, once the match is over."""
        match = self._match
        winners = match.game.winners(match.public)
        return describe_result(match.game, match.public, None, winners) if winners else None

    def advice(self, rng: Random, seat: int | None = None) -> Json:
        """The move that the `normal` bot would make, from what that seat can see."""
        match, seat = self._match, self._seat(seat)
        if seat not in match.to_act:
            raise IllegalMove("Seat {seat} has no decision open.", seat=seat)
        return describe_move(match.game.advise(match.sight(seat), rng), match.answered[seat])

    def chances(self) -> list[float]:
        """Each seat's chance to win, as the review estimates it. At the end it is exact."""
        return list(self._match.game.chances(self._match.state))

    def _seat(self, seat: int | None) -> int:
        if seat is None:
            if not (to_act := self._match.to_act):
                raise IllegalMove("The match is over.")
            return to_act[0]
        if seat not in range(self._match.game.seats):
            raise IllegalMove("There is no seat {seat}.", seat=repr(seat))
        return seat


def _game_of(turn: Json) -> AnyGame:
    view = turn["view"]
    terms = (view["game"], view["rules"], view["seats"], view["options"], turn["deck"])
    return _build_game(msgspec.json.encode(terms))


@lru_cache(maxsize=8)
def _build_game(terms: bytes) -> AnyGame:
    """Kept, as a game works out much of what its bots need only once."""
    name, rules, seats, options, deck = msgspec.json.decode(
        terms, type=tuple[str, int, int, dict[str, Any], Deck]
    )
    return find_game(name, rules)(deck, options, seats)
