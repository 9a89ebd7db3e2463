"""The chat: what has been said in the lobby and at the table, who is muted, and its commands."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.controls import Field
from nopclient.model.panel import Panel, Part
from nopcore.protocol.chat import PRIVATE_COMMAND, Chat, Invite
from nopcore.protocol.limits import CHAT_CHARS, NAME_CHARS
from nopcore.protocol.requests import Command, Say
from nopcore.text import N_, clean, fold

LINES_KEPT = 200
MUTED_KEPT = 200


@dataclass
class Draft:
    """The line that is being typed, which outlives any change of screen."""

    open: bool = False
    text: str = ""
    cursor: int = 0


def speaker(line: Chat) -> str:
    """What goes before a line's text: a name, and whether the line is private or old."""
    if line.to:
        return _("{name} (only to {to})", name=line.name, to=line.to)
    return _("{name} (earlier)", name=line.name) if line.earlier else line.name


class ChatModel:
    """The chat of one visit. A line with no name is the client's own, and nobody else sees it.

    Muting lasts as long as the visit, and the muted player is not told.
    """

    def __init__(self, send: Callable[[Command], None], reaches: Callable[[], bool]) -> None:
        """`reaches` says whether the server has private messages and invitations."""
        self.at_table, self.draft = False, Draft()
        self.listeners: list[Callable[[Chat], None]] = []
        """Each is called with every new line that is not muted."""
        self._send, self._reaches = send, reaches
        self._lines = {at_table: deque[Chat](maxlen=LINES_KEPT) for at_table in (False, True)}
        self._muted = deque[str](maxlen=MUTED_KEPT)

    def lines(self) -> list[Chat]:
        return [line for line in self._lines[self.at_table] if not self.is_muted(line.name)]

    def audience(self) -> str:
        """Who would hear a line, as the label of the place to type it."""
        return _("To the table") if self.at_table else _("To the lobby")

    def add(self, line: Chat) -> None:
        """Add a line.

        A private one is kept for the lobby too, to be read after leaving the table.
        """
        self._lines[line.at_table].append(line)
        if line.to and line.at_table:
            self._lines[False].append(line)
        for listener in () if self.is_muted(line.name) else self.listeners:
            listener(line)

    def catch_up(self, recent: Iterable[Chat]) -> None:
        known = {line.number for lines in self._lines.values() for line in lines}
        for line in recent:
            if line.number not in known:
                self.add(line)

    def note(self, text: str, lasting: bool = False) -> None:
        """A line of the client's own. One that is `lasting` is kept as a private message is."""
        if lasting and self.at_table:
            self._lines[False].append(Chat("", text, False))
        self.add(Chat("", text, self.at_table))

    def leave_table(self) -> None:
        self.at_table = False
        self._lines[True].clear()

    def say(self, typed: str) -> None:
        """Send a line, or carry it out if it is a command."""
        text = clean(typed)
        command, _space, name = text.partition(" ")
        match command.lower(), name:
            case _ if len(text) > CHAT_CHARS:
                self.note(_("Say it in at most {most} characters.", most=CHAT_CHARS))
            case "/mute" | "/unmute", "":
                self.note(_("Write /mute NAME, or /unmute NAME."))
            case "/mute", _:
                self._set_muted(name, True)
                self.note(_("{name} is muted. /unmute {name} undoes that.", name=name))
            case "/unmute", _:
                self._set_muted(name, False)
                self.note(_("{name} can be heard again.", name=name))
            case "/msg" | "/invite", _ if not self._reaches():
                self.note(_("This server is too old for that, so nothing was sent."))
            case "/msg", _:
                self._send(Say(f"{PRIVATE_COMMAND} {name}"))
            case "/invite", "":
                self.note(_("Write /invite NAME."))
            case "/invite", _:
                self._send(Invite(name))
            case _ if text.startswith("/"):
                unknown = N_("There is no command {word}. There are /msg, /invite, /mute, /unmute.")
                self.note(_(unknown, word=command[:NAME_CHARS]))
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


class MutePanel(Panel):
    """A switch for each person who is here or has spoken."""

    def __init__(self, switches: Callable[[], list[Field]]) -> None:
        self._switches = switches

    def title(self) -> str:
        return _("Mute")

    def parts(self) -> Iterable[Part]:
        if switches := self._switches():
            return [Prompt(_("You do not see what a muted player writes.")), *switches]
        return [Prompt(_("Nobody else is here."))]
