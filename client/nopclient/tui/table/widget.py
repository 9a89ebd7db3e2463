"""What the tables of all games share. Each game's `table.py` exports a subclass, `Table`."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from textual.geometry import Region
from textual.message import Message
from textual.timer import Timer

from nopclient.connection.view import MatchView
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas, Span, badge, shorten, wrap
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.table.log import Log, ShortForm
from nopclient.tui.table.moment import FRAME_SECONDS, Moment

HURRY_SECONDS = 10


def table_for(view: MatchView) -> "GameTable":
    table: GameTable = import_module(f"nopclient.tui.games.{view.game.name}.table").TABLE(view)
    return table


def table_name(view: MatchView) -> str:
    """For showing after the game's title, which a solo table's name begins with."""
    return view.table.removeprefix(f"{view.game.title} ")


class GameTable(CanvasWidget):
    """A game writes `paint`, `update`, `handle`, `select` and `keys`.

    The table takes no focus: its screen hands it keys through `press`.
    """

    DEFAULT_CSS = "GameTable { height: 1fr; }"

    @dataclass
    class Chosen(Message):
        move: Any
        decision: int

    class Changed(Message):
        """The keys on offer may be others now."""

    class LogWanted(Message):
        pass

    def __init__(self, view: MatchView) -> None:
        super().__init__()
        self.view = view
        self.story = Log(view)
        self.now: Callable[[], float] = time.monotonic
        self.remark: Span | None = None
        """A hint or a refusal. It takes the prompt's place until the next key or move."""
        self._shorter_remarks: Sequence[str] = ()
        self.aside: Callable[[], str] = str
        """A lesson's words, if any, for when the prompt would go against it."""
        self._moments: list[Moment] = []
        self._frame = 0
        self._frames: Timer | None = None
        self._ticks: Timer | None = None

    # For a game to write

    def update(self, old: MatchView | None, new_events: Sequence[Any]) -> None:
        """`self.view` is new: mend the selection, and call `celebrate` for what deserves it."""

    def handle(self, key: str) -> None:
        """Act on a key, if it is one of this table's."""
        raise NotImplementedError

    def select(self, move: Any) -> None:
        """Set the selection so that confirming makes this legal move."""
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        """The keys that do something now."""
        raise NotImplementedError

    def selected(self) -> Any | None:
        """The move that is set up, if confirming would make one."""
        return None

    def guide(self) -> Sequence[Sequence[Span]]:
        """Lines that explain the marks and the keys, shown before the rules."""
        return ()

    def interlude(self) -> str:
        """A badge for whatever lies over the play, and has to be put away before the next move."""
        return ""

    # For its screen

    def show(self, view: MatchView, new_events: Sequence[Any] = ()) -> None:
        old, self.view = self.view, view
        if view.decision != old.decision:
            self.remark = None
        self.story.follow(view, len(new_events))
        self.update(old, new_events)
        self._run_clock()
        self.changed()

    def press(self, key: str) -> None:
        self.remark = None
        self._moments.clear()
        self.handle(key)
        self.changed()

    def suggest(self, move: Any, reason: str = "", shorter: Sequence[str] = ()) -> None:
        self.select(move)
        self.tell(reason, "green", shorter)

    def tell(self, text: str, ink: str = "yellow", shorter: Sequence[str] = ()) -> None:
        self.remark = (text, ink) if text else None
        self._shorter_remarks = shorter
        self.changed()

    # For a game to call

    def choose(self, move: Any) -> None:
        """Make a move. The table is locked until it is shown what came of it."""
        if (decision := self.view.decision) is not None and not self.view.locked:
            self.post_message(self.Chosen(move, decision))
            self.show(replace(self.view, locked=True))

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
        self.story.paint(canvas, region, short)

    def paint_prompt(
        self, canvas: Canvas, region: Region, text: str, ink: str = "", shorter: Sequence[str] = ()
    ) -> None:
        """Whose turn it is, the clock, and `text`: what Enter will do. Two rows are best.

        If `text` would be cut, the first of `shorter` that fits stands in for it.
        """
        aside = self.aside()
        turn = [] if aside and self.view.locked else self._turn()
        x = canvas.spans(region.x, region.y, turn, region.width // 2) + 1
        if self.remark:
            (text, ink), shorter = self.remark, self._shorter_remarks
        elif aside:
            text, ink, shorter = aside, "yellow", ()
        for form in (text, *shorter):
            text = form
            first, *rest = wrap(text, region.right - x) or ("",)
            if len(wrap(" ".join(rest), region.width - 1)) < region.height:
                break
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
        self.update(None, ())
        self._run_clock()

    def on_mouse_down(self) -> None:
        if self.remark or self._moments:
            self.remark = None
            self._moments.clear()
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

    def _turn(self) -> list[Span]:
        view = self.view
        waited = view.to_act
        if view.winners:
            return [badge(_("MATCH OVER"), "green")]
        if view.decision is not None and view.seat is not None:
            waited = (view.seat,)
        if interlude := self.interlude():
            spans = [badge(interlude, "green")]
        elif view.decision is not None and view.seat is not None:
            spans = [badge(_("YOUR TURN"), "accent")]
        elif len(waited) == 1:
            name = shorten(view.seats[waited[0]].name, 14)
            spans = [badge(_("{name} to play", name=name), "panel")]
        else:
            spans = [badge(_("Players are choosing"), "panel")]
        if ends := [view.deadlines[seat] for seat in waited if seat in view.deadlines]:
            left = max(math.ceil(min(ends) - self.now()), 0)
            ground = "red" if left <= HURRY_SECONDS else "panel"
            spans.append(badge(f"{left // 60}:{left % 60:02}", ground))
        return spans
