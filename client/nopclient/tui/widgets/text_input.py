"""Typed text: a line that holds nothing a terminal would act on."""

import re
import unicodedata

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from nopcore.text import JOINERS

_EDITS = {edit.key: edit.action for edit in Binding.make_bindings(Input.BINDINGS)}
_BREAKS = re.compile(r"[\t-\r\x1c-\x1f\x85\u2028\u2029]+")


class TextInput(Input):
    """A line to type in, which holds nothing that a terminal would act on."""

    def paste(self, text: str) -> None:
        """Put text in the place of the selection. Line breaks and tabs become spaces."""
        self.replace(_BREAKS.sub(" ", text), *sorted(self.selection))

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        event.prevent_default()
        self.paste(event.text)

    async def on_key(self, event: events.Key) -> None:
        # A binding goes round by the app, so letters that arrive in one burst would overtake it.
        # A joiner is not printable to Textual, which would drop it.
        if event.key in _EDITS or event.character in JOINERS:
            event.stop()
            await self.type_key(event)

    async def type_key(self, event: events.Key) -> None:
        """Take a key at once, without its going through the queue."""
        if event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        elif event.character and (event.is_printable or event.character in JOINERS):
            self.replace(event.character, *sorted(self.selection))

    def on_mount(self) -> None:
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        # A paste can hold escape codes, which would go to the terminal as they are.
        safe = "".join(
            c for c in text if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
        )
        room = (self.max_length or len(safe)) - (len(self.value) - abs(end - start))
        super().replace(safe[:room] if self.max_length else safe, start, end)
