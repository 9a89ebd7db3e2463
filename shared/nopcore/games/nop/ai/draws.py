"""What a move of NOP might have drawn, from which the review measures luck."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from nopcore.games.interface import Card
from nopcore.games.nop.moves import Move
from nopcore.games.nop.play import Transition
from nopcore.games.nop.rules import Rules
from nopcore.games.nop.view import State

SHUFFLES = 32
"""How many orders of the piles stand for all, where a move draws a Project or reshuffles."""


def other_draws(
    rules: Rules, state: State, seat: int, move: Move, rng: Random
) -> list[tuple[float, State]]:
    """The move's result for each kind of card that it might have drawn, with its probability.

    Where it draws from both piles, each Project is paired with a Production card by lot.
    """
    after = Transition(rules, state, seat).take(move)[0]
    drew_project = after.project_pile != state.project_pile or after.draws != state.draws
    if after.board.winners or not (drew_project or after.pile != state.pile):
        return []
    if drew_project or not state.pile:
        guesses = _shuffles(state, rng)
    else:
        kinds = Counter(rules.icons[card] for card in state.pile)
        places = {rules.icons[card]: place for place, card in enumerate(state.pile)}
        guesses = [
            (copies / len(state.pile), replace(state, pile=_cut(state.pile, places[icons])))
            for icons, copies in kinds.items()
        ]
    return [(weight, Transition(rules, guess, seat).take(move)[0]) for weight, guess in guesses]


def _shuffles(state: State, rng: Random) -> list[tuple[float, State]]:
    """Both piles in new orders, with their cards taking turns on top."""
    pile = tuple(rng.sample(state.pile, len(state.pile)))
    projects = tuple(rng.sample(state.project_pile, len(state.project_pile)))
    return [
        (
            1 / SHUFFLES,
            replace(
                state, pile=_cut(pile, n), project_pile=_cut(projects, n), seed=rng.randbytes(8)
            ),
        )
        for n in range(SHUFFLES)
    ]


def _cut(pile: tuple[Card, ...], place: int) -> tuple[Card, ...]:
    """The pile with the card at this place on top."""
    cut = place % len(pile) + 1 if pile else 0
    return pile[cut:] + pile[:cut]
