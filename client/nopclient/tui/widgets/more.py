"""The key of the More menu, and the bar that shows an offer over the top of a screen."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.i18n import _, word_error
from nopclient.model.state import VisitState
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key
from nopcore.errors import NopError

MORE_KEYS = ("plus", "equals_sign")
"""The second is the first without Shift, on many keyboards."""


def more_key(state: VisitState) -> list[Key]:
    return [Key("plus", "+", _("More"))] if state.more.offered else []


class OfferBar(CanvasWidget):
    """The first offer that stands. The mouse answers it there; the keys, in the More menu."""

    def __init__(self, state: VisitState, rings: bool = True) -> None:
        super().__init__()
        self._state, self._rings, self.display = state, rings, False
        self._rung_for = ""

    def take(self, key: str) -> bool:
        """For a screen with no More key of its own. False if the key is not the bar's."""
        if taken := self.display and key in MORE_KEYS:
            self._state.more.open()
        return taken

    def redraw(self) -> None:
        self.display = bool(self._state.more.offers()) and not self._state.banner
        urgent = next((offer.id for offer in self._state.more.offers() if offer.urgent), "")
        if self._rings and urgent not in ("", self._rung_for):
            self.app.bell()
        self._rung_for = urgent
        super().redraw()

    def paint(self, canvas: Canvas) -> None:
        if not (offers := self._state.more.offers()):
            return
        offer, whole = offers[0], Region(0, 0, canvas.width, 1)
        canvas.fill(whole, "cyan")
        canvas.spot(whole, self._state.more.open)
        answers = [(one.label, partial(self._answer, one.id)) for one in offer.buttons()]
        buttons: list[tuple[str, Callable[[], object]]] = []
        if answers or len(offers) > 1:
            buttons = [(f"+ {_('Answer') if answers else _('More')}", self._state.more.open)]
        needed = sum(cell_len(label) + 3 for label, _run in (*answers, *buttons))
        if cell_len(offer.text) + needed + 2 <= canvas.width:
            buttons = [*answers, *buttons]
        right = canvas.width
        for label, run in reversed(buttons):
            right -= cell_len(label) + 3
            canvas.text(right, 0, f" {label} ", "text bold on surface")
            canvas.spot(Region(right, 0, cell_len(label) + 2, 1), run)
        canvas.text(1, 0, offer.text, "background bold", right - 2)

    def _answer(self, button_id: str) -> None:
        try:
            self._state.more.choose(button_id)
        except NopError as error:
            self._state.front.tell(word_error(error))
        self._state.front.redraw()
