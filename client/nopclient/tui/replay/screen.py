"""A finished match on the game's own table, one move at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region
from textual.timer import Timer

from nopclient.connection.view import MatchView
from nopclient.i18n import _, pgettext
from nopclient.model.review.page import review_replay
from nopclient.model.review.replay import PACE_SECONDS, ReplayModel
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.table_screen import TableScreen
from nopclient.tui.replay.chart import column_of, make_seekable, paint_chart, paint_strips
from nopclient.tui.widgets.popup import Popup


class ReplayScreen(TableScreen):
    """A replay: the table, over a track that shows where it stands."""

    model: ReplayModel

    def __init__(self, model: ReplayModel) -> None:
        super().__init__(model)
        self._track = _Track(self)
        self._pacer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.table, self._track, self.bar)

    def shown(self, old: MatchView, new_events: Sequence[Any]) -> None:
        self.table.clear_remarks()
        super().shown(old, new_events)
        self._track.redraw()

    def redraw(self) -> None:
        super().redraw()
        self._track.redraw()

    def keys(self) -> list[Key]:
        table_keys = self.table.keys()
        if self.table.inspecting:
            return [*table_keys]
        play = _("Pause") if self.model.playing else pgettext("replay", "Play")
        return [
            Key("right", "←→", _("Step"), minor=True),
            Key("space", _("Space"), play),
            Key("e", "e", _("Review")),
            Key("t", "t", _("Try again")),
            Key("v", "v", _("Seat")),
            *([] if self.model.seat is None else [Key("a", "a", _("All cards"), minor=True)]),
            *(key._replace(minor=True) for key in table_keys if key.key == "i"),
            Key("g", "g", _("Chart"), minor=True),
            Key("l", "l", _("Log"), minor=True),
            Key("question_mark", "?", _("Rules"), minor=True),
            Key("q", "q", _("Close")),
        ]

    def press(self, key: str) -> None:
        model = self.model
        acts: dict[str, Callable[[], object]] = {
            "right": partial(model.seek, model.step + 1),
            "left": partial(model.seek, model.step - 1),
            "home": partial(model.seek, 0),
            "end": partial(model.seek, model.timeline.last),
            "pagedown": partial(model.seek_score, 1),
            "pageup": partial(model.seek_score, -1),
            "space": self._play_or_pause,
            "e": partial(review_replay, model),
            "t": self._try_again,
            "v": model.next_seat,
            "a": model.open_all,
            "g": lambda: self.app.push_screen(_Chart(model)),
            "q": model.close,
        }
        if self.table.inspecting and key != "q":
            self.table.press(key)
        elif self.is_active:
            acts.get(key, partial(super().press, key))()

    def on_screen_suspend(self) -> None:
        self.model.playing = False
        self.bar.redraw()

    def paint_under_track(self, canvas: Canvas, region: Region) -> None:
        paint_strips(canvas, region, self.model.timeline, self.model.step)
        canvas.spot(region, partial(self.press, "g"))

    def _try_again(self) -> None:
        self.model.try_again()
        self.table.changed()

    def _play_or_pause(self) -> None:
        self.model.play_or_pause()
        self._pace()

    def _pace(self) -> None:
        if self._pacer is not None:
            self._pacer.stop()
        self._pacer = self.set_timer(PACE_SECONDS, self._advance) if self.model.playing else None
        self.bar.redraw()

    def _advance(self) -> None:
        self._pacer = None
        if self.model.playing:
            self.model.advance()
            self._pace()


class _Track(CanvasWidget):
    """Where the replay stands, with buttons and a line to click on, over the scores."""

    DEFAULT_CSS = "_Track { height: 3; }"

    def __init__(self, screen: ReplayScreen) -> None:
        super().__init__()
        self._replay, self._press = screen.model, screen.press
        self._paint_rest = screen.paint_under_track

    def paint(self, canvas: Canvas) -> None:
        replay, timeline = self._replay, self._replay.timeline
        canvas.fill(Region(0, 0, canvas.width, canvas.height), "surface")
        buttons = (("|◂", "home"), (" ◂", "left"), ("▸ ", "right"), ("▸|", "end"))
        for place, (cap, key) in enumerate(buttons):
            canvas.text(4 * place, 0, f" {cap} ", "accent bold on panel")
            canvas.spot(Region(4 * place, 0, 4, 1), partial(self._press, key))
        canvas.text(17, 0, replay.position(), "bold", 18)
        canvas.text(canvas.width - 23, 0, replay.viewpoint(), "muted", 22, "right")
        canvas.spot(Region(canvas.width - 23, 0, 22, 1), replay.next_viewpoint)
        left, columns = 35, canvas.width - 59
        here = column_of(timeline, replay.step, columns)
        for column in range(columns):
            glyph = "━" if column < here else "●" if column == here else "─"
            canvas.text(left + column, 0, glyph, "accent" if column <= here else "faint")
        make_seekable(canvas, Region(left, 0, columns, 1), timeline, replay.seek)
        self._paint_rest(canvas, Region(1, 1, canvas.width - 1, 2))

    def on_mouse_scroll_down(self) -> None:
        self._press("right")

    def on_mouse_scroll_up(self) -> None:
        self._press("left")


class _Chart(Popup[None]):
    """The scores of the whole match, large."""

    columns = 78

    def __init__(self, replay: ReplayModel) -> None:
        super().__init__()
        self._replay = replay

    def heading(self) -> str:
        return _("Score, move by move")

    def rows_needed(self) -> int:
        return 17

    def fill(self, canvas: Canvas, inside: Region) -> None:
        replay = self._replay
        paint_chart(canvas, inside.shrink((0, 0, 1, 0)), replay.timeline, replay.step, replay.seek)
        canvas.text(inside.x, inside.bottom - 1, replay.position(), "muted", inside.width, "center")

    def keys(self) -> Sequence[Key]:
        return [Key("right", "←→", _("To the next score")), *super().keys()]

    def handle(self, key: str) -> None:
        if key in ("left", "right"):
            self._replay.seek_score(1 if key == "right" else -1)
        else:
            super().handle("escape" if key in ("g", "enter") else key)
