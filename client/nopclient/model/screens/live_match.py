"""A match on a server."""

from dataclasses import replace
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.screens.result import ResultModel
from nopclient.model.state import VisitState
from nopclient.model.table.undo import UndoableModel
from nopcore.protocol.requests import Leave
from nopcore.protocol.undo import MOVE_STANDS

LINGER_SECONDS = 3.0
"""How long the winning move stays in sight before the result comes up."""


class LiveMatchModel(UndoableModel):
    """The screen of a match that is played or watched. Once it is over, it has a `result`."""

    def __init__(self, state: VisitState, number: int, view: MatchView) -> None:
        super().__init__(view)
        self.state, self.number = state, number
        self.result: ResultModel | None = None
        for line in state.chat.lines():
            if line.name:
                self.log.add_chat(line, before_the_deal=True)

    def submit(self, move: Any, seen: MatchView) -> None:
        self.state.session.play(move, seen)

    def undo(self) -> None:
        """Ask the server to undo. The table is locked at once, so that it takes no move."""
        self.show(replace(self.view, locked=True))
        self.state.session.undo()

    def why_no_undo(self) -> str:
        return super().why_no_undo() if self.state.solo else _(MOVE_STANDS)

    def leave(self) -> None:
        """Go, and keep the seat."""
        self.state.send(Leave())

    def resign(self) -> None:
        self.state.session.resign()

    def ask_to_leave(self) -> Choice | None:
        if not self.view.playing:
            self.leave()
            return None
        text = _("If you leave, your seat is kept and you can come back. Resigning is final.")
        answers = {_("Stay"): None, _("Leave"): self.leave, _("Resign"): self.resign}
        return Choice(_("Leave the table?"), text, [(a, "", act) for a, act in answers.items()])
