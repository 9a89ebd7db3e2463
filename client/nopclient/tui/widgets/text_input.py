"""Typed text: a line that holds nothing a terminal would act on, and the chat's own."""

import unicodedata
from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from nopclient.i18n import _
from nopclient.tui.drawing.keybar import KeyBar
from nopcore.protocol.limits import CHAT_CHARS
from nopcore.text import clean

_EDITS = {edit.key: edit.action for edit in Binding.make_bindings(Input.BINDINGS)}


class TextInput(Input):
    """A line to type in, which holds nothing that a terminal would act on."""

    async def on_key(self, event: events.Key) -> None:
        # A binding goes round by the app, so letters that arrive in one burst would overtake it.
        if event.key in _EDITS:
            event.stop()
            await self.run_action(_EDITS[event.key])

    def on_mount(self) -> None:
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        # A paste can hold escape codes, which would go to the terminal as they are.
        safe = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        room = (self.max_length or len(safe)) - (len(self.value) - abs(end - start))
        super().replace(safe[:room] if self.max_length else safe, start, end)


class ChatInput(TextInput):
    """The line in which chat is typed.

    While it is open, it takes the key bar's place and every key.
    """

    def __init__(self, bar: KeyBar, say: Callable[[str], object]) -> None:
        super().__init__(max_length=CHAT_CHARS, compact=True, select_on_focus=False)
        self._bar, self._say = bar, say
        self.display = False

    def open(self) -> None:
        self.placeholder = _("Say something. Enter sends it, Esc closes.")
        self.display, self._bar.display = True, False
        self.screen.set_focus(self)

    def close(self) -> None:
        if self.display:
            self.screen.set_focus(None)
            self.display, self._bar.display = False, True

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.clear()
        self.close()
        if text := clean(event.value):
            self._say(text)
