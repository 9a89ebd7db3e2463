"""How a phone gets here: a link, and its QR code."""

from collections.abc import Sequence

from textual.geometry import Region

from nopclient.i18n import _
from nopclient.model.state import VisitState
from nopclient.tui.drawing.canvas import Canvas, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.popup import Popup
from nopcore.qr import qr_lines

_LONGEST_LINK = 700
"""More than any real link, and few enough for a QR code in any script."""
_FRAME_COLUMNS, _FRAME_AND_BAR_ROWS = 4, 3
_LEAST_TEXT_COLUMNS = 24
_INVERTED = str.maketrans(" ▄▀█", "█▀▄ ")


class PhonesPopup(Popup[None]):
    """The QR code of the page, or of this table, with the link in words."""

    def __init__(self, state: VisitState) -> None:
        super().__init__()
        self._link, self._at_table = state.phone_link()[:_LONGEST_LINK], state.table is not None
        self._lines = qr_lines(self._link)
        self._flipped = False
        """With no colours the terminal's own ground shows, which may not be the theme's."""

    def heading(self) -> str:
        return _("Play from a phone")

    def keys(self) -> Sequence[Key]:
        flip = [Key("i", "i", _("Swap dark and light"))] if self._can_flip() else []
        return [*flip, *super().keys()]

    def handle(self, key: str) -> None:
        if key == "i" and self._can_flip():
            self._flipped = not self._flipped
        elif key in ("p", "enter"):
            self.close()
        else:
            super().handle(key)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        wanted = len(self._lines[0]) + 2 + _LEAST_TEXT_COLUMNS + _FRAME_COLUMNS
        self.columns = 78 if self._why_no_code() else max(78, wanted)
        super().redraw()

    def rows_needed(self) -> int:
        if why := self._why_no_code():
            return len(self._wrapped(why)) + len(self._wrapped(self._link)) + 2
        # The code has a margin of its own, so it also takes the blank row at the top.
        return len(self._lines) + len(self._link_beneath()) - 1

    def fill(self, canvas: Canvas, inside: Region) -> None:
        if why := self._why_no_code():
            _paint_texts(canvas, inside, why, self._link)
            return
        inverted = self.app.palette.dark == self._flipped
        top, beneath = inside.y - 1, self._link_beneath()
        for y, line in enumerate(self._lines, top):
            canvas.text(inside.x, y, line.translate(_INVERTED) if inverted else line, "text")
        for y, line in enumerate(beneath, top + len(self._lines)):
            canvas.text(inside.x, y, line, "cyan bold")
        how = (
            _("Point a phone's camera at the code, or open the link. It leads to this table.")
            if self._at_table
            else _("Point a phone's camera at the code, or open the link. It leads to this lobby.")
        )
        beside = inside.shrink((0, 0, len(beneath), len(self._lines[0]) + 2))
        _paint_texts(canvas, beside, how, "" if beneath else self._link)

    def _can_flip(self) -> bool:
        return self.app.no_color and not self._why_no_code()

    def _why_no_code(self) -> str:
        if self.app.ascii_only:
            return _("A QR code cannot be drawn in ASCII. On a phone, open this link:")
        beside = self.app.size.width - _FRAME_COLUMNS - len(self._lines[0]) - 2
        if self._spare_rows() < 0 or beside < _LEAST_TEXT_COLUMNS:
            return _("This window is too small for the QR code. On a phone, open this link:")
        return ""

    def _spare_rows(self) -> int:
        return self.app.size.height - _FRAME_AND_BAR_ROWS - len(self._lines)

    def _link_beneath(self) -> tuple[str, ...]:
        """It is easier to copy from there, if there is room."""
        lines = self._wrapped(self._link)
        return lines if len(lines) <= self._spare_rows() else ()

    def _wrapped(self, text: str) -> tuple[str, ...]:
        return wrap(text, self.columns - _FRAME_COLUMNS)


def _paint_texts(canvas: Canvas, region: Region, sentence: str, link: str) -> None:
    rows = canvas.paragraph(region, sentence)
    canvas.paragraph(region.shrink((rows + 1, 0, 0, 0)), link, "cyan bold")
