"""The players of a result, each with their score and what they have to show for it."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.screens.result import Placing
from nopclient.tui.drawing.canvas import Canvas, Span, shorten, span_width
from nopclient.tui.drawing.digits import paint_number
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.games import deed_picture
from nopclient.tui.widgets.menu import column

_INDENT, _FIGURE, _PICTURE = 2, 8, 12
"""Columns: for the winner's star, for a large score, and the least for a picture."""


class Placings:
    """The placings in `width` columns: with pictures if `rows` allow, else in words.

    However few the `rows`, each player has two.
    """

    def __init__(self, view: MatchView, placings: Sequence[Placing], width: int, rows: int) -> None:
        self._view, self._placings, self._width = view, placings, width
        deeds = [deed for one in placings for deed in one.deeds]
        self._art = max([3, *(len(deed_picture(view, deed)[0]) for deed in deeds)])
        self._step = max([_PICTURE, *(cell_len(deed.name) + 3 for deed in deeds)])
        widest = _INDENT + _FIGURE + self._step * max(len(one.deeds) for one in placings)
        self._pictured = widest <= width and (self._art + 3) * len(placings) - 1 <= rows
        most = max(rows // len(placings) - 1, 1)
        self._words = [self._in_words(one, most) for one in placings]

    @property
    def height(self) -> int:
        if self._pictured:
            return (self._art + 3) * len(self._placings) - 1
        return sum(1 + len(rows) for rows in self._words)

    def paint(self, canvas: Canvas, x: int, y: int) -> None:
        for one, words in zip(self._placings, self._words, strict=True):
            canvas.spans(x, y, self._heading(one), self._width)
            if self._pictured:
                self._paint_pictures(canvas, x + _INDENT, y + 1, one)
                y += self._art + 3
                continue
            for row, spans in enumerate(words, y + 1):
                canvas.spans(x + _INDENT, row, spans, self._width - _INDENT)
            y += 1 + len(words)

    def _heading(self, one: Placing) -> list[Span]:
        rating: list[Span] = []
        if one.rating is not None:
            before, after = one.rating
            rating = [
                (column(_("Rating {rating}", rating=one.new_rating), 14), "muted"),
                (column(f"{after - before:+}", 6), "green" if after >= before else "red"),
            ]
        longest = min(max(cell_len(other.name) for other in self._placings), self._width // 3)
        return [
            ("★ " if one.seat in self._view.winners else "  ", "accent"),
            (column(one.name, longest + 1), f"{seat_ink(one.seat)} bold"),
            (f"{one.score:>3}   ", "bold"),
            *rating,
            (one.news.text, "green bold" if one.news.tone == "good" else "muted"),
        ]

    def _paint_pictures(self, canvas: Canvas, x: int, y: int, one: Placing) -> None:
        paint_number(canvas, x, y, one.score, f"{seat_ink(one.seat)} bold")
        for place, deed in enumerate(one.deeds):
            left = x + _FIGURE + place * self._step
            canvas.picture(Region(left, y, self._step, self._art), *deed_picture(self._view, deed))
            name, ink = (deed.name, "") if deed.counts else (f"× {deed.name}", "muted")
            canvas.text(left, y + self._art, name, ink, self._step, "center")

    def _in_words(self, one: Placing, most: int) -> list[list[Span]]:
        """Those that count come first. What does not fit in `most` rows is counted: "+2"."""
        text, room = game_text(self._view.game.name), self._width - _INDENT - len(" +10")
        deeds = sorted(one.deeds, key=lambda deed: not deed.counts)
        rows: list[list[Span]] = [[]]
        for number, deed in enumerate(deeds):
            first = not number or deed.counts != deeds[number - 1].counts
            last = number + 1 == len(deeds) or deed.counts != deeds[number + 1].counts
            spans = [(f"{text.deeds_heading(deed.counts)}: ", "muted")] * first
            name = shorten(deed.name, room // 2) + ("" if last else ",")
            spans.append((name, "" if deed.counts else "muted"))
            gap = (" " * (3 if first else 1) * bool(number), "")
            if span_width([*rows[-1], gap, *spans]) <= room:
                rows[-1] += [gap, *spans]
            elif len(rows) < most:
                rows.append(spans)
            else:
                rows[-1].append((f" +{len(deeds) - number}", "muted"))
                break
        return rows
