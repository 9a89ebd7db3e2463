"""The screen at the bottom of every window: the title, and what the app is busy with."""

from collections.abc import Callable, Sequence

from textual.geometry import Region

from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.canvas_screen import CanvasScreen

LOGO_ROWS = 9
_CARDS = (
    ("blue", "■", ("██  █", "█ █ █", "█  ██")),
    ("green", "▲", ("▄▀▀▀▄", "█   █", "▀▄▄▄▀")),
    ("magenta", "●", ("█▀▀▀▄", "█▄▄▄▀", "█    ")),
)
_CARD_COLUMNS, _CARD_ROWS = 13, 7
_HELD_SECONDS = 0.15


class TitleScreen(CanvasScreen[None]):
    """The logo, over a line that says what is being waited for."""

    def __init__(self, stop: Callable[[], object]) -> None:
        super().__init__()
        self.status = ""
        self._stop = stop
        self._held_back = False

    def hold_back(self) -> None:
        """Draw nothing for a moment. Most often another screen has come by then."""
        self._held_back = True
        self.call_later(self.set_timer, _HELD_SECONDS, self._show)

    def _show(self) -> None:
        if self._held_back:
            self._held_back = False
            self.refresh(layout=True)

    @property
    def is_current(self) -> bool:
        """Textual draws only a current screen, so one that is held back says that it is not."""
        return not self._held_back and super().is_current

    def paint(self, canvas: Canvas) -> None:
        # The logo's edges would stick out from behind a dialog.
        if not self.is_active:
            return
        below = paint_logo(canvas, max(canvas.height - LOGO_ROWS - 4, 0) // 2)
        canvas.text(0, below + 1, self.status, "accent", canvas.width, "center")

    def keys(self) -> Sequence[Key]:
        return [Key("q", "q", _("Quit"))] if self.is_active else []

    def on_screen_suspend(self) -> None:
        self._show()
        self.redraw()

    def handle(self, key: str) -> None:
        if key == "q":
            self._stop()


def paint_logo(canvas: Canvas, top: int) -> int:
    """Three cards, held in a fan. Gives the first row below them."""
    left = (canvas.width - len(_CARDS) * _CARD_COLUMNS) // 2
    for place, (colour, pip, letter) in enumerate(_CARDS):
        card = Region(left + place * _CARD_COLUMNS, top + (place != 1), _CARD_COLUMNS, _CARD_ROWS)
        inside = canvas.box(card, colour, ground="surface")
        canvas.picture(inside, letter, f"{colour} bold")
        canvas.text(inside.x + 1, inside.y, pip, colour)
        canvas.text(inside.right - 2, inside.bottom - 1, pip, colour)
    tagline = _("A card table for the terminal")
    canvas.text(0, top + LOGO_ROWS - 1, tagline, "muted italic", canvas.width, "center")
    return top + LOGO_ROWS
