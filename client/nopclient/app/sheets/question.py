"""Typed text: a line that holds nothing a terminal would act on, and a question that uses it."""

import unicodedata
from collections.abc import Callable
from typing import ClassVar, Generic

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Static

from nopclient.app.sheets.sheet import Answer
from nopclient.i18n import _, word_error
from nopcore.errors import NopError

_EDITS = {edit.key: edit.action for edit in Binding.make_bindings(Input.BINDINGS)}


class Line(Input):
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


class Question(ModalScreen[Answer | None], Generic[Answer]):
    """`read` turns the text into the answer, or raises the `NopError` to show under it.

    With `stay`, Escape does nothing: it is for when cancelling would end the program.
    """

    AUTO_FOCUS = "Line"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "cancel")]

    def __init__(
        self,
        title: str,
        text: str,
        read: Callable[[str], Answer],
        *,
        value: str = "",
        trouble: str = "",
        secret: bool = False,
        stay: bool = False,
    ) -> None:
        super().__init__()
        self._heading, self._text, self._read, self._stay = title, text, read, stay
        self._line = Line(value, password=secret, max_length=300)
        self._trouble = Static(Content(trouble), id="trouble")

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(self._heading)
            yield from (Static(Content(self._text)), self._line, self._trouble)
            with Horizontal():
                yield Button(Content(_("OK")), compact=True, id="ok")
                yield Button(Content(_("Quit") if self._stay else _("Cancel")), compact=True)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._answer(event.value)

    def _answer(self, typed: str) -> None:
        try:
            self._close(self._read(typed))
        except NopError as error:
            self._trouble.update(Content(word_error(error)))
            self._line.focus()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "ok":
            self._answer(self._line.value)
        else:
            self._close(None)

    def action_cancel(self) -> None:
        if not self._stay:
            self._close(None)

    def _close(self, answer: Answer | None) -> None:
        if self.is_active:
            self.dismiss(answer)
