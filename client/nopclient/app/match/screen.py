"""The screen of a match: any game's table, its keys, chat, hints and the way out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.widgets import Input, Static

from nopclient.app.base import BaseApp
from nopclient.app.dialogs import Dialog
from nopclient.app.drawing.keybar import Key, KeyBar
from nopclient.app.match.pages import log_page, rules_page
from nopclient.app.match.table import GameTable, table_for
from nopclient.i18n import _
from nopclient.view import MatchView
from nopcore.bots import hint
from nopcore.protocol.limits import CHAT_CHARS
from nopcore.text import clean


class MatchScreen(Screen[None]):
    """It only posts messages; whoever pushed it answers them, and calls `show`."""

    CSS_PATH = Path(__file__).with_name("screen.tcss")
    AUTO_FOCUS = ""
    # With priority, the chat line has the focus before the next key is read. Otherwise the first
    # letters of a quick message would be taken for moves.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "chat", priority=True)]

    app: BaseApp

    @dataclass
    class Move(Message):
        move: Any
        decision: int

    @dataclass
    class Say(Message):
        text: str

    class Leave(Message):
        """Go, and keep the seat."""

    class Resign(Message):
        pass

    def __init__(self, view: MatchView) -> None:
        super().__init__()
        self.view = view
        self.table = table_for(view)
        self._bar = KeyBar(self.keys, self.press)
        self._banner = Static(id="banner")
        self._banner.display = False
        self._chat = Input(max_length=CHAT_CHARS, compact=True, select_on_focus=False, id="chat")
        self._chat.cursor_blink = False
        self._chat.display = False

    def compose(self) -> ComposeResult:
        yield from (self.table, self._bar, self._chat, self._banner)

    def show(self, view: MatchView, new_events: Sequence[Any] = ()) -> None:
        old, self.view = self.view, view
        self.table.show(view, new_events)
        if self.is_attached:
            if view.decision is not None and old.decision is None:
                self.app.bell()
            self._set_title()

    def banner(self, text: str | None) -> None:
        """A line over the top of the table, such as news of a lost connection."""
        self._banner.update(Content(clean(text or "")))
        self._banner.display = bool(text)

    def add_chat(self, name: str, text: str) -> None:
        self.table.story.add_chat(name, text)
        self.table.redraw()

    def add_note(self, text: str) -> None:
        self.table.story.add_note(text)
        self.table.redraw()

    def refuse(self, reason: str) -> None:
        """Say why a move or a message was not taken."""
        self.table.show(self.view)
        self.table.tell(clean(reason), "red bold")

    def keys(self) -> list[Key]:
        keys = [*self.table.keys()]
        if self.view.hints and self.view.legal:
            keys.append(Key("h", "h", _("Hint")))
        return [
            *keys,
            Key("c", "c", _("Chat")),
            Key("l", "l", _("Log"), minor=True),
            Key("question_mark", "?", _("Rules")),
            Key("q", "q", _("Leave")),
        ]

    def press(self, key: str) -> None:
        match key:
            case "h":
                self.give_hint()
            case "c":
                self.action_chat()
            case "l":
                self.open_log()
            case "question_mark" | "f1":
                self.app.push_screen(rules_page(self.table))
            case "q":
                self.ask_to_leave()
            case _:
                self.table.press(key)

    def give_hint(self) -> None:
        if not self.view.hints:
            self.table.tell(_("Hints are off at this table."))
        elif not self.table.view.legal:
            self.table.tell(_("A hint comes when it is your turn."))
        else:
            advice = hint(self.view.game, self.view.sight)
            self.table.suggest(advice.move, _("Hint: {reason}", reason=_(advice.reason)))

    def ask_to_leave(self) -> None:
        view = self.view
        if view.seat is None or view.winners or view.seats[view.seat].resigned:
            self.post_message(self.Leave())
            return
        question = _("If you leave, your seat is kept and you can come back. Resigning is final.")
        answers: list[tuple[str, Message | None]] = [
            (_("Stay"), None),
            (_("Leave"), self.Leave()),
            (_("Resign"), self.Resign()),
        ]
        self.app.push_screen(Dialog(question, answers, None, _("Leave the table?")), self._left)

    def _left(self, answer: Message | None) -> None:
        if answer is not None:
            self.post_message(answer)

    def action_chat(self) -> None:
        self._chat.placeholder = _("Say something. Enter sends it, Esc closes.")
        self._chat.display, self._bar.display = True, False
        self.set_focus(self._chat)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        event.stop()
        if text := clean(event.value):
            self.post_message(self.Say(text))
        self._chat.clear()
        self._close_chat()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        # A paste can hold escape codes, which the line would send to the terminal as they are.
        if not self._chat.value.isprintable():
            self._chat.value = clean(self._chat.value)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.table:
            self._close_chat()

    def _close_chat(self) -> None:
        if self._chat.display:
            self.set_focus(None)
            self._chat.display, self._bar.display = False, True

    def on_key(self, event: events.Key) -> None:
        if self._chat.display:
            if event.key == "escape":
                self._close_chat()
            return
        event.stop()
        # A key that was typed ahead of a dialog must not make a move behind it.
        if self.is_active:
            self.press(event.key.lower())

    def on_screen_resume(self) -> None:
        self._set_title()

    def on_mount(self) -> None:
        if self.view.legal:
            self.app.bell()

    def on_unmount(self) -> None:
        if not any(isinstance(s, MatchScreen) and s is not self for s in self.app.screen_stack):
            self.app.set_window_title(self.app.title)

    def _set_title(self) -> None:
        title = f"{self.view.game.title} - {self.view.table}"
        mine = self.view.decision is not None
        self.app.set_window_title(_("Your turn! {title}", title=title) if mine else title)

    @on(GameTable.Chosen)
    def _chosen(self, event: GameTable.Chosen) -> None:
        event.stop()
        self.make_move(event.move, event.decision)

    def make_move(self, move: Any, decision: int) -> None:
        self.post_message(self.Move(move, decision))

    @on(GameTable.Changed)
    def _offer_keys(self, event: GameTable.Changed) -> None:
        event.stop()
        self._bar.redraw()

    @on(GameTable.LogWanted)
    def open_log(self) -> None:
        self.app.push_screen(log_page(self.table))
