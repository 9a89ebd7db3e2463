"""The bots, by level. Each sees one seat's `Sight` and nothing else."""

from random import Random
from typing import Any

from nopcore.games.interface import AnyGame, AnySight

SLOW_LEVELS = frozenset({"hard"})
"""The levels that think for too long to run on an event loop."""


def choose(level: str, game: AnyGame, sight: AnySight, rng: Random) -> Any:
    """The move that a bot of this level makes."""
    if level == "random":
        return rng.choice(game.legal(sight.public, sight.private, sight.seat))
    return game.advise(sight, rng)
