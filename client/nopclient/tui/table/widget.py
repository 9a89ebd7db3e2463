"""The widget that each game's table is built on."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.table.log import ShortForm
from nopclient.model.table.match import MatchModel
from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.canvas import Canvas, Span, badge, shorten, wrap
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.drawing.prompts import INKS, forms
from nopclient.tui.table.log import paint_log
from nopclient.tui.table.moment import FRAME_SECONDS, Moment
from nopcore.text import N_

HURRY_SECONDS = 10
_STATUS_GROUNDS = {"good": "green", "urgent": "accent", "plain": "panel"}


class GameTable(CanvasWidget):
    """Draws a `MatchModel`, and turns keys and clicks into calls on its selection.

    A game writes `paint`, `update`, `handle`, `keys` and `guide`, and adds to `cues`. The table
    takes no focus: its screen hands it keys through `press`.
    """

    DEFAULT_CSS = "GameTable { height: 1fr; }"
    cues: ClassVar[Mapping[str, str]] = {
        "play": N_("Enter plays it."),
        "sure": N_("Enter does it all the same; Esc goes back."),
        "go-on": N_("Press Enter to go on."),
        "how-to-hint": N_("Press h for a hint, or i to inspect a card."),
    }
    """The sentence on keys for each cue of a prompt or a lesson."""

    app: BaseApp

    class Changed(Message):
        """The keys on offer may be others now."""

    class LogWanted(Message):
        """The log was clicked."""

    def __init__(self, model: MatchModel) -> None:
        super().__init__()
        self.model = model
        self.now: Callable[[], float] = time.monotonic
        self._moments: list[Moment] = []
        self._frame = 0
        self._frames: Timer | None = None
        self._ticks: Timer | None = None

    @property
    def view(self) -> MatchView:
        return self.model.view

    # For a game to write

    def update(self, old: MatchView, new_events: Sequence[Any]) -> None:
        """`self.view` is new: call `celebrate` for what deserves it."""
        raise NotImplementedError

    def handle(self, key: str) -> None:
        """Act on a key, if it is one of this table's."""
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        """The keys that do something now."""
        raise NotImplementedError

    def guide(self) -> Sequence[Sequence[Span]]:
        """Lines that explain the marks and the keys, shown before the rules."""
        raise NotImplementedError

    @property
    def inspecting(self) -> bool:
        """A card is held up, and the arrows are the table's until it is put back."""
        raise NotImplementedError

    def stop_inspecting(self) -> None:
        raise NotImplementedError

    # For its screen

    def shown(self, old: MatchView, new_events: Sequence[Any]) -> None:
        self.update(old, new_events)
        self._run_clock()
        self.changed()

    def press(self, key: str) -> None:
        self.clear_remarks()
        self.handle(key)
        self.changed()

    def clear_remarks(self) -> None:
        self.model.remark = None
        self._moments.clear()

    # For a game to call

    def celebrate(self, moment: Moment) -> None:
        if self.is_mounted and self.app.settings.current.motion:
            # Only the latest waits its turn, so that moments never fall behind the play.
            self._moments[1:] = [moment]
            if self._frames is None:
                self._frames = self.set_interval(FRAME_SECONDS, self.next_frame)

    def paint_moment(self, canvas: Canvas, stage: Region) -> None:
        """Call it last. `stage` is where a moment hides least; it needs four rows."""
        if self._moments:
            self._moments[0].paint(canvas, stage, self._frame)

    def paint_log(
        self, canvas: Canvas, region: Region, framed: bool = True, short: ShortForm | None = None
    ) -> None:
        canvas.spot(region, lambda: self.post_message(self.LogWanted()))
        if framed:
            region = canvas.box(region, title=[(_("Log"), "muted")])
        paint_log(canvas, region, self.model.log, short)

    def paint_prompt(self, canvas: Canvas, region: Region, caption: str | None = None) -> None:
        """Whose turn it is, the clock, and the model's prompt or a `caption`. Two rows are best."""
        prompt = self.model.prompt() if caption is None else self.model.remark or Prompt(caption)
        x = canvas.spans(region.x, region.y, self._status(), region.width // 2) + 1
        for text in forms(prompt, self.cues):
            first, *rest = wrap(text, region.right - x) or ("",)
            if len(wrap(" ".join(rest), region.width - 1)) < region.height:
                break
        ink = INKS[prompt.tone]
        if len(rest) < region.height or region.height == 1:
            canvas.paragraph(Region(x, region.y, region.right - x, region.height), text, ink)
        else:
            canvas.text(x, region.y, first, ink)
            canvas.paragraph(region.shrink((1, 0, 0, 1)), " ".join(rest), ink)

    def changed(self) -> None:
        self.redraw()
        self.post_message(self.Changed())

    # The workings

    def on_mount(self) -> None:
        self._run_clock()

    def on_mouse_down(self) -> None:
        self.clear_remarks()
        self.redraw()

    def clicked(self) -> None:
        self.changed()

    def next_frame(self) -> None:
        self._frame += 1
        if self._moments and self._frame >= self._moments[0].frames:
            self._frame = 0
            del self._moments[0]
        if not self._moments and self._frames is not None:
            self._frames.stop()
            self._frames, self._frame = None, 0
        self.redraw()

    def _run_clock(self) -> None:
        if self.view.deadlines and self._ticks is None and self.is_attached:
            self._ticks = self.set_interval(0.5, self.redraw)
        elif not self.view.deadlines and self._ticks is not None:
            self._ticks.stop()
            self._ticks = None

    def _status(self) -> list[Span]:
        status = self.model.status(partial(shorten, width=14))
        spans = [badge(status.text, _STATUS_GROUNDS[status.tone])] if status.text else []
        if (left := self.model.seconds_left(self.now())) is not None:
            ground = "red" if left <= HURRY_SECONDS else "panel"
            spans.append(badge(f"{left // 60}:{left % 60:02}", ground))
        return spans
