"""The screen of a match: any game's table, its keys, chat, hints and the way out."""

from collections.abc import Sequence
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Static

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Click
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.table_screen import TableScreen
from nopclient.tui.table.widget import GameTable, table_name
from nopclient.tui.widgets.choice import ChoicePopup
from nopclient.tui.widgets.text_input import ChatInput
from nopcore.bots import hint
from nopcore.text import clean


class MatchScreen(TableScreen):
    """A subclass writes `make_move`, `say`, `leave` and `resign`, and calls `show`."""

    # With priority, the chat line has the focus before the next key is read. Otherwise the first
    # letters of a quick message would be taken for moves.
    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "chat", priority=True)]

    def __init__(self, view: MatchView) -> None:
        super().__init__(view)
        self.view = view
        self._banner = Static(id="banner")
        self._banner.display = False
        self._chat = ChatInput(self.bar, self.say)

    def make_move(self, move: Any, decision: int) -> None:
        raise NotImplementedError

    def say(self, text: str) -> None:
        raise NotImplementedError

    def leave(self) -> None:
        """Go, and keep the seat."""
        raise NotImplementedError

    def resign(self) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield from (self.table, self.bar, self._chat, self._banner)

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
        if self.view.hints and self.view.legal and not self.table.interlude():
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
            case "q":
                self.ask_to_leave()
            case _:
                super().press(key)

    def give_hint(self) -> None:
        if not self.view.hints:
            self.table.tell(_("Hints are off at this table."))
        elif not self.table.view.legal:
            self.table.tell(_("A hint comes when it is your turn."))
        else:
            advice = hint(self.view.game, self.view.sight)
            move = game_text(self.view.game.name).move(self.view, advice.move)
            why, how = _(advice.reason), _("Enter plays it.")
            whole, *shorter = (
                _("Hint: {reason}", reason=" ".join(sentences))
                for sentences in ((move, why, how), (move, why), (move, how), (why, how))
            )
            self.table.suggest(advice.move, whole, shorter)

    def ask_to_leave(self) -> None:
        view = self.view
        if view.seat is None or view.winners or view.seats[view.seat].resigned:
            self.leave()
            return
        question = _("If you leave, your seat is kept and you can come back. Resigning is final.")
        answers: list[tuple[str, str, Click]] = [
            (_("Stay"), "", lambda: None),
            (_("Leave"), "", self.leave),
            (_("Resign"), "", self.resign),
        ]
        self.app.push_screen(ChoicePopup(_("Leave the table?"), question, answers), _carry_out)

    def action_chat(self) -> None:
        self._chat.open()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self.table:
            self._chat.close()

    def on_key(self, event: events.Key) -> None:
        if event.key == "escape" and self._chat.display:
            event.prevent_default()
            self._chat.close()

    def on_screen_resume(self) -> None:
        self._set_title()

    def on_mount(self) -> None:
        if self.view.legal:
            self.app.bell()

    def on_unmount(self) -> None:
        if not any(isinstance(s, MatchScreen) and s is not self for s in self.app.screen_stack):
            self.app.set_window_title(self.app.title)

    def _set_title(self) -> None:
        title = f"{self.view.game.title} - {table_name(self.view)}"
        mine = self.view.decision is not None
        self.app.set_window_title(_("Your turn! {title}", title=title) if mine else title)

    def on_game_table_chosen(self, event: GameTable.Chosen) -> None:
        self.make_move(event.move, event.decision)


def _carry_out(action: Click | None) -> None:
    if action is not None:
        action()
