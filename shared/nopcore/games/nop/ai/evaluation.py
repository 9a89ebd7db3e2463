"""The position that each move of NOP leaves, as its seat sees it before any card is drawn."""

from nopcore.games.interface import Card
from nopcore.games.network import Outlook
from nopcore.games.nop.ai.features import FeatureReader
from nopcore.games.nop.cards import PROBLEM
from nopcore.games.nop.moves import (
    AddComponent,
    CauseProblem,
    ChooseProject,
    Move,
    OpenProject,
    Pass,
    SolveProblem,
)
from nopcore.games.nop.play import Transition, seen_by
from nopcore.games.nop.rules import Rules
from nopcore.games.nop.view import Board, Hand, Phase

_STARTS = ChooseProject, OpenProject


class _BeforeTheDraw(Transition):
    """A move that draws nothing, and so needs no card that its seat cannot see."""

    __slots__ = ()

    def _draw_production(self, kept: tuple[Card, ...]) -> None:
        self._hold(self.seat, Hand(kept, self.state.hands[self.seat].reserve))

    def _draw_project(self, seat: int) -> None:
        pass


def outlooks(reader: FeatureReader, board: Board, hand: Hand, seat: int) -> dict[Move, Outlook]:
    moves = _distinct_moves(reader.rules, board, hand, seat)
    return {move: outlook(reader, board, hand, seat, move) for move in moves}


def outlook(reader: FeatureReader, board: Board, hand: Hand, seat: int, move: Move) -> Outlook:
    if board.phase is Phase.SETUP and isinstance(move, ChooseProject):
        # Not by the engine, as the last of these choices would turn up everyone's.
        reserve = tuple([card for card in hand.reserve if card != move.card])
        return reader.own_hand(board, Hand(hand.cards, reserve, move.card), seat, False)
    after = _BeforeTheDraw(reader.rules, seen_by(seat, board, hand), seat).take(move)[0]
    if winners := after.board.winners:
        return (seat in winners) / len(winners)
    drawing = not isinstance(move, _STARTS)
    return reader.own_hand(after.board, after.hands[seat], seat, drawing)


def _distinct_moves(rules: Rules, board: Board, hand: Hand, seat: int) -> list[Move]:
    """The legal moves, where cards with the same icons and points count as one.

    Those that help a rival's Project, or set back the seat's own, are left out.
    """
    distinct: dict[object, Move] = {}
    for move in rules.legal(board, hand, seat):
        if isinstance(move, AddComponent):
            distinct[AddComponent, rules.icons[move.card], move.project] = move
        elif isinstance(move, CauseProblem):
            owner, _, project = board.locate(move.project)
            if (PROBLEM in project.needs) == (owner == seat):
                distinct[CauseProblem, move.project] = move
        elif isinstance(move, SolveProblem):
            owner, _, project = board.locate(move.project)
            if project.blocked == (owner == seat):
                distinct[SolveProblem, rules.icons[move.card], move.project, move.onto] = move
        elif isinstance(move, Pass):
            distinct[move] = move
        else:
            distinct[rules.icons[move.card], rules.points[move.card]] = move
    return list(distinct.values())
