"""Hints: the move of the `hard` bot, which a review compares with too, or a rule of thumb."""

from dataclasses import dataclass
from random import Random
from typing import Any

from nopcore.bots.search import Steps, searching
from nopcore.games.interface import AnyGame, AnySight


@dataclass(frozen=True)
class Hint:
    """A good move. `reason` is one sentence of the catalogue, for the client to translate."""

    move: Any
    reason: str


def best_move(game: AnyGame, sight: AnySight) -> Steps[Any]:
    """For a seat that has a decision open. The same sight always gives the same move."""
    sight = game.untimed(sight)
    if (sure := game.critic(sight).sure_win()) is not None:
        return sure
    rng = Random(0)
    return (yield from searching(game, game.planner(sight, rng), sight.seat, rng))


def hinting(game: AnyGame, sight: AnySight) -> Steps[Hint]:
    move = yield from best_move(game, sight)
    return Hint(move, game.explain(sight, move))


def rule_of_thumb(game: AnyGame, sight: AnySight) -> Hint:
    """The move of the `normal` bot."""
    move = game.advise(sight, Random(0))
    return Hint(move, game.explain(sight, move))
