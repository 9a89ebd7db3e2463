"""Luck: what each deal, draw and lot added to a seat's chance, beyond what was to be expected.

Each term is one outcome less the mean of all that could have come. So its own mean is zero however
well anyone plays, and whatever the errors of the evaluation.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from nopcore.games.interface import AnyGame


def luck_by_seat(
    game: AnyGame, states: Sequence[Any], moves: Sequence[tuple[int, Any]]
) -> list[float]:
    """Each seat's luck, summing to 0. `states` are those before each move and after the last."""
    luck = [chance - 1 / game.seats for chance in game.chances(states[0])]
    rng = Random(0)
    for seq, (mover, move) in enumerate(moves):
        if outcomes := game.outcomes(states[: seq + 1], mover, move, rng):
            for weight, state in [(-1.0, states[seq + 1]), *outcomes]:
                for seat, chance in enumerate(game.chances(state)):
                    luck[seat] -= weight * chance
    return luck
