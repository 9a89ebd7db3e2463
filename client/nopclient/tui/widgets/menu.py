"""A list with a cursor, for the keyboard and the mouse."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len, set_cell_size
from textual.geometry import Region

from nopclient.model.controls import Field
from nopclient.tui.drawing.canvas import Canvas, Click, Span, shorten, span_width

VALUE_COLUMNS = 26
_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
_SELECTED = "background bold on accent"


@dataclass(frozen=True)
class MenuRow:
    """One row of a menu. The cursor stays with its `id`, however the list changes around it."""

    id: Hashable
    spans: Sequence[Span]
    act: Click | None = None
    key: str = ""
    value: str = ""
    step: Callable[[int], object] | None = None
    """Changes `value`, one step forward or back."""
    buttons: Sequence[tuple[str, Click]] = ()
    """At the right edge, for the mouse."""
    help: str = ""
    inert: bool = False
    """Only to be read. The cursor passes over it, unless that is how the list scrolls."""


def column(text: str, width: int) -> str:
    """A text cut or padded to a width, of which the last cell is a gap."""
    return set_cell_size(shorten(text, width - 1), width)


class Menu:
    """A list of rows with a cursor, which scrolls. It asks for the rows anew each time."""

    def __init__(self, rows: Callable[[], Sequence[MenuRow]]) -> None:
        self._rows = rows
        self._chosen: Hashable = None
        self._top = 0
        self._height = 0
        """How many rows there was room for at the last painting."""

    @property
    def current(self) -> MenuRow | None:
        rows = self._rows()
        return rows[self._place(rows)] if rows else None

    def select(self, row_id: Hashable) -> None:
        self._chosen = row_id

    def handle(self, key: str) -> bool:
        """Act on a key, and say whether it was the menu's."""
        if not (rows := self._rows()):
            return False
        place = self._place(rows)
        row = rows[place]
        if key in _MOVES:
            self.select(rows[self._moved(rows, place, key)].id)
        elif key in ("home", "end"):
            self.select(rows[0 if key == "home" else -1].id)
        elif key in ("left", "right") and row.step:
            self._step(row, 1 if key == "right" else -1)
        elif key in ("enter", "space"):
            self._take(row)
        elif keyed := [row for row in rows if row.key == key]:
            self._take(keyed[0])
        else:
            return False
        return True

    def _moved(self, rows: Sequence[MenuRow], place: int, key: str) -> int:
        step, wraps = _MOVES[key], key.endswith("tab")
        scrolls = len(rows) > self._height and not wraps
        stops = [at for at, row in enumerate(rows) if scrolls or not row.inert or at == place]
        stop = stops.index(place) + step
        return stops[stop % len(stops) if wraps else min(max(stop, 0), len(stops) - 1)]

    def paint(self, canvas: Canvas, region: Region) -> None:
        if region.height > self._height:
            self._top = 0
        self._height = region.height
        if not (rows := self._rows()):
            return
        place = self._place(rows)
        if not rows[place].inert:
            self.select(rows[place].id)
        top = min(self._top, place, len(rows) - region.height)
        self._top = max(top, place + 1 - region.height, 0)
        keyed = any(row.key for row in rows)
        for y, at in zip(region.line_range, range(self._top, len(rows)), strict=False):
            line = Region(region.x, y, region.width - 1, 1)
            here = at == place and (len(rows) > region.height or not rows[at].inert)
            self._paint_row(canvas, line, rows[at], here, keyed)
        for more, y, mark, key in (
            (self._top > 0, region.y, "▲", "pageup"),
            (self._top + region.height < len(rows), region.bottom - 1, "▼", "pagedown"),
        ):
            if more:
                canvas.text(region.right - 1, y, mark, "accent")
                canvas.spot(Region(region.right - 1, y, 2, 1), partial(self.handle, key))

    def _paint_row(
        self, canvas: Canvas, line: Region, row: MenuRow, here: bool, keyed: bool
    ) -> None:
        def ink(usual: str) -> str:
            return _SELECTED if here and not row.inert else usual

        x, y, right = line.x, line.y, line.right
        if here and not row.inert:
            canvas.fill(line, "accent")
        canvas.spot(line, partial(self._click, row))
        for label, action in reversed(row.buttons):
            right -= cell_len(label) + 2
            canvas.text(right + 1, y, label, ink("blue") + " underline" * (not here))
            canvas.spot(Region(right, y, cell_len(label) + 2, 1), action)
        if row.value:
            right -= VALUE_COLUMNS
            canvas.text(right + 2, y, row.value, ink("bold"), VALUE_COLUMNS - 5, "center")
        if row.step:
            for at, mark, way in ((right, "◂", -1), (right + VALUE_COLUMNS - 2, "▸", 1)):
                canvas.text(at, y, mark, ink("accent"))
                canvas.spot(Region(at - 1, y, 3, 1), partial(self._step, row, way))
        lead = [("›" if here else " ", ""), (f" {row.key:<3}" if keyed else " ", "accent bold")]
        spans = [(text, ink(usual)) for text, usual in (*lead, *row.spans)]
        canvas.spans(x, y, spans, min(right - x, span_width(spans)))

    def _place(self, rows: Sequence[MenuRow]) -> int:
        chosen = (at for at, row in enumerate(rows) if row.id == self._chosen)
        in_sight = rows[: self._height or None]
        first = next((at for at, row in enumerate(in_sight) if not row.inert), 0)
        return next(chosen, first)

    def _take(self, row: MenuRow) -> None:
        self.select(row.id)
        if row.act:
            row.act()
        elif row.step:
            row.step(1)

    def _click(self, row: MenuRow) -> None:
        if row.step:
            self._step(row, 1)
        else:
            self._take(row)

    def _step(self, row: MenuRow, way: int) -> None:
        assert row.step is not None
        self.select(row.id)
        row.step(way)


def field_row(field: Field, act: Click | None = None) -> MenuRow:
    label = [(field.label, "")]
    return MenuRow(field.id, label, act, value=field.shown, step=field.step, help=field.help)
