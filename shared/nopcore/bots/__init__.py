"""The bots, by level. Each sees one seat's `Sight` and nothing else."""

from random import Random
from typing import Any

from nopcore.bots.search import Steps, search, searching
from nopcore.games.interface import AnyGame, AnySight

SLOW_LEVELS = frozenset({"skilled", "hard"})
"""The levels that think for too long to run on an event loop."""
QUICK = "skilled"
"""The best level that needs no search: how `hard` plays when there is no time for one."""


def choose(level: str, game: AnyGame, sight: AnySight, rng: Random) -> Any:
    """The move that a bot of this level makes."""
    if level == "random":
        return rng.choice(game.legal(sight.public, sight.private, sight.seat))
    if level == "easy":
        return rng.choice(game.plausible(sight))
    if level == "hard":
        return search(game, sight, rng)
    if level == QUICK:
        return game.quick_move(sight, rng)
    return game.advise(sight, rng)


def choosing(level: str, game: AnyGame, sight: AnySight, rng: Random) -> Steps[Any]:
    """The same move as `choose` gives, found in steps."""
    if level == "hard":
        return (yield from searching(game, game.planner(sight, rng), sight.seat, rng))
    return choose(level, game, sight, rng)
