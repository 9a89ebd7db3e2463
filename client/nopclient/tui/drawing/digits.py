"""Numbers three rows tall, for a score that can be read from across the room."""

from nopclient.tui.drawing.canvas import Canvas

DIGIT_ROWS = 3
_DIGITS = (
    "█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█",
    "█ █  █  █▀▀  ▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀",
)
_STEP = 4


def number_width(number: int) -> int:
    return _STEP * len(str(number)) - 1


def paint_number(canvas: Canvas, x: int, y: int, number: int, ink: str) -> int:
    """Gives the column after its end. In ASCII it is hard to read: write it small as well."""
    for digit in map(int, str(number)):
        for row, strokes in enumerate(_DIGITS, y):
            canvas.text(x, row, strokes[_STEP * digit :][: _STEP - 1], ink)
        x += _STEP
    return x - 1
