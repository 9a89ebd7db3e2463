"""A popup that is answered by typing."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.widgets import Input

from nopclient.i18n import _, word_error
from nopclient.tui.drawing.canvas import Canvas, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.canvas_screen import T
from nopclient.tui.widgets.popup import Popup
from nopclient.tui.widgets.text_input import TextInput
from nopcore.errors import NopError

_LINE_ROWS = 4
"""A blank row, and the line in its frame."""


class QuestionPopup(Popup[T]):
    """A popup that is answered by typing.

    `read` turns the text into the answer, or raises the `NopError` to show under it.

    With `required`, Escape does nothing: it is for when cancelling would end the program.
    """

    AUTO_FOCUS = "TextInput"

    def __init__(
        self,
        title: str,
        text: str,
        read: Callable[[str], T],
        *,
        value: str = "",
        trouble: str = "",
        secret: bool = False,
        required: bool = False,
    ) -> None:
        super().__init__()
        self._title, self._text, self._read, self._required = title, text, read, required
        self._trouble = trouble
        self._line = TextInput(value, password=secret, max_length=300, id="answer")
        self._line.styles.margin = (self._rows_of(text) + 3, 3, 0, 3)

    def compose(self) -> ComposeResult:
        with self.surface:
            yield self._line
        yield self.bar

    def heading(self) -> str:
        return self._title

    def rows_needed(self) -> int:
        return self._rows_of(self._text) + _LINE_ROWS + self._rows_of(self._trouble)

    def fill(self, canvas: Canvas, inside: Region) -> None:
        inside = inside.shrink((0, 1, 0, 1))
        taken = canvas.paragraph(inside, self._text) + _LINE_ROWS
        canvas.paragraph(inside.shrink((taken, 0, 0, 0)), self._trouble, "red bold")

    def keys(self) -> Sequence[Key]:
        cancel, leave = Key("escape", "Esc", _("Cancel")), Key("ctrl+c", "Ctrl+C", _("Quit"))
        return [Key("enter", _("Enter"), _("OK")), leave if self._required else cancel]

    def handle(self, key: str) -> None:
        if key == "enter":
            self._answer(self._line.value)
        elif key == self.keys()[-1].key:
            self.close()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "press" or parameters == ("escape",)

    def on_click(self, event: events.Click) -> None:
        # A click that only brings the window forward must not throw away what was typed.
        event.prevent_default()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._answer(event.value)
        self.redraw()

    def _answer(self, typed: str) -> None:
        try:
            self.close(self._read(typed))
        except NopError as error:
            self._trouble = word_error(error)

    def _rows_of(self, text: str) -> int:
        return max(len(wrap(text, self.columns - 6)), 1)
