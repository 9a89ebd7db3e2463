"""A popup that is only to be read: a notice, or a long text that scrolls."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.geometry import Region

from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas, Span, span_width, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.popup import Popup

MOST_ROWS = 41
_WHEEL_ROWS = 3


class TextPage(Popup[None]):
    """A popup with a long text that scrolls. `key`, which opened it, also closes it."""

    columns = 78

    def __init__(
        self, title: str, lines: Sequence[Sequence[Span]], key: str = "", from_end: bool = False
    ) -> None:
        super().__init__()
        self._title, self._key = title, key
        self._rows = [row for line in lines for row in _wrapped(line, self.text_columns())]
        self._top = len(self._rows) if from_end else 0
        self._room = len(self._rows)
        """How many rows were in sight at the last painting."""

    @classmethod
    def text_columns(cls) -> int:
        return cls.columns - 6

    def heading(self) -> str:
        return self._title

    def rows_needed(self) -> int:
        return min(len(self._rows) + 1, MOST_ROWS)

    def fill(self, canvas: Canvas, inside: Region) -> None:
        if inside.height != self._room:
            self._room = inside.height
            self.bar.redraw()
        self._top = max(min(self._top, len(self._rows) - self._room), 0)
        for y, row in zip(inside.line_range, self._rows[self._top :], strict=False):
            canvas.spans(inside.x + 1, y, row, inside.width - 2)
        if len(self._rows) > self._room > 0:
            self._paint_scrollbar(canvas, inside.right, inside.y)

    def _paint_scrollbar(self, canvas: Canvas, x: int, top: int) -> None:
        room, hidden = self._room, len(self._rows) - self._room
        length = max(room * room // len(self._rows), 1)
        start = round((room - length) * self._top / hidden)
        for row in range(room):
            held = start <= row < start + length
            canvas.text(x, top + row, "█" if held else "┆", "faint")
            key = "pageup" if row < start else "pagedown"
            canvas.spot(Region(x - 1, top + row, 3, 1), partial(self.handle, key))

    def keys(self) -> Sequence[Key]:
        scroll = [Key("pagedown", "↑↓", _("Scroll"))] if len(self._rows) > self._room else []
        return [*scroll, *super().keys()]

    def handle(self, key: str) -> None:
        page, all_rows = self._room - 1, len(self._rows)
        steps = {"up": -1, "pageup": -page, "home": -all_rows}
        steps |= {"down": 1, "pagedown": page, "space": page, "end": all_rows}
        if key in steps:
            self._top += steps[key]
        else:
            super().handle("escape" if key in ("enter", self._key) else key)

    def roll(self, way: int) -> None:
        self._top += way * _WHEEL_ROWS
        self.redraw()


class NoticePopup(TextPage):
    """A popup with a few paragraphs to read."""

    columns = Popup.columns

    def __init__(self, title: str, *paragraphs: str) -> None:
        super().__init__(title, [[(text, "")] for text in paragraphs])


def _wrapped(line: Sequence[Span], width: int) -> Iterator[Sequence[Span]]:
    """The last span is wrapped, and hangs beside the others."""
    if span_width(line) <= width:
        yield line
        return
    *lead, (text, ink) = line
    indent = span_width(lead)
    for number, row in enumerate(wrap(text, width - indent)):
        yield [*([(" " * indent, "")] if number else lead), (row, ink)]
