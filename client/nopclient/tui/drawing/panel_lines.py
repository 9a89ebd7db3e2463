"""A panel's grids and trends as lines of text."""

from rich.cells import cell_len

from nopclient.model.panel import Grid, Trend
from nopclient.tui.drawing.bars import EIGHTHS, bar_rows
from nopclient.tui.drawing.canvas import Span, shorten
from nopclient.tui.drawing.prompts import INKS

_GAP = "  "
_TREND_ROWS, _WIDEST_BAR = 4, 4


def grid_lines(grid: Grid, width: int) -> list[list[Span]]:
    """The heads, and then each row. If room is short, the widest text gives way."""
    table = [[column.title for column in grid.columns], *(row.cells for row in grid.rows)]
    widths = [max(map(cell_len, cells)) for cells in zip(*table, strict=True)]
    texts = [at for at, column in enumerate(grid.columns) if not column.numbers]
    for _cell in range(sum(widths) + len(_GAP) * (len(widths) - 1) - width if texts else 0):
        widths[max(texts, key=widths.__getitem__)] -= 1

    def cell(text: str, at: int) -> str:
        text = shorten(text, widths[at])
        padding = " " * (widths[at] - cell_len(text))
        return text + padding if at in texts else padding + text

    inks = ["muted", *(INKS[row.tone] for row in grid.rows)]
    return [
        [(_GAP.join(cell(text, at) for at, text in enumerate(cells)), ink)]
        for cells, ink in zip(table, inks, strict=True)
    ]


def trend_lines(trend: Trend, width: int) -> list[list[Span]]:
    """Its sentence, and bars from the lowest value to the highest."""
    low, high = min(trend.values), max(trend.values)
    labels = [trend.number(high), *[""] * (_TREND_ROWS - 2), trend.number(low)]
    margin, count = max(map(len, labels)), len(trend.values)
    columns = min(width - margin - 2, count * _WIDEST_BAR)
    # The last column is always the last value.
    values = [trend.values[((at + 1) * count - 1) // columns] for at in range(columns)]
    shares = [(value - low) / (high - low) if high > low else 0.5 for value in values]
    heights = [1 + round(share * (_TREND_ROWS * EIGHTHS - 1)) for share in shares]
    lines: list[list[Span]] = [[(trend.in_words(), "bold")]]
    for label, bars in zip(labels, bar_rows(heights, _TREND_ROWS), strict=True):
        lines.append([(f"{label:>{margin}} {'┤' if label else '│'}", "faint"), (bars, "cyan")])
    return lines
