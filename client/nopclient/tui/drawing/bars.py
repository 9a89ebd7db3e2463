"""Bar charts, in block characters that fill a cell by eighths."""

from collections.abc import Sequence

_BLOCKS = " ▁▂▃▄▅▆▇█"
EIGHTHS = len(_BLOCKS) - 1


def bar_rows(heights: Sequence[int], rows: int) -> list[str]:
    """A bar a column, from the top row down. Each height is in eighths of a row."""
    floors = (row * EIGHTHS for row in reversed(range(rows)))
    return [
        "".join(_BLOCKS[min(max(height - floor, 0), EIGHTHS)] for height in heights)
        for floor in floors
    ]
