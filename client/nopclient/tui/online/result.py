"""How a match ended, whether its deal was fair, and what to do next."""

from collections.abc import Sequence
from functools import partial

from rich.cells import chop_cells
from textual.geometry import Region

from nopclient.i18n import _, ngettext, word_error
from nopclient.model.screens.result import ResultModel
from nopclient.model.text.seats import seat_named
from nopclient.tui.drawing.canvas import Canvas, wrap
from nopclient.tui.drawing.keybar import Key, action_keys
from nopclient.tui.drawing.prompts import INKS
from nopclient.tui.online.chat_screen import ChatScreen
from nopclient.tui.online.placings import Placings
from nopclient.tui.replay.chart import paint_chart
from nopclient.tui.widgets.more import more_key
from nopcore.errors import NopError

MOST_COLUMNS = 150
_LEAST_CHART, _BUTTON_ROWS = 7, 3
_KEYS = {"r": "again", "t": "table", "q": "leave"}


class ResultScreen(ChatScreen[ResultModel]):
    """The result of a match, with a chart of its scores."""

    def paint(self, canvas: Canvas) -> None:
        view = self.model.view
        moves = [(ngettext("{n} move", "{n} moves", view.seq), "muted")]
        self.paint_header(canvas, view.game.title, view.short_table_name, moves)
        width = min(canvas.width, MOST_COLUMNS)
        page = Region((canvas.width - width) // 2, 1, width, canvas.height - 1)
        page = self._paint_footnotes(canvas, page)
        # With rows to spare, the headline has a blank one on each side.
        air = int(page.height >= 2 * len(view.seats) + 5 + _LEAST_CHART + _BUTTON_ROWS)
        ground = "green" if view.seat in view.winners else "accent"
        headline = f"  ★  {self.model.headline()}  ★  "
        canvas.text(page.x, page.y + air, headline, f"background bold on {ground}", width, "center")
        page = self._paint_placings(canvas, page.shrink((1 + 2 * air, 0, 0, 0)))
        framed = page.height >= _LEAST_CHART + _BUTTON_ROWS
        page, buttons = page.split_horizontal(page.height - (_BUTTON_ROWS if framed else 1))
        self._paint_buttons(canvas, buttons)
        self._paint_chart_and_chat(canvas, page)

    def seat_of(self, name: str) -> int | None:
        """As in the match, though seats move up when someone leaves."""
        return seat_named(self.model.view.seats, name)

    def _paint_footnotes(self, canvas: Canvas, page: Region) -> Region:
        """Gives what is left of the page."""
        fairness, record, width = self.model.fairness(), self.model.record_note(), page.width - 2
        mark = {"good": "✓", "warning": "!"}.get(fairness.tone, "✗")
        notes = [
            (line, INKS[note.tone])
            for note in self.model.rating_notes()
            for line in wrap(note.text, width, 2)
        ]
        notes += [(line, INKS[fairness.tone]) for line in wrap(f"{mark} {fairness.text}", width, 3)]
        ink = "faint" if record.tone == "quiet" else INKS[record.tone]
        notes += [(line, ink) for line in chop_cells(record.text, width)[:3]]
        notes[:0] = [(line, "bold") for line in wrap(self.model.tally(), width, 1) if line]
        for y, note in enumerate(notes, page.bottom - len(notes)):
            canvas.text(page.x + 1, y, *note)
        return page.shrink((0, 0, len(notes), 0))

    def _paint_placings(self, canvas: Canvas, page: Region) -> Region:
        """Gives what is left of the page."""
        rows = page.height - 2 - _LEAST_CHART - 1
        placings = Placings(self.model.view, self.model.placings(), page.width - 4, rows)
        frame, rest = page.split_horizontal(placings.height + 2)
        unrated = not (self.model.finished.ratings or self.state.solo)
        title, corner = [(_("Scores"), "bold")], [(_("not rated"), "muted")] * unrated
        inside = canvas.box(frame, title=title, corner=corner)
        placings.paint(canvas, inside.x + 1, inside.y)
        return rest

    def _paint_buttons(self, canvas: Canvas, region: Region) -> None:
        x, y, width, height = region
        buttons = self._buttons()
        for place, key in enumerate(buttons):
            left, right = (x + width * edge // len(buttons) for edge in (place, place + 1))
            button = Region(left, y, right - left, height)
            if height == _BUTTON_ROWS:
                self.paint_button(canvas, button, key, "green" if key.key == "r" else "faint")
                continue
            canvas.fill(button.shrink((0, 1, 0, 1)), "panel")
            label = [(key.cap, "accent bold"), (f" {key.label}", "bold")]
            canvas.spans(left, y, label, button.width, "center")
            canvas.spot(button, partial(self.press, key.key))

    def _paint_chart_and_chat(self, canvas: Canvas, region: Region) -> None:
        x, y, width, height = region
        side = 0 if self.state.solo else width * 2 // 5
        # The chart has a row for each player's name.
        least = max(6, len(self.model.view.seats) + 2)
        if height < least or isinstance(self.model.timeline, NopError):
            side = side and width
        else:
            frame = Region(x, y, width - side, height)
            inside = canvas.box(frame, title=[(_("Score, move by move"), "muted")])
            paint_chart(canvas, inside.shrink((0, 1, 0, 1)), self.model.timeline)
        if side and height >= 3:
            self.paint_chat(canvas, Region(region.right - side, y, side, height))

    def _buttons(self) -> list[Key]:
        *again, _table, leave = action_keys(self.model.actions(), _KEYS)
        return [*again, Key("e", "e", _("Review")), Key("v", "v", _("Replay")), leave]

    def keys(self) -> Sequence[Key]:
        *buttons, leave = (key._replace(minor=True) for key in self._buttons())
        chat = [] if self.state.solo else [Key("c", "c", _("Chat")), Key("m", "m", _("Mute"))]
        table = action_keys(self.model.actions(), {"t": "table"})
        return [*buttons, *table, *chat, *more_key(self.state), leave]

    def handle(self, key: str) -> None:
        if key in _KEYS:
            self.model.actions()[_KEYS[key]].run()
        elif key not in ("e", "v"):
            super().handle(key)
        else:
            try:
                self.model.review() if key == "e" else self.model.replay()
            except NopError as error:
                self.tell(word_error(error))
