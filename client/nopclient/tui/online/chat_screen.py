"""What the lobby, the waiting room and the result have in common."""

import os
import shlex
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from nopclient.i18n import _
from nopclient.model.chat import speaker
from nopclient.model.visit import ScreenModel
from nopclient.tui.app import NopApp
from nopclient.tui.drawing.canvas import Canvas, Span, span_width, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.online.chat_line import ChatLine
from nopclient.tui.widgets.canvas_screen import CanvasScreen
from nopclient.tui.widgets.more import MORE_KEYS, OfferBar
from nopcore.protocol.replies import Chat
from nopcore.text import clean

Model = TypeVar("Model", bound=ScreenModel)


class ChatScreen(CanvasScreen[None], Generic[Model]):
    """A screen with a header, a chat, and a banner for a lost connection."""

    app: NopApp

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model, self.state = model, model.state
        self._line = ChatLine(self.bar, self.state.chat)
        self._offers = OfferBar(self.state)

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._line, self._offers)

    def redraw(self) -> None:
        self._offers.redraw()
        super().redraw()

    def paint_header(self, canvas: Canvas, title: str, about: str, right: Sequence[Span]) -> None:
        width, banner = canvas.width, self.state.banner
        canvas.fill(Region(0, 0, width, 1), "red" if banner else "panel")
        if banner:
            canvas.text(0, 0, banner, "background bold", width, "center")
            return
        room = min(span_width(right), width // 2)
        canvas.spans(1, 0, [(title, "accent bold"), (f" · {about}", "bold")], width - room - 4)
        canvas.spans(width - room - 1, 0, right, room)

    def paint_button(self, canvas: Canvas, region: Region, key: Key, ink: str) -> None:
        """A framed key, with its label in the middle."""
        inside = canvas.box(region, ink)
        label = [(key.cap, "accent bold"), (f" {key.label}", "bold")]
        canvas.spans(inside.x, inside.y, label, inside.width, "center")
        canvas.spot(region, partial(self.press, key.key))

    def seat_of(self, name: str) -> int | None:
        return self.state.seat_of(name)

    def _ink_of(self, name: str) -> str:
        """In the lobby nobody has a seat, and only one's own name is set apart."""
        if (seat := self.seat_of(name)) is not None or self.state.table:
            return seat_ink(seat)
        return "accent" if name == self.state.me else "cyan"

    def paint_chat(self, canvas: Canvas, region: Region) -> None:
        inside = canvas.box(region, title=[(_("Chat"), "muted")]).shrink((0, 1, 0, 1))
        rows: list[list[Span]] = []
        for line in self.state.chat.lines()[-inside.height :]:
            rows += _wrapped(line, inside.width, f"{self._ink_of(line.name)} bold")
        hint: list[Span] = [(_("Press c to say something."), "faint italic")]
        for y, spans in zip(inside.line_range, rows[-inside.height :] or [hint], strict=False):
            canvas.spans(inside.x, y, spans, inside.width)
        canvas.spot(region, partial(self.press, "c"))

    def paint_guest_code(self, canvas: Canvas) -> int:
        """Along the foot, for an SSH guest with no key. Gives the first row that it took."""
        code = clean(os.environ.get("NOP_GUEST_CODE", ""))
        if not (self.app.guest and code):
            return canvas.height
        top = canvas.height - 2
        text = _("Keep the code {code}. If you are cut off, this brings your seat back:", code=code)
        canvas.text(1, top, text, "yellow", canvas.width - 2)
        login = shlex.quote(f"{self.state.me}+{code}")
        command = clean(os.environ.get("NOP_GUEST_RETURN", "")) or f"ssh -p PORT {login}@HOST"
        canvas.text(3, top + 1, command, "bold", canvas.width - 4)
        return top

    def handle(self, key: str) -> None:
        if key == "c" and not self.state.solo:
            self._line.show(True)
        elif key == "m" and not self.state.solo:
            self.state.open_mute()
        elif key in MORE_KEYS:
            self.state.more.open()

    async def take(self, event: events.Key | events.Paste) -> bool:
        return await self._line.take(event)

    def press(self, key: str) -> None:
        self._line.show(False)
        super().press(key)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is self.surface:
            self._line.show(False)


def _wrapped(line: Chat, width: int, ink: str) -> list[list[Span]]:
    """The text hangs beside the name, so that no message can pass for another player's."""
    if not line.name:
        return [[(row, "yellow italic")] for row in wrap(line.text, width)]
    name = f"{speaker(line)}: "
    indent = cell_len(name)
    if width - indent < 20 and (line.to or line.earlier):
        return [[(name, ink)], *([(f"  {row}", "")] for row in wrap(line.text, width - 2))]
    return [
        [(" " * indent if number else name, ink), (row, "")]
        for number, row in enumerate(wrap(line.text, max(width - indent, 10)))
    ]
