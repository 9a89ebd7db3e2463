"""A claim, a block, a fall or a win, held up for a moment."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.tui.drawing.canvas import Canvas, wrap

FRAME_SECONDS = 0.2
_SPARKS = "·+*+"


@dataclass(frozen=True)
class Moment:
    """A brief banner over the table, for a claim, a block, a fall or a win.

    `colour` is one of the palette. `art` is shown where there is room for it.
    """

    title: str
    line: str
    colour: str = "accent"
    art: Sequence[str] = ()
    frames: int = 8

    def paint(self, canvas: Canvas, stage: Region, frame: int) -> None:
        width = min(stage.width, max(cell_len(self.title) + 16, cell_len(self.line) + 4))
        lines = wrap(self.line, width - 4, max(stage.height - 3, 1))
        art = self.art if len(self.art) + len(lines) + 3 <= stage.height else ()
        height = len(art) + len(lines) + 3
        x, y = stage.x + (stage.width - width) // 2, stage.y + max(stage.height - height, 0) // 2
        inside = canvas.box(Region(x, y, width, height), self.colour, "heavy", ground="surface")
        canvas.picture(Region(inside.x, inside.y, inside.width, len(art)), art, self.colour)
        sparks = " ".join(_SPARKS[(frame + step) % len(_SPARKS)] for step in range(2))
        title = [
            (f"{sparks} ", self.colour),
            (f" {self.title} ", f"background bold on {self.colour}"),
            (f" {sparks[::-1]}", self.colour),
        ]
        canvas.spans(inside.x, inside.y + len(art), title, inside.width, "center")
        for row, line in enumerate(lines, inside.y + len(art) + 1):
            canvas.text(inside.x, row, line, "", inside.width, "center")
