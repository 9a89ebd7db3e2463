"""A review's replay: the table with the better move on it, over the verdict or the chances."""

from functools import partial

from textual.geometry import Region
from textual.message import Message

from nopclient.i18n import _
from nopclient.model.review.annotated_replay import AnnotatedReplay
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.replay.chart import make_seekable
from nopclient.tui.replay.screen import ReplayScreen
from nopclient.tui.review.chart import paint_band, paint_cursor, paint_marks

_WAYS = {"n": 1, "p": -1}


class AnnotatedScreen(ReplayScreen):
    """A replay that also steps from mistake to mistake."""

    model: AnnotatedReplay

    def on_mount(self) -> None:
        # The Enter that opened it must not also make the move.
        self.app.guard.decision_shown(Message().time, new_screen=True)

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.table.inspecting:
            return keys
        own = [Key("n", "n p", _("Mistake"))] * bool(self.model.mistakes())
        if self.model.selection.move is not None:
            own.append(Key("enter", _("Enter"), _("Try this move")))
        kept = ("right", "t", "q")
        return [*own, *(k._replace(minor=k.key not in kept) for k in keys if k.key != "e")]

    def press(self, key: str) -> None:
        if self.table.inspecting:
            super().press(key)
        elif key in _WAYS:
            self.model.seek_mistake(_WAYS[key])
        elif key == "escape" and not self.model.selection.asking:
            self.model.close()
        elif key == "enter":
            self.app.guard.commit(partial(super().press, key))
        else:
            super().press(key)

    def paint_under_track(self, canvas: Canvas, region: Region) -> None:
        model, timeline = self.model, self.model.timeline
        if fault := model.fault():
            canvas.paragraph(region.shrink((0, 1, 0, 0)), fault, "yellow")
        elif chances := model.chances():
            label = max(len(model.chance()), 26) + 1
            band = Region(region.x + label, region.y, region.width - label - 1, 1)
            canvas.text(region.x, region.y, model.chance(), "bold")
            paint_band(canvas, band, timeline, chances, seat_ink(model.judged))
            paint_cursor(canvas, band, timeline, model.step, chances[model.step])
            make_seekable(canvas, band, timeline, model.seek)
            axis = band.translate((0, 1))
            paint_marks(canvas, axis, timeline, model.mistakes(), None, model.seek)
