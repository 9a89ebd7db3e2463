"""Small windows over a screen. Their text is never read as markup, and Escape only cancels."""

from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from nopclient.i18n import _

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer]):
    """A title, a text that scrolls, and a row of buttons, each with its answer."""

    CSS_PATH = Path(__file__).with_name("dialogs.tcss")
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
        Binding("up", "scroll('up')"),
        Binding("down", "scroll('down')"),
        Binding("pageup", "scroll('page_up')"),
        Binding("pagedown,space", "scroll('page_down')"),
        Binding("home", "scroll('home')"),
        Binding("end", "scroll('end')"),
    ]

    def __init__(
        self,
        text: str | Content,
        answers: Sequence[tuple[str, Answer]],
        cancelled: Answer,
        title: str = "",
    ) -> None:
        super().__init__()
        self._text = Content(text) if isinstance(text, str) else text
        self._answers = answers
        self._cancelled = cancelled
        self._heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            if self._heading:
                frame.border_title = Content(self._heading)
            with VerticalScroll(can_focus=False):
                yield Static(self._text)
            with Horizontal():
                for label, _answer in self._answers:
                    yield Button(Content(label), compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self._close(self._answers[list(self.query(Button)).index(event.button)][1])

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_cancel()

    def action_cancel(self) -> None:
        self._close(self._cancelled)

    def action_scroll(self, way: str) -> None:
        getattr(self.query_one(VerticalScroll), f"scroll_{way}")(animate=False)

    def _close(self, answer: Answer) -> None:
        # Two quick presses would otherwise close the screen underneath as well.
        if self.is_active:
            self.dismiss(answer)


class Confirm(Dialog[bool]):
    """`yes` names the action. Enter takes it, unless it is `risky`."""

    def __init__(self, question: str, yes: str, *, title: str = "", risky: bool = False) -> None:
        answers = [(yes, True), (_("Cancel"), False)]
        super().__init__(question, answers[::-1] if risky else answers, False, title)


class Notice(Dialog[None]):
    def __init__(self, text: str | Content, *, title: str = "") -> None:
        super().__init__(text, [(_("Close"), None)], None, title)


class Page(Notice):
    """A long text, which the key that opened it also closes."""

    def __init__(self, text: Content, *, title: str, key: str, from_end: bool = False) -> None:
        super().__init__(text, title=title)
        self._keys = (key, "q")
        self._from_end = from_end

    def on_mount(self) -> None:
        self.query_one("#dialog").border_subtitle = Content(_("↑↓ Scroll   Esc Close"))
        if self._from_end:
            self.query_one(VerticalScroll).anchor()

    def on_key(self, event: events.Key) -> None:
        if event.key in self._keys:
            event.stop()
            self.action_cancel()
