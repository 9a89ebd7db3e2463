"""The scores of a match over time: as stepped lines, or as one small strip for each seat."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.model.table.timeline import Timeline
from nopclient.tui.drawing.bars import EIGHTHS, bar_rows
from nopclient.tui.drawing.canvas import Canvas, Span
from nopclient.tui.drawing.themes import seat_ink

_WAYS = ("lr", "du", "lu", "dr", "dl", "ru", "lru", "dlr", "dlu", "dru", "dlru")
_JOINTS = dict(zip(_WAYS, "─│╯╭╮╰┴┬┤├┼", strict=True))
"""By the ways out of a cell: down, left, right and up."""
_DOUBLED = {"─": "═", "│": "║", "┴": "╧", "┬": "╤"}


def step_at(timeline: Timeline, column: int, columns: int) -> int:
    return round(timeline.last * column / max(columns - 1, 1))


def column_of(timeline: Timeline, step: int, columns: int) -> int:
    return round((columns - 1) * step / max(timeline.last, 1))


def make_seekable(
    canvas: Canvas, region: Region, timeline: Timeline, seek: Callable[[int], object]
) -> None:
    """A click in the region calls `seek` with the step that its column stands for."""
    for column in range(region.width):
        spot = Region(region.x + column, region.y, 1, region.height)
        canvas.spot(spot, partial(seek, step_at(timeline, column, region.width)))


def paint_chart(
    canvas: Canvas,
    region: Region,
    timeline: Timeline,
    step: int | None = None,
    seek: Callable[[int], object] | None = None,
) -> None:
    """Each line ends at its player's score and name, so colour is not needed to tell them apart."""
    top, final = timeline.top_score, timeline.scores[-1]
    label = min(max(map(cell_len, timeline.names)), max(region.width // 3, 12)) + 4
    plot = region.shrink((0, label, 0, 3))
    if plot.width < 2 or plot.height < 2:
        return

    def row(score: int) -> int:
        return plot.bottom - 1 - round(score * (plot.height - 1) / top)

    for y in plot.line_range:
        canvas.text(plot.x - 1, y, "│", "faint")
    for score in (top // 2, 0, top):
        canvas.text(region.x, row(score), f"{score:>2}┤", "faint")
    if step is not None:
        for y in plot.line_range:
            canvas.text(plot.x + column_of(timeline, step, plot.width), y, "┊", "accent")
    steps = [step_at(timeline, column, plot.width) for column in range(plot.width)]
    ranked = sorted(range(len(final)), key=final.__getitem__)
    lines = [[row(timeline.scores[at][seat]) for at in steps] for seat in range(len(final))]
    _paint_lines(canvas, plot.x, lines)
    y = plot.y - 1
    for below, seat in reversed(list(enumerate(ranked))):
        y = max(y + 1, min(row(final[seat]), plot.bottom - 1 - below))
        if y < plot.bottom:
            spans = [(f"{final[seat]:>2} ", "bold"), (timeline.names[seat], seat_ink(seat))]
            canvas.spans(plot.right + 1, y, spans, label - 1)
    if seek is not None:
        make_seekable(canvas, plot, timeline, seek)


def _paint_lines(canvas: Canvas, left: int, lines: Sequence[Sequence[int]]) -> None:
    """`lines` has each seat's rows. Those that meet are joined, and a tie is drawn double.

    The seats that share a stretch take turns to colour it.
    """
    ways: dict[tuple[int, int], set[str]] = defaultdict(set)
    seats: dict[tuple[int, int], list[int]] = defaultdict(list)
    for seat, rows in enumerate(lines):
        for x, (was, now) in enumerate(pairwise([rows[0], *rows]), left):
            high, low = sorted((was, now))
            for y in range(high, low + 1):
                reaches = {"d": y < low, "l": y == was, "r": y == now, "u": y > high}
                ways[x, y] |= {way for way, reached in reaches.items() if reached}
                seats[x, y].append(seat)
    for (x, y), here in seats.items():
        glyph = _JOINTS["".join(sorted(ways[x, y]))]
        glyph = _DOUBLED.get(glyph, glyph) if len(here) > 1 else glyph
        canvas.text(x, y, glyph, seat_ink(here[(x + y) % len(here)]))


def paint_strips(canvas: Canvas, region: Region, timeline: Timeline, step: int) -> None:
    """A row of bars for each seat's score. What lies after `step` is faint."""
    top = timeline.top_score
    across = -(-len(timeline.names) // region.height)
    width = region.width // across
    label = min(max(map(cell_len, timeline.names)), width // 3)
    columns = width - label - 5
    for seat, name in enumerate(timeline.names):
        x, y = region.x + seat // region.height * width, region.y + seat % region.height
        canvas.text(x, y, name, seat_ink(seat), label)
        spans: list[Span] = [(f"{timeline.scores[step][seat]:>3} ", "bold")]
        for at in (step_at(timeline, column, columns) for column in range(columns)):
            (bar,) = bar_rows([1 + round(timeline.scores[at][seat] * (EIGHTHS - 1) / top)], 1)
            spans.append((bar, seat_ink(seat) if at <= step else "faint"))
        canvas.spans(x + label, y, spans)
