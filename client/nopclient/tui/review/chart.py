"""Each player's chance to win through a match, as a band of bars in their colour."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from nopclient.model.review.verdict import MARKS, TONES
from nopclient.model.table.timeline import Timeline
from nopclient.tui.drawing.bars import EIGHTHS, bar_rows
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.prompts import INKS
from nopclient.tui.replay.chart import column_of, step_at
from nopcore.review.result import Decision


def paint_band(
    canvas: Canvas, region: Region, timeline: Timeline, chances: Sequence[float], ink: str
) -> None:
    """From 0 at the foot to 1 at the top. The least chance still draws a floor."""
    shares = [chances[step_at(timeline, at, region.width)] for at in range(region.width)]
    for y, bars in enumerate(_bars(shares, region.height), region.y):
        canvas.text(region.x, y, bars, ink)


def paint_cursor(
    canvas: Canvas, region: Region, timeline: Timeline, step: int, share: float
) -> None:
    """A line down a band, which lights up the bar that it meets."""
    x = region.x + column_of(timeline, step, region.width)
    for y, bar in enumerate(_bars([share], region.height), region.y):
        canvas.text(x, y, bar.strip() or "┊", "accent")


def _bars(shares: Sequence[float], rows: int) -> list[str]:
    return bar_rows([max(round(share * EIGHTHS * rows), 1) for share in shares], rows)


def paint_marks(
    canvas: Canvas,
    line: Region,
    timeline: Timeline,
    mistakes: Sequence[Decision],
    selected: int | None,
    choose: Callable[[int], object],
) -> None:
    """An axis with a mark under each mistake. Where two meet, the selected or the worse shows."""
    canvas.text(line.x, line.y, "─" * line.width, "faint")
    taken: set[int] = set()
    for decision in sorted(mistakes, key=lambda one: (one.seq != selected, -one.loss)):
        mark = MARKS[decision.grade]
        x = min(line.x + column_of(timeline, decision.seq, line.width), line.right - len(mark))
        if taken.isdisjoint(range(x - 1, x + len(mark) + 1)):
            taken.update(range(x, x + len(mark)))
            usual = INKS[TONES[decision.grade]]
            ink = "background bold on accent" if decision.seq == selected else usual
            canvas.text(x, line.y, mark, ink)
            canvas.spot(Region(x, line.y, len(mark), 1), partial(choose, decision.seq))
