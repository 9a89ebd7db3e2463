"""A finished match on the game's own table, one move at a time."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region
from textual.timer import Timer

from nopclient.i18n import _, pgettext
from nopclient.model.timeline import Timeline
from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.table_screen import TableScreen
from nopclient.tui.replay.chart import column_of, paint_chart, paint_strips, step_at
from nopclient.tui.widgets.popup import Popup
from nopcore.record import Record


def open_replay(app: BaseApp, record: Record, viewer: str) -> None:
    """From the viewer's own seat, if they had one."""
    timeline = Timeline(record)
    seat = timeline.names.index(viewer) if viewer in timeline.names else None
    app.push_screen(ReplayScreen(timeline, seat))


class ReplayScreen(TableScreen):
    pace = 1.0
    """Seconds between moves, when it plays by itself."""

    def __init__(self, timeline: Timeline, seat: int | None = None) -> None:
        super().__init__(timeline.view(0, seat))
        self.timeline, self.step = timeline, 0
        self.seat = seat
        """Whose view this is. With none, all cards are open."""
        self._track = _Track(self)
        self._playing: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.table, self._track, self.bar)

    def keys(self) -> list[Key]:
        if self._inspecting:
            return self._table_keys
        return [
            Key("right", "←→", _("Step"), minor=True),
            Key("space", _("Space"), _("Pause") if self._playing else pgettext("replay", "Play")),
            Key("v", "v", _("Seat")),
            *([] if self.seat is None else [Key("a", "a", _("All cards"))]),
            *(key._replace(minor=True) for key in self._table_keys if key.key == "i"),
            Key("g", "g", _("Chart"), minor=True),
            Key("l", "l", _("Log"), minor=True),
            Key("question_mark", "?", _("Rules"), minor=True),
            Key("q", "q", _("Close")),
        ]

    def press(self, key: str) -> None:
        timeline, step = self.timeline, self.step
        goals = {
            "right": step + 1,
            "left": step - 1,
            "home": 0,
            "end": timeline.last,
            "pagedown": timeline.next_score(step, 1),
            "pageup": timeline.next_score(step, -1),
        }
        if not self.is_active:
            return
        if self._inspecting and key != "q":
            self.table.press(key)
        elif key in goals:
            self.seek(goals[key])
        elif key == "space":
            self._play(self._playing is None)
        elif key == "v":
            self.seat = 0 if self.seat is None else (self.seat + 1) % len(timeline.names)
            self._show(step)
        elif key == "a":
            self.seat = None
            self._show(step)
        elif key == "g":
            self.app.push_screen(_Chart(self))
        elif key == "q":
            self.dismiss()
        else:
            super().press(key)

    def seek(self, step: int) -> None:
        self._play(False)
        self._show(min(max(step, 0), self.timeline.last))

    def on_screen_suspend(self) -> None:
        self._play(False)

    @property
    def _table_keys(self) -> list[Key]:
        return [*self.table.keys()]

    @property
    def _inspecting(self) -> bool:
        """A card is held up on the table, and the arrows are the table's until it is put back."""
        return any(key.key == "escape" for key in self._table_keys)

    def _show(self, step: int) -> None:
        onward, self.step = step == self.step + 1, step
        view = self.timeline.view(step, self.seat)
        # Whatever the last move held up over the table is not about this one.
        self.table.press("escape")
        self.table.show(view, view.events[len(self.table.view.events) :] if onward else ())
        self._track.redraw()
        self.bar.redraw()

    def _play(self, playing: bool) -> None:
        if self._playing is not None:
            self._playing.stop()
        self._playing = self.set_interval(self.pace, self._advance) if playing else None
        if playing and self.step == self.timeline.last:
            self._show(0)
        self.bar.redraw()

    def _advance(self) -> None:
        self._show(min(self.step + 1, self.timeline.last))
        if self.step == self.timeline.last:
            self._play(False)


class _Track(CanvasWidget):
    """Where the replay stands, with buttons and a line to click on, over the scores."""

    DEFAULT_CSS = "_Track { height: 3; }"

    def __init__(self, replay: ReplayScreen) -> None:
        super().__init__()
        self._replay = replay

    def paint(self, canvas: Canvas) -> None:
        replay, timeline = self._replay, self._replay.timeline
        canvas.fill(Region(0, 0, canvas.width, canvas.height), "surface")
        for place, (cap, key) in enumerate(
            (("|◂", "home"), (" ◂", "left"), ("▸ ", "right"), ("▸|", "end"))
        ):
            canvas.text(4 * place, 0, f" {cap} ", "accent bold on panel")
            canvas.spot(Region(4 * place, 0, 4, 1), partial(replay.press, key))
        count = _("Move {step} of {last}", step=replay.step, last=timeline.last)
        canvas.text(17, 0, count, "bold", 18)
        whose = _("All cards open")
        if replay.seat is not None:
            whose = _("As {name} saw it", name=timeline.names[replay.seat])
        canvas.text(canvas.width - 23, 0, whose, "muted", 22, "right")
        left, columns = 35, canvas.width - 59
        here = column_of(timeline, replay.step, columns)
        for column in range(columns):
            glyph = "━" if column < here else "●" if column == here else "─"
            canvas.text(left + column, 0, glyph, "accent" if column <= here else "faint")
            goal = step_at(timeline, column, columns)
            canvas.spot(Region(left + column, 0, 1, 1), partial(replay.seek, goal))
        strips = Region(1, 1, canvas.width - 1, 2)
        paint_strips(canvas, strips, timeline, replay.step)
        canvas.spot(strips, partial(replay.press, "g"))

    def on_mouse_scroll_down(self) -> None:
        self._replay.press("right")

    def on_mouse_scroll_up(self) -> None:
        self._replay.press("left")


class _Chart(Popup[None]):
    columns = 78

    def __init__(self, replay: ReplayScreen) -> None:
        super().__init__()
        self._replay = replay

    def heading(self) -> str:
        return _("Score, move by move")

    def rows_needed(self) -> int:
        return 17

    def fill(self, canvas: Canvas, inside: Region) -> None:
        replay = self._replay
        paint_chart(canvas, inside.shrink((0, 0, 1, 0)), replay.timeline, replay.step, replay.seek)
        count = _("Move {step} of {last}", step=replay.step, last=replay.timeline.last)
        canvas.text(inside.x, inside.bottom - 1, count, "muted", inside.width, "center")

    def keys(self) -> Sequence[Key]:
        return [Key("right", "←→", _("To the next score")), *super().keys()]

    def handle(self, key: str) -> None:
        replay = self._replay
        if key in ("left", "right"):
            replay.seek(replay.timeline.next_score(replay.step, 1 if key == "right" else -1))
        else:
            super().handle("escape" if key in ("g", "enter") else key)
