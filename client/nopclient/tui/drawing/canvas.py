"""A grid of cells to draw a table on. Text put here is only ever text.

An ink is a colour of the palette, with any of `bold`, `italic`, `underline` and `strike`, and
perhaps a ground: `"red bold"`, `"background bold on accent"`. Without one, the ground stays.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes
from textual.geometry import Region

Span = tuple[str, str]
"""Some text and its ink."""
Align = Literal["left", "center", "right"]
Border = Literal["round", "double", "heavy", "dashed"]
Click = Callable[[], object]

_BORDERS = {"round": "╭─╮│╰╯", "double": "╔═╗║╚╝", "heavy": "┏━┓┃┗┛", "dashed": "╭┄╮┆╰╯"}
_SECOND_HALF = ""
"""What the cell to the right of a wide character holds."""
_LETTER_JOINER = re.compile("\u200d(?![\u2190-\u2bff\U0001f000-\U0001faff])")


def _measurable(text: str) -> str:
    """Rich gives no room to what follows a joiner. That is right for an emoji, not for a letter."""
    return _LETTER_JOINER.sub("", text) if "\u200d" in text else text


def shorten(text: str, width: int) -> str:
    """At most `width` cells of a text."""
    text = _measurable(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


@lru_cache(2048)
def wrap(text: str, width: int, most: int | None = None) -> tuple[str, ...]:
    """A text as lines of `width` cells. Past `most` lines, it is cut short."""
    lines: list[str] = []
    for word in _measurable(text).split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, max(width, 2))
    if most is not None and len(lines) > most:
        return (*lines[: most - 1], shorten(" ".join(lines[most - 1 :]), width)) if most > 0 else ()
    return tuple(lines)


def badge(text: str, ground: str) -> Span:
    return f" {text} ", "bold on panel" if ground == "panel" else f"background bold on {ground}"


def span_width(spans: Sequence[Span]) -> int:
    return sum(cell_len(_measurable(text)) for text, _ink in spans)


@lru_cache(4096)
def _cells(text: str) -> tuple[str, ...]:
    cells: list[str] = []
    text = _measurable(text)
    for start, end, width in split_graphemes(text)[0]:
        if width:
            cells += [text[start:end]] + [_SECOND_HALF] * (width - 1)
    return tuple(cells)


@cache
def _split(ink: str) -> tuple[str, str]:
    pen, _on, ground = f" {ink}".partition(" on ")
    return pen.strip(), ground


class Canvas:
    """A grid of cells to draw on.

    Whatever falls outside it is cut off, and what is drawn later lies on top.
    """

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._glyphs = [[" "] * width for _ in range(height)]
        self._pens = [[""] * width for _ in range(height)]
        self._grounds = [["background"] * width for _ in range(height)]
        self._spots: list[tuple[Region, Click, Click | None]] = []

    def text(
        self,
        x: int,
        y: int,
        text: str,
        ink: str = "",
        width: int | None = None,
        align: Align = "left",
    ) -> int:
        """Write a line, shortened to `width` and aligned in it. Gives the column after its end."""
        if width is not None:
            return self.spans(x, y, [(text, ink)], width, align)
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self._glyphs[y]
            # A wide character that loses one half, to this text or to the edge, loses both.
            if row[start] == _SECOND_HALF:
                row[start - 1] = " "
            if end < self.width and row[end] == _SECOND_HALF:
                row[end] = " "
            row[start:end] = cells[start - x : end - x]
            if row[start] == _SECOND_HALF:
                row[start] = " "
            if end - x < len(cells) and cells[end - x] == _SECOND_HALF:
                row[end - 1] = " "
            pen, ground = _split(ink)
            self._pens[y][start:end] = [pen] * (end - start)
            if ground:
                self._grounds[y][start:end] = [ground] * (end - start)
        return x + len(cells)

    def spans(
        self, x: int, y: int, spans: Sequence[Span], width: int | None = None, align: Align = "left"
    ) -> int:
        """Like `text`, for a line of several inks."""
        end = self.width if width is None else x + width
        if align != "left":
            x += max(end - x - span_width(spans), 0) // (2 if align == "center" else 1)
        for text, ink in spans:
            shown = shorten(text, end - x)
            x = self.text(x, y, shown, ink)
            if shown != _measurable(text):
                break
        return x

    def paragraph(self, region: Region, text: str, ink: str = "", align: Align = "left") -> int:
        """Wrap a text into a region. Gives the number of rows that it took."""
        lines = wrap(text, region.width, region.height)
        for y, line in enumerate(lines, region.y):
            self.text(region.x, y, line, ink, region.width, align)
        return len(lines)

    def fill(self, region: Region, ground: str = "background") -> None:
        for y in region.line_range:
            self.text(region.x, y, " " * region.width, f"on {ground}")

    def box(
        self,
        region: Region,
        ink: str = "faint",
        border: Border = "round",
        title: Sequence[Span] = (),
        corner: Sequence[Span] = (),
        ground: str = "background",
    ) -> Region:
        """A blank card or panel, with `title` and `corner` in its top edge. Gives its inside."""
        x, y, width, height = region
        top_left, level, top_right, upright, low_left, low_right = tuple(_BORDERS[border])
        inside = region.shrink((1, 1, 1, 1))
        edge = f"{ink} on {ground}"
        self.text(x, y, top_left + level * inside.width + top_right, edge)
        for row in inside.line_range:
            self.text(x, row, upright + " " * inside.width + upright, edge)
            # Blanks that took the edge's ink would be sent again whenever it changes.
            self.text(inside.x, row, " " * inside.width)
        self.text(x, y + height - 1, low_left + level * inside.width + low_right, edge)
        end = x + width - 2
        if corner:
            end -= span_width(corner) + 2
            self.spans(end, y, [(" ", ""), *corner, (" ", "")])
        if title:
            self.text(self.spans(x + 1, y, [(" ", ""), *title], end - x - 1), y, " ")
        return inside

    def picture(self, region: Region, lines: Sequence[str], ink: str = "") -> None:
        """Text art, in the middle of a region."""
        lines = lines[: max(region.height, 0)]
        x = region.x + max(region.width - max(map(cell_len, lines), default=0), 0) // 2
        for y, line in enumerate(lines, region.y + (region.height - len(lines)) // 2):
            self.text(x, y, line[: region.width], ink)

    def spot(self, region: Region, click: Click, right_click: Click | None = None) -> None:
        """Make a region answer the mouse."""
        self._spots.append((region, click, right_click))

    def action_at(self, x: int, y: int, right: bool = False) -> Click | None:
        for region, click, right_click in reversed(self._spots):
            if region.contains(x, y):
                return right_click if right else click
        return None

    def runs(self, y: int) -> Iterator[tuple[str, str, str]]:
        """A row as (text, pen, ground). Blanks join their neighbours, to save escape codes."""
        text, pen, ground = "", "", ""
        for glyph, its_pen, its_ground in self._row(y):
            unseen = glyph == " " and not _lined(pen) and not _lined(its_pen)
            if its_ground == ground and (its_pen == pen or unseen):
                text += glyph
                continue
            if text:
                yield text, pen, ground
            text, pen, ground = glyph, its_pen, its_ground
        yield text, pen, ground

    def changes(self, old: "Canvas") -> Iterator[Region]:
        """The stretches of each row that differ from a canvas of the same size."""
        for y in range(self.height):
            if (
                self._glyphs[y] == old._glyphs[y]
                and self._pens[y] == old._pens[y]
                and self._grounds[y] == old._grounds[y]
            ):
                continue
            start = end = -1
            for x, (new, was) in enumerate(zip(self._row(y), old._row(y), strict=True)):
                if new != was or (x == end and new[0] == _SECOND_HALF):
                    # Moving the cursor costs more than writing a few cells again.
                    if start >= 0 and x - end > 6:
                        yield Region(start, y, end - start, 1)
                        start = -1
                    start, end = x if start < 0 else start, x + 1
            yield Region(start, y, end - start, 1)

    def _row(self, y: int) -> Iterator[tuple[str, str, str]]:
        return zip(self._glyphs[y], self._pens[y], self._grounds[y], strict=True)


@cache
def _lined(pen: str) -> bool:
    return "underline" in pen or "strike" in pen
