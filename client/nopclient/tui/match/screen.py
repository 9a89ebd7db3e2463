"""The screen of a match in which the player may move: a table, hints, and the way out."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from textual.message import Message

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.undo import UndoableModel
from nopclient.reviewing.slices import in_slices
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.table_screen import TableScreen
from nopclient.tui.widgets.choice import ChoicePopup

_COMMITTING = ("enter", "p", "u")
_PATIENCE_SECONDS = 0.3


class MatchScreen(TableScreen):
    """A table at which the player moves. The bell and the window's title tell of their turn.

    A subclass overrides `handle` for its own keys. One that commits a move gets there only if the
    key guard finds it deliberate.
    """

    def shown(self, old: MatchView, new_events: Sequence[Any]) -> None:
        super().shown(old, new_events)
        view = self.model.view
        if view.legal and (old.locked or old.decision != view.decision):
            self.app.guard.decision_shown(Message().time)
        if self.is_attached:
            was_due, due = (seen.decision is not None and not seen.paused for seen in (old, view))
            if due and not was_due:
                self.app.bell()
            self._set_title()

    def keys(self) -> list[Key]:
        hint = [Key("h", "h", _("Hint"))] if self.model.offers_hint else []
        pages = Key("l", "l", _("Log"), minor=True), Key("question_mark", "?", _("Rules"))
        undoable = isinstance(self.model, UndoableModel) and self.model.offers_undo
        undo = [Key("u", "u", _("Undo"))] if undoable else []
        return [*self.table.keys(), *hint, *undo, *pages, Key("q", "q", _("Leave"))]

    def with_enter(self, label: str, keys: Sequence[Key]) -> list[Key]:
        """The keys, with Enter taken from the table for something that the screen does."""
        return [Key("enter", _("Enter"), label), *(key for key in keys if key.key != "enter")]

    def press(self, key: str) -> None:
        if key in _COMMITTING:
            self.app.guard.commit(partial(self.handle, key))
        else:
            self.handle(key)

    def handle(self, key: str) -> None:
        if key == "h":
            # In the app's own queue, so that a key typed ahead acts on the hint.
            self.app.call_next(self._hint)
        elif key == "u" and isinstance(self.model, UndoableModel):
            self._put(self.model.ask_to_undo())
            self.table.changed()
        elif key == "q":
            self._put(self.model.ask_to_leave())
        else:
            super().press(key)

    async def _hint(self) -> None:
        slow = asyncio.get_running_loop().call_later(_PATIENCE_SECONDS, self._say_thinking)
        await in_slices(self.model.seek_hint())
        slow.cancel()
        if self.is_attached:
            if self.model.hint() is not None:
                self.table.stop_inspecting()
            self.table.changed()

    def _say_thinking(self) -> None:
        self.model.remark = Prompt(_("Looking for the best move…"), "quiet")
        self.table.changed()

    def _put(self, question: Choice | None) -> None:
        if question is not None:
            self.app.push_screen(ChoicePopup(question), lambda answer: answer and answer())

    def on_screen_resume(self) -> None:
        self._set_title()

    def on_mount(self) -> None:
        # A message's time is on the clock that stamps the keys.
        self.app.guard.decision_shown(Message().time, new_screen=True)
        if self.model.view.legal:
            self.app.bell()

    def on_unmount(self) -> None:
        if not any(isinstance(s, MatchScreen) and s is not self for s in self.app.screen_stack):
            self.app.set_window_title(self.app.title)

    def _set_title(self) -> None:
        self.app.set_window_title(self.model.title())
