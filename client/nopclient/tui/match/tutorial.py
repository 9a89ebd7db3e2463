"""The screen of a tutorial: a table, with the coach's words under it."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.i18n import _
from nopclient.model.table.tutorial import TutorialModel
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.canvas_widget import PaintedRows
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.drawing.prompts import forms
from nopclient.tui.match.local import LocalMatchScreen


class TutorialScreen(LocalMatchScreen):
    """A game's tutorial. It dismisses itself when the lesson ends or the learner leaves."""

    model: TutorialModel

    def __init__(self, game: str) -> None:
        super().__init__(TutorialModel(game, self._close))
        self.finished = False
        self._coach = PaintedRows(self._paint_coach, rows=3)

    def compose(self) -> ComposeResult:
        yield from (self.table, self._coach, self.bar)

    def shown(self, old: MatchView, new_events: Sequence[Any]) -> None:
        super().shown(old, new_events)
        self._coach.redraw()

    def keys(self) -> list[Key]:
        keys = super().keys()
        return self.with_enter(self.model.progress(), keys) if self.model.reading else keys

    def handle(self, key: str) -> None:
        if self.model.reading and key in ("enter", "space"):
            self.model.go_on()
        elif key == "c":
            self.model.tell(_("At a real table, c opens the chat."))
            self.table.changed()
        else:
            super().handle(key)

    def _close(self, finished: bool) -> None:
        if self.is_active:
            self.finished = finished
            self.dismiss()

    def _paint_coach(self, canvas: Canvas) -> None:
        whole = Region(0, 0, canvas.width, canvas.height)
        canvas.fill(whole, "panel")
        for y in whole.line_range:
            canvas.text(0, y, "┃", "accent")
        text = forms(self.model.coach_says(), self.table.cues)[0]
        canvas.paragraph(whole.shrink((0, 2, 0, 2)), text, "bold")
        if self.model.reading:
            canvas.spot(whole, self.model.go_on)
