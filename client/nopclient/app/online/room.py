"""What the lobby, the waiting room and the result have in common."""

import os
import shlex
from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Input

from nopclient.app.drawing.canvas import Canvas, Span
from nopclient.app.online.muting import Muting
from nopclient.app.online.stay import Stay
from nopclient.app.sheets.question import Line
from nopclient.app.sheets.sheet import Sheet, paint_header
from nopclient.app.window import Window
from nopclient.i18n import _
from nopcore.protocol.limits import CHAT_CHARS
from nopcore.text import clean


class Room(Sheet[None]):
    """A screen with a header, a chat, and a banner for a lost connection."""

    app: Window

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self.stay = stay
        self._line = Line(max_length=CHAT_CHARS, compact=True, select_on_focus=False, id="chat")
        self._line.display = False

    def company(self) -> Sequence[str]:
        """The people who could be muted."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (*super().compose(), self._line)

    def paint_header(self, canvas: Canvas, title: str, about: str, right: Sequence[Span]) -> None:
        paint_header(canvas, [(title, "accent bold"), (f" · {about}", "bold")], right)
        if self.stay.banner:
            canvas.fill(Region(0, 0, canvas.width, 1), "red")
            canvas.text(0, 0, self.stay.banner, "background bold", canvas.width, "center")

    def paint_chat(self, canvas: Canvas, region: Region) -> None:
        inside = canvas.box(region, title=[(_("Chat"), "muted")]).shrink((0, 1, 0, 1))
        self.stay.chat.paint(canvas, inside, self.stay.table is not None, self.stay.me)
        canvas.spot(region, partial(self.press, "c"))

    def paint_guest_code(self, canvas: Canvas) -> int:
        """Along the foot, for an SSH guest with no key. Gives the first row that it took."""
        code = clean(os.environ.get("NOP_GUEST_CODE", ""))
        if not (self.app.guest and code):
            return canvas.height
        top = canvas.height - 2
        text = _("Keep the code {code}. If you are cut off, this brings your seat back:", code=code)
        canvas.text(1, top, text, "yellow", canvas.width - 2)
        login = shlex.quote(f"{self.stay.me}+{code}")
        command = clean(os.environ.get("NOP_GUEST_RETURN", "")) or f"ssh -p PORT {login}@HOST"
        canvas.text(3, top + 1, command, "bold", canvas.width - 4)
        return top

    def handle(self, key: str) -> None:
        if key == "c" and not self.stay.solo:
            self._line.placeholder = _("Say something. Enter sends it, Esc closes.")
            self._line.display, self.bar.display = True, False
            self.set_focus(self._line)
        elif key == "m" and not self.stay.solo:
            self.app.push_screen(Muting(self.stay, self.company))

    def press(self, key: str) -> None:
        self._close_chat()
        super().press(key)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.widget is self.surface:
            self._close_chat()

    def _close_chat(self) -> None:
        if self._line.display:
            self.set_focus(None)
            self._line.display, self.bar.display = False, True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self._line.display or action != "press" or parameters == ("escape",)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._line.clear()
        self.press("escape")
        if text := clean(event.value):
            self.stay.say(text)
