"""A framed screen over another screen. Escape, or a click beside it, only cancels."""

from collections.abc import Sequence

from textual import events
from textual.geometry import Region

from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.canvas_screen import CanvasScreen, T


class Popup(CanvasScreen[T | None]):
    """A framed screen over another. A subclass writes `heading`, `rows_needed` and `fill`."""

    columns = 64

    def heading(self) -> str:
        raise NotImplementedError

    def rows_needed(self) -> int:
        raise NotImplementedError

    def fill(self, canvas: Canvas, inside: Region) -> None:
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        whole = Region(0, 0, canvas.width, canvas.height)
        title = [(self.heading(), "accent bold")]
        inside = canvas.box(whole, "accent", title=title, ground="surface")
        self.fill(canvas, inside.shrink((1, 1, 0, 1)))

    def keys(self) -> Sequence[Key]:
        return [Key("escape", "Esc", _("Close"))]

    def handle(self, key: str) -> None:
        if key in ("escape", "q"):
            self.close()

    def close(self, answer: T | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    def on_mount(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.surface.styles.width = self.columns
        self.surface.styles.height = self.rows_needed() + 3
        super().redraw()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and event.chain == 1:
            self.press("escape")
