"""Chat beyond saying a line: recent lines, private messages and invitations."""

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.limits import CHAT_CHARS
from nopcore.protocol.message import Message
from nopcore.text import N_, clean

PRIVATE_COMMAND = "/msg"
"""A `say` of `/msg NAME TEXT` is a private message, so that a 1.0.0 client can send one too."""


def chat_text(typed: str) -> str:
    if not 0 < len(text := clean(typed)) <= CHAT_CHARS:
        raise NopError(
            N_("A line of chat has 1 to {most} characters."), code=ErrorCode.LIMIT, most=CHAT_CHARS
        )
    return text


class SayTo(Message, frozen=True, tag="say-to"):
    """Send a private message to a player who is online, wherever they are."""

    name: str
    """Whom it is for."""
    text: str
    """One line of chat."""


class AskPeople(Message, frozen=True, tag="ask-people"):
    """Ask who else is online, and where."""


class Invite(Message, frozen=True, tag="invite"):
    """Invite a player to the table where one has a seat."""

    name: str
    """Whom to invite."""


class AnswerInvitation(Message, frozen=True, tag="answer-invitation"):
    """Tell the inviter whether one is coming. To go there, send a `join`."""

    invitation: int
    """The `number` of the `invitation`."""
    accept: bool
    """True for yes."""


class Chat(Message, frozen=True, tag="chat", omit_defaults=True):
    """A line that someone said: at the table, in the lobby, or to one player."""

    name: str
    """Who said it."""
    text: str
    """What they said."""
    at_table: bool
    """Whether it is heard at a table, and not in the lobby."""
    number: int = 0
    """No other line that was said aloud has it, so one that comes twice can be left out."""
    to: str = ""
    """Whom a private message is for. Its sender gets it too."""
    earlier: bool = False
    """It was said before this connection came."""


class RecentChat(Message, frozen=True, tag="recent-chat"):
    """What was lately said in the lobby, or at the table, to which this connection has come."""

    lines: tuple[Chat, ...]
    """From the oldest."""


class ServerLine(Message, frozen=True, tag="server-line"):
    """A sentence of the server's own, for the chat: an announcement, or news of an invitation."""

    message: str
    """The sentence in English."""
    template: str
    """The sentence with `{fields}`, for translation."""
    values: dict[str, str]
    """What fills the fields."""
    announcement: bool = False
    """It is for everyone, and should not be missed."""


class Presence(msgspec.Struct, frozen=True):
    """A player who is online."""

    name: str
    """The name under which they are here."""
    doing: str
    """`lobby`, `waiting`, `playing` or `watching`."""
    table: str
    """Their table's name. Only an admin is told that of a private table."""
    address: str = ""
    """Where they connect from. Only the host is told."""


class People(Message, frozen=True, tag="people"):
    """The answer to `ask-people`."""

    players: tuple[Presence, ...]
    """The latest 100 to come."""
    online: int
    """How many are online in all."""


class Invitation(Message, frozen=True, tag="invitation"):
    """A player invites this one to a table. It stands until an `invitation-ended`."""

    number: int
    """What an answer names it by."""
    name: str
    """Who invites."""
    table: str
    """The table's name."""
    game: str
    """The table's game."""
    code: str
    """The join code, if the table is private."""
    watch: bool
    """No seat is free, so it is an invitation to watch."""


class InvitationEnded(Message, frozen=True, tag="invitation-ended"):
    """An invitation was answered, is too old, or no longer fits its table."""

    invitation: int
    """The `number` of the `invitation`."""


ChatRequest = SayTo | AskPeople | Invite | AnswerInvitation
ChatNotice = Chat | RecentChat | ServerLine | People | Invitation | InvitationEnded
