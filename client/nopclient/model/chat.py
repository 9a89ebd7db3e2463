"""The chat: what has been said in the lobby and at the table, who is muted, and its commands."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from nopclient.i18n import _
from nopclient.model.controls import Field
from nopcore.protocol.limits import CHAT_CHARS, NAME_CHARS
from nopcore.protocol.replies import Chat
from nopcore.protocol.requests import Say
from nopcore.text import N_, clean, fold

LINES_KEPT = 200
MUTED_KEPT = 200


@dataclass
class Draft:
    """The line that is being typed, which outlives any change of screen."""

    open: bool = False
    text: str = ""
    cursor: int = 0


class ChatModel:
    """The chat of one visit. A line with no name is the client's own, and nobody else sees it.

    Muting lasts as long as the visit, and the muted player is not told.
    """

    def __init__(self, send: Callable[[Say], None]) -> None:
        self.at_table, self.draft = False, Draft()
        self.listeners: list[Callable[[Chat], None]] = []
        """Each is called with every new line that is not muted."""
        self._send = send
        self._lines = {at_table: deque[Chat](maxlen=LINES_KEPT) for at_table in (False, True)}
        self._muted = deque[str](maxlen=MUTED_KEPT)

    def lines(self) -> list[Chat]:
        return [line for line in self._lines[self.at_table] if not self.is_muted(line.name)]

    def add(self, line: Chat) -> None:
        self._lines[line.at_table].append(line)
        for listener in () if self.is_muted(line.name) else self.listeners:
            listener(line)

    def leave_table(self) -> None:
        self.at_table = False
        self._lines[True].clear()

    def say(self, typed: str) -> None:
        """Send a line, or carry it out if it is a command."""
        text = clean(typed)
        command, _space, name = text.partition(" ")
        match command.lower(), name:
            case _ if len(text) > CHAT_CHARS:
                self._answer(_("Say it in at most {most} characters.", most=CHAT_CHARS))
            case "/mute" | "/unmute", "":
                self._answer(_("Write /mute NAME, or /unmute NAME."))
            case "/mute", _:
                self._set_muted(name, True)
                self._answer(_("{name} is muted. /unmute {name} undoes that.", name=name))
            case "/unmute", _:
                self._set_muted(name, False)
                self._answer(_("{name} can be heard again.", name=name))
            case _ if text.startswith("/"):
                unknown = N_("There is no command {word}. There are /mute NAME and /unmute NAME.")
                self._answer(_(unknown, word=command[:NAME_CHARS]))
            case _ if text:
                self._send(Say(text))

    def is_muted(self, name: str) -> bool:
        return fold(name) in self._muted

    def mute_fields(self, company: Iterable[str], me: str) -> list[Field]:
        """A switch for each of the `company`, and for whoever else has spoken."""
        words = {False: _("heard"), True: _("muted")}
        return [
            Field(name, name, "", self.is_muted(name), words, partial(self._set_muted, name))
            for name in dict.fromkeys([*company, *(c.name for c in self._lines[self.at_table])])
            if name not in ("", me)
        ]

    def _set_muted(self, name: str, muted: bool) -> None:
        if muted != self.is_muted(name):
            (self._muted.append if muted else self._muted.remove)(fold(name))

    def _answer(self, text: str) -> None:
        self.add(Chat("", text, self.at_table))
