"""A widget that is painted whole at each change, and sends the terminal only what differs."""

from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.themes import PALETTES, ink_style

_RIGHT_BUTTON = 3


class CanvasWidget(Widget):
    """A widget that a subclass paints on a `Canvas`. It passes clicks to the canvas's spots."""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        old, (width, height) = self.canvas, self.size
        if not (width and height):
            return
        self._paint_anew()
        if (old.width, old.height) != (width, height):
            self.refresh()
        elif changes := list(self.canvas.changes(old)):
            self.refresh(*changes)

    def _paint_anew(self) -> None:
        self.canvas = Canvas(*self.size)
        self.paint(self.canvas)

    def render_lines(self, crop: Region) -> list[Strip]:
        # A widget hears of its size only after its first frame, which would be blank.
        if self.size and not self.canvas.height:
            self._paint_anew()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width, self.rich_style)
        palette = PALETTES[self.app.theme]
        runs = [Segment(text, ink_style(palette, *ink)) for text, *ink in self.canvas.runs(y)]
        return Strip(runs, self.canvas.width)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if action := self.canvas.action_at(event.x, event.y, event.button == _RIGHT_BUTTON):
            action()
            self.clicked()

    def clicked(self) -> None:
        self.redraw()


class PaintedRows(CanvasWidget):
    """A widget of a few rows, painted by a function of its screen's."""

    def __init__(self, paint: Callable[[Canvas], None], rows: int) -> None:
        super().__init__()
        self._paint, self.styles.height = paint, rows

    def paint(self, canvas: Canvas) -> None:
        self._paint(canvas)
