"""What NOP allows, judged from one seat's views alone. Numbers are those of docs/nop.md."""

import msgspec

from nopcore.games.deck import Deck
from nopcore.games.interface import Card
from nopcore.games.nop.cards import POWER_UP, PROBLEM, Face, fill, second_icon
from nopcore.games.nop.moves import (
    AddComponent,
    CauseProblem,
    ChooseProject,
    Move,
    OpenProject,
    Pass,
    SolveProblem,
)
from nopcore.games.nop.view import PLAY, Board, Hand, Phase, Project
from nopcore.options import Options
from nopcore.text import N_

DEALT = 3
BIG_HAND = 6
BLOCKED_TURNS = 3
RUNAWAY = 100
"""With `finish-round`, Projects that one card can finish would otherwise make a turn endless."""
PASS = Pass()
NOT_IN_RESERVE = N_("That Project is not in your reserve.")


def to_act(board: Board) -> tuple[int, ...]:
    if board.phase is PLAY:
        return (board.turn,)
    return board.choosing[:1] if board.phase is Phase.REPLACE else board.choosing


class Rules:
    """Says which moves are legal, for one deck and one set of options."""

    def __init__(self, deck: Deck, options: Options) -> None:
        rows = msgspec.convert(deck.spelled_cards, tuple[Face, ...])
        self.faces = tuple(face for face in rows for _ in range(face.copies))
        self.icons = tuple(face.letters for face in self.faces)
        self.points = tuple(face.points for face in self.faces)
        self.projects = tuple(c for c, face in enumerate(self.faces) if face.type == "project")
        self.production = tuple(c for c, face in enumerate(self.faces) if face.type != "project")
        self.target = int(options["target"])
        self.last_round = max(50, 5 * self.target)
        self.second_project = bool(options["second-project"])
        self.finish_round = bool(options["finish-round"])

    def long_blocked(self, board: Board, seat: int) -> int | None:
        """The place of the oldest Project that gives its owner a Second Project (24)."""
        if self.second_project:
            for place, project in enumerate(board.projects[seat]):
                if project.blocked_turns >= BLOCKED_TURNS:
                    return place
        return None

    def may_open(self, board: Board, hand: Hand, seat: int) -> bool:
        """Whether the seat has the right to an additional Project (23, 24)."""
        if len(hand.cards) >= BIG_HAND and not board.opened_extra[seat]:
            return True
        return self.second_project and self.long_blocked(board, seat) is not None

    def homes(self, own: tuple[Project, ...], card: Card) -> list[Card | None]:
        """Where the second icon of a solving Power Up may go; `[None]` if nowhere (19)."""
        icon = second_icon(self.icons[card])
        return [p.card for p in own if fill(p.needs, icon) != p.needs] or [None]

    def legal(self, board: Board, hand: Hand, seat: int) -> list[Move]:
        if seat not in to_act(board):
            return []
        if board.phase is not PLAY:
            return [ChooseProject(card) for card in hand.reserve]
        own = board.projects[seat]
        moves: list[Move] = []
        for card in hand.cards:
            icons = self.icons[card]
            if icons == PROBLEM:
                for projects in board.projects:
                    for project in projects:
                        if project.problem is None:
                            moves.append(CauseProblem(card, project.card))
                continue
            for project in own:
                if fill(project.needs, icons) != project.needs:
                    moves.append(AddComponent(card, project.card))
            if POWER_UP in icons:
                for projects in board.projects:
                    for project in projects:
                        if project.problem is not None:
                            for onto in self.homes(own, card):
                                moves.append(SolveProblem(card, project.card, onto))
        if self.may_open(board, hand, seat):
            moves += [OpenProject(card) for card in hand.reserve]
        moves.append(PASS)
        return moves

    def objection(self, board: Board, hand: Hand, seat: int, move: Move) -> str | None:
        """Why a move is not legal, or None if it is."""
        if seat not in to_act(board):
            return N_("It is not your turn.")
        # Types are compared, as each case of a `match` would take as long as a call.
        if board.phase is not PLAY:
            if type(move) is not ChooseProject:
                return N_("Choose a Project first.")
            return None if move.card in hand.reserve else NOT_IN_RESERVE
        if type(move) is AddComponent or type(move) is CauseProblem or type(move) is SolveProblem:
            return self._objection_to_play(board, hand, seat, move)
        if type(move) is ChooseProject:
            return N_("There is no Project to choose now.")
        if type(move) is OpenProject:
            if move.card not in hand.reserve:
                return NOT_IN_RESERVE
            if not self.may_open(board, hand, seat):
                return N_("You have no right to an additional Project now.")
        return None

    def _objection_to_play(
        self, board: Board, hand: Hand, seat: int, move: AddComponent | CauseProblem | SolveProblem
    ) -> str | None:
        if move.card not in hand.cards:
            return N_("That card is not in your hand.")
        found = board.find(move.project)
        if found is None:
            return N_("That Project is not in play.")
        owner, place = found
        project, icons = board.projects[owner][place], self.icons[move.card]
        if isinstance(move, AddComponent):
            if owner != seat:
                return N_("Components go on your own Projects.")
            if fill(project.needs, icons) == project.needs:
                return N_("That card fills no open slot of that Project.")
        elif isinstance(move, CauseProblem):
            if icons != PROBLEM:
                return N_("That card is not a Problem.")
            if project.problem is not None:
                return N_("That Project already has a Problem.")
        elif POWER_UP not in icons:
            return N_("Only a Power Up solves a Problem.")
        elif project.problem is None:
            return N_("That Project has no Problem to solve.")
        elif move.onto not in self.homes(board.projects[seat], move.card):
            return N_("The second icon must go on a Project of yours that has a slot for it.")
        return None
