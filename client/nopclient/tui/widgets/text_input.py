"""Typed text: a line that holds nothing a terminal would act on."""

import unicodedata

from textual import events
from textual.binding import Binding
from textual.widgets import Input

_EDITS = {edit.key: edit.action for edit in Binding.make_bindings(Input.BINDINGS)}


class TextInput(Input):
    """A line to type in, which holds nothing that a terminal would act on."""

    async def on_key(self, event: events.Key) -> None:
        # A binding goes round by the app, so letters that arrive in one burst would overtake it.
        if event.key in _EDITS:
            event.stop()
            await self.run_action(_EDITS[event.key])

    async def type_key(self, event: events.Key) -> None:
        """Take a key at once, without its going through the queue."""
        if event.key in _EDITS:
            await self.run_action(_EDITS[event.key])
        elif event.is_printable and event.character:
            self.replace(event.character, *sorted(self.selection))

    def on_mount(self) -> None:
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        # A paste can hold escape codes, which would go to the terminal as they are.
        safe = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        room = (self.max_length or len(safe)) - (len(self.value) - abs(end - start))
        super().replace(safe[:room] if self.max_length else safe, start, end)
