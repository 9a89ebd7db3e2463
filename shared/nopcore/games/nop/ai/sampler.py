"""Deals of NOP that agree with what one seat has seen.

All are equally likely. Weighing a rival's hand by the way that they played won no more matches.
"""

from random import Random

from msgspec.structs import replace

from nopcore.games.interface import Card
from nopcore.games.nop.ai.heuristic import NopSight
from nopcore.games.nop.rules import DEALT, Rules
from nopcore.games.nop.view import Hand, Phase, State


def before_any_choice(sight: NopSight) -> NopSight:
    """In the set-up, the sight from before any rival had chosen a first Project."""
    board = sight.public
    if board.phase is not Phase.SETUP:
        return sight
    seats = len(board.scores)
    board = replace(board, choosing=tuple(range(seats)), reserve_sizes=(DEALT,) * seats)
    return NopSight(sight.seat, board, sight.private, sight.events)


class Sampler:
    """Deals at random the cards that one seat cannot see."""

    def __init__(self, rules: Rules, sight: NopSight) -> None:
        self.sight = sight
        board, hand = sight.public, sight.private
        seen = {*hand.cards, *hand.reserve, hand.chosen, *board.discards, *board.claimed}
        for projects in board.projects:
            for project in projects:
                seen.update((project.card, project.problem, *project.components))
        self._production = [card for card in rules.production if card not in seen]
        self._production.sort(key=rules.icons.__getitem__)
        self._projects = [card for card in rules.projects if card not in seen]

    def deal(self, rng: Random, next_draw: float | None = None) -> State:
        """`next_draw`, from 0 to 1, picks the pile's top card from the unseen ones in order."""
        board = self.sight.public
        pile, projects = _shuffled(self._production, rng), _shuffled(self._projects, rng)
        if next_draw is not None and board.pile_size:
            top = self._production[int(next_draw * len(pile))]
            pile.remove(top)
            pile.insert(board.pile_size - 1, top)
        hands = []
        for seat, size in enumerate(board.hand_sizes):
            if seat == self.sight.seat:
                hands.append(self.sight.private)
                continue
            cards = tuple([pile.pop() for _ in range(size)])
            reserve = tuple([projects.pop() for _ in range(board.reserve_sizes[seat])])
            has_chosen = board.phase is Phase.SETUP and seat not in board.choosing
            hands.append(Hand(cards, reserve, projects.pop() if has_chosen else None))
        return State(board, tuple(hands), tuple(pile), tuple(projects), rng.randbytes(8), draws=0)


def _shuffled(cards: list[Card], rng: Random) -> list[Card]:
    """Faster than `Random.shuffle`."""
    return sorted(cards, key=lambda _: rng.random())
