"""What a move of Vaticano might have drawn, from which the review measures luck."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from nopcore.games.interface import put
from nopcore.games.vaticano.moves import Exchange, GameBegan, Move, RoundBegan
from nopcore.games.vaticano.play import Transition
from nopcore.games.vaticano.rules import Rules
from nopcore.games.vaticano.view import State

SHUFFLES = 32
"""How many shuffles stand for all, for an exchange or a new game."""


def other_draws(
    rules: Rules, states: Sequence[State], seat: int, move: Move, rng: Random
) -> list[tuple[float, State]]:
    """The move's results with other new cards, another lot, or another deal of the next game."""
    state = states[-1]

    def reseeded() -> State:
        return Transition(rules, replace(state, seed=rng.randbytes(8))).take(seat, move)[0]

    if isinstance(move, Exchange):
        guesses = _other_piles(states, seat, rng) if move.cards else []
        return [(1 / SHUFFLES, Transition(rules, guess).take(seat, move)[0]) for guess in guesses]
    events = Transition(rules, state).take(seat, move)[1]
    if any(isinstance(event, GameBegan) for event in events):
        return [(1 / SHUFFLES, reseeded()) for _ in range(SHUFFLES)]
    by_first_attacker: dict[object, State] = {}
    while any(isinstance(event, RoundBegan) for event in events) and len(by_first_attacker) < 2:
        after = reseeded()
        by_first_attacker[after.board.tasks] = after
    return [(0.5, after) for after in by_first_attacker.values()]


def _other_piles(states: Sequence[State], seat: int, rng: Random) -> list[State]:
    """The state with a seat's pile in other orders.

    Only the cards never held in this game are shuffled: the rest went under in a known order.
    """
    state = states[-1]
    hands = [past.hands[seat] for past in states if past.board.game == state.board.game]
    held = {card for hand in hands for card in hand.cards}
    unseen = [card for card in state.piles[seat] if card not in held]
    under = state.piles[seat][len(unseen) :]
    return [
        replace(state, piles=put(state.piles, seat, (*rng.sample(unseen, len(unseen)), *under)))
        for _ in range(SHUFFLES)
    ]
