"""Hints, by search or by rule of thumb. A review judges each move against the search's hint."""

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
    """A sure win, or else the search's move. The same sight always gives the same one."""
    sight = game.untimed(sight)
    if (sure := game.critic(sight).sure_win()) is not None:
        return sure
    rng = Random(0)
    return (yield from searching(game, game.planner(sight, rng), sight.seat, rng))


def hinting(game: AnyGame, sight: AnySight) -> Steps[Hint]:
    """The `best_move` with its reason, found in steps."""
    move = yield from best_move(game, sight)
    return Hint(move, game.explain(sight, move))


def rule_of_thumb(game: AnyGame, sight: AnySight) -> Hint:
    """The move of the `normal` bot."""
    move = game.advise(sight, Random(0))
    return Hint(move, game.explain(sight, move))
