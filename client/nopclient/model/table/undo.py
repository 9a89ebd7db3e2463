"""Taking a move back, as the player meets it."""

from collections.abc import Sequence
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.match import MatchModel
from nopcore.protocol.undo import NOTHING_TO_UNDO
from nopcore.text import N_

UNDONE = N_("Your move is undone. Choose again.")


class UndoableModel(MatchModel):
    """A match in which the player may ask to go back to before their last decision."""

    def undo(self) -> None:
        """Take the last move back, with no question."""
        raise NotImplementedError

    def why_no_undo(self) -> str:
        """Why no move can be taken back now; empty if one can."""
        view = self.view
        if view.seat is None or not view.playing:
            return _("You are not playing a match.")
        if not view.answered[view.seat]:
            return _(NOTHING_TO_UNDO)
        return _("Wait for the table to answer.") if view.locked else ""

    @property
    def offers_undo(self) -> bool:
        return not self.why_no_undo()

    def ask_to_undo(self) -> Choice | None:
        """Undo, or say why not, or give the question that comes first, as `ask_to_leave` does."""
        if self.view.practice or not self.offers_undo:
            self._undo_if_possible()
            return None
        text = _("The match will count as practice, and not as a win or a loss.")
        answers = [(_("Play on"), "", None), (_("Undo"), "", self._undo_if_possible)]
        return Choice(_("Undo your last move?"), text, answers)

    def show(self, view: MatchView, events: Sequence[Any] = ()) -> None:
        went_back = view.seq < self.view.seq
        super().show(view, events)
        if went_back:
            self.remark = Prompt(_(UNDONE), "good")

    def _undo_if_possible(self) -> None:
        """Undo, or say why not: the match may have ended while the question was open."""
        if objection := self.why_no_undo():
            self.tell(objection)
        else:
            self.undo()
