"""What each Project and seat shows, worked out from a view and the player's selection."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import rules_of
from nopclient.games.nop.preview import CardPlay, preview
from nopclient.games.nop.selection import NopSelection
from nopclient.i18n import _
from nopcore.games.interface import Card
from nopcore.games.nop.moves import Added, Passed, Solved, Started, Troubled
from nopcore.games.nop.view import Board, Phase, Project

LastMove = Added | Troubled | Solved | Passed | Started
SlotState = Literal["open", "coming", "filled"]


@dataclass(frozen=True)
class Marks:
    """How a Project is highlighted.

    `fills` is the slots that the selected move would fill, and `last` says that a latest move was
    here. An `idle` Project lies in reserve.
    """

    target: Literal["", "lit", "aimed"] = ""
    fills: str = ""
    last: bool = False
    idle: bool = False


def latest_moves(view: MatchView) -> list[LastMove]:
    """The rivals' moves since the player's own, or else the very last move.

    The choices of the first Projects do not count.
    """
    moves: list[LastMove] = []
    for event in reversed(view.events):
        if len(moves) >= view.seq - len(view.seats):
            break
        if isinstance(event, LastMove):
            if view.seat in (None, event.seat):
                return moves or [event]
            moves.append(event)
    return moves


def just_passed(view: MatchView) -> set[int]:
    return {move.seat for move in latest_moves(view) if isinstance(move, Passed)}


def project_marks(selection: NopSelection) -> dict[Card, Marks]:
    view, marks = selection.view, {}
    if isinstance(move := selection.move, CardPlay):
        marks = {play.project: Marks("lit") for play in selection.ways}
        marks[move.project] = Marks("aimed")
        if (foreseen := preview(view, move)).onto is not None:
            marks[foreseen.onto] = replace(marks.get(foreseen.onto, Marks()), fills=foreseen.fills)
    for project in (last.project for last in latest_moves(view) if not isinstance(last, Passed)):
        marks[project] = replace(marks.get(project, Marks()), last=True)
    return marks


def slot_states(view: MatchView, project: Project, fills: str) -> list[tuple[str, SlotState]]:
    """Each slot's letter, in the order of the card."""
    letters = rules_of(view).icons[project.card]
    left: dict[SlotState, Counter[str]] = {
        "filled": Counter(letters) - Counter(project.needs),
        "coming": Counter(fills),
        "open": Counter(letters),
    }
    slots = []
    for letter in letters:
        state = next(state for state, count in left.items() if count[letter])
        left[state][letter] -= 1
        slots.append((letter, state))
    return slots


def why_no_project(view: MatchView, seat: int) -> str:
    board: Board = view.public
    if seat in board.choosing and not view.winners:
        return _("choosing a Project…")
    return _("has chosen") if board.phase is Phase.SETUP else _("no Project")


def counts(view: MatchView) -> list[str]:
    """The target, the round and the piles, the weightiest first."""
    board: Board = view.public
    return [
        _("First to {target}", target=rules_of(view).target),
        _("Round {round}", round=board.round),
        _("Pile {count}", count=board.pile_size),
        _("Discards {count}", count=len(board.discards)),
    ]
