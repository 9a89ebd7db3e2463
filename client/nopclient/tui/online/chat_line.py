"""The line in which chat is typed."""

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from nopclient.i18n import _
from nopclient.model.chat import ChatModel
from nopclient.tui.drawing.keybar import KeyBar
from nopclient.tui.widgets.text_input import TextInput
from nopcore.protocol.limits import CHAT_CHARS


class ChatLine(Horizontal):
    """Shows the chat's draft. While that is open, it takes the key bar's place and every key."""

    def __init__(self, bar: KeyBar, chat: ChatModel) -> None:
        super().__init__()
        self._bar, self._chat, self._draft = bar, chat, chat.draft
        self._label, self._keys = Static(classes="label"), Static(classes="keys")
        self._line = TextInput(max_length=CHAT_CHARS, compact=True, select_on_focus=False)
        self.display = False

    def compose(self) -> ComposeResult:
        yield from (self._label, self._line, self._keys)

    def on_mount(self) -> None:
        self._line.value, self._line.cursor_position = self._draft.text, self._draft.cursor
        self.show(self._draft.open)

    def show(self, shown: bool) -> None:
        self._draft.open = shown
        if shown != self.display:
            self._label.update(Content(self._chat.audience()))
            self._keys.update(Content(_("Enter sends · Esc closes")))
            self.display, self._bar.display = shown, not shown
            self.screen.set_focus(self._line if shown else None)

    async def take(self, event: events.Key | events.Paste) -> bool:
        """False if it is closed."""
        line = self._line
        if not self._draft.open:
            return False
        if isinstance(event, events.Paste):
            line.paste(event.text)
        elif event.key == "escape" or (event.key == "enter" and not line.value.strip()):
            self.show(False)
        elif event.key == "enter":
            self._chat.say(line.value)
            line.clear()
        else:
            await line.type_key(event)
        self._draft.text, self._draft.cursor = line.value, line.cursor_position
        return True
