"""How a match ended, whether its deal was fair, and what to do next."""

from collections.abc import Sequence

from rich.cells import chop_cells
from textual.geometry import Region

from nopclient.i18n import _, ngettext, word_error
from nopclient.model.replay import ReplayModel
from nopclient.model.result import Placing, ResultModel
from nopclient.tui.drawing.canvas import Canvas, Span, wrap
from nopclient.tui.drawing.keybar import Key, action_keys
from nopclient.tui.drawing.prompts import INKS
from nopclient.tui.online.chat_screen import ChatScreen
from nopclient.tui.replay.chart import paint_chart, seat_ink
from nopclient.tui.replay.screen import ReplayScreen
from nopclient.tui.widgets.menu import column
from nopcore.errors import NopError

MOST_COLUMNS = 100
_KEYS = {"r": "again", "t": "table", "q": "leave"}


class ResultScreen(ChatScreen[ResultModel]):
    """The result of a match, with a chart of its scores."""

    def paint(self, canvas: Canvas) -> None:
        view = self.model.view
        moves = [(ngettext("{n} move", "{n} moves", view.seq), "muted")]
        self.paint_header(canvas, view.game.title, view.short_table_name, moves)
        width = min(canvas.width, MOST_COLUMNS)
        x, y = (canvas.width - width) // 2, 2
        ground = "green" if view.seat in view.winners else "accent"
        headline = f"  ★  {self.model.headline()}  ★  "
        canvas.text(x, y, headline, f"background bold on {ground}", width, "center")
        y += 2
        frame, title = Region(x, y, width, len(view.seats) + 2), [(_("Scores"), "bold")]
        unrated = not (self.model.finished.ratings or self.state.solo)
        inside = canvas.box(frame, title=title, corner=[(_("not rated"), "muted")] * unrated)
        for row, one in enumerate(self.model.placings(), inside.y):
            canvas.spans(inside.x + 1, row, self._placing(one), inside.width - 1)
        y = inside.bottom + 1
        for line, ink in self._notes(width - 2):
            canvas.text(x + 1, y, line, ink)
            y += 1
        self._paint_below(canvas, Region(x, y, width, canvas.height - y))

    def _paint_below(self, canvas: Canvas, region: Region) -> None:
        x, y, width, height = region
        buttons = self._buttons()
        for place, key in enumerate(buttons):
            left, right = (x + width * edge // len(buttons) for edge in (place, place + 1))
            ink = "green" if key.key == "r" else "faint"
            self.paint_button(canvas, Region(left, region.bottom - 3, right - left, 3), key, ink)
        height -= 3
        side = 0 if self.state.solo else width * 2 // 5
        if height < 6 or isinstance(self.model.timeline, NopError):
            side = side and width
        else:
            frame = Region(x, y, width - side, height)
            inside = canvas.box(frame, title=[(_("Score, move by move"), "muted")])
            paint_chart(canvas, inside.shrink((0, 1, 0, 1)), self.model.timeline)
        if side and height >= 3:
            self.paint_chat(canvas, Region(region.right - side, y, side, height))

    def _placing(self, one: Placing) -> list[Span]:
        rating: list[Span] = [(column("", 25), "")]
        if one.rating is not None:
            before, after = one.rating
            rating = [
                (column(_("Rating {rating}", rating=after), 17), "muted"),
                (column(f"{after - before:+}", 8), "green" if after >= before else "red"),
            ]
        return [
            ("★ " if one.seat in self.model.view.winners else "  ", "accent"),
            (column(one.name, 22), f"{seat_ink(one.seat)} bold"),
            (f"{one.score:>3}   ", "bold"),
            *rating,
            (one.news.text, "green bold" if one.news.tone == "good" else "muted"),
        ]

    def _notes(self, width: int) -> list[Span]:
        fairness, record = self.model.fairness(), self.model.record_note()
        mark = "✓" if fairness.tone == "good" else "✗"
        notes = [(line, INKS[fairness.tone]) for line in wrap(f"{mark} {fairness.text}", width, 3)]
        return notes + [(line, INKS[record.tone]) for line in chop_cells(record.text, width)[:3]]

    def _buttons(self) -> list[Key]:
        *again, _table, leave = action_keys(self.model.actions(), _KEYS)
        return [*again, Key("v", "v", _("Replay")), leave]

    def keys(self) -> Sequence[Key]:
        *buttons, leave = (key._replace(minor=True) for key in self._buttons())
        chat = [] if self.state.solo else [Key("c", "c", _("Chat")), Key("m", "m", _("Mute"))]
        return [*buttons, *action_keys(self.model.actions(), {"t": "table"}), *chat, leave]

    def handle(self, key: str) -> None:
        if key in _KEYS:
            self.model.actions()[_KEYS[key]].run()
        elif key != "v":
            super().handle(key)
        elif isinstance(timeline := self.model.timeline, NopError):
            self.tell(word_error(timeline))
        else:
            self.app.push_screen(ReplayScreen(ReplayModel(timeline, self.state.me)))
