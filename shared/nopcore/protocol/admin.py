"""What `nopadmin`, and a player with the admin's role, ask and are told."""

import msgspec

from nopcore.protocol.chat import Presence
from nopcore.protocol.message import Message


class AskWho(Message, frozen=True, tag="ask-who"):
    """Ask who is online and where, and who is banned, muted or an admin. For admins."""


class Kick(Message, frozen=True, tag="kick"):
    """Send a player off the server. They may come in again. For admins."""

    name: str
    """The player."""


class Ban(Message, frozen=True, tag="ban"):
    """Send a player off the server, and keep all their devices out. For admins."""

    name: str
    """The player, who need not be online."""
    address: bool = False
    """Also keep out whoever else comes from their address."""


class Unban(Message, frozen=True, tag="unban"):
    """Lift a ban, and that of its address. For admins."""

    name: str
    """The player."""


class Mute(Message, frozen=True, tag="mute"):
    """Refuse a player's chat, private messages and invitations. For admins."""

    name: str
    """The player, who need not be online."""


class Unmute(Message, frozen=True, tag="unmute"):
    """Let a muted player chat again. For admins."""

    name: str
    """The player."""


class Announce(Message, frozen=True, tag="announce"):
    """Show a line to everyone, wherever they are. For admins."""

    text: str
    """As long as a line of chat."""


class RenamePlayer(Message, frozen=True, tag="rename-player"):
    """Give a player another name. For admins."""

    name: str
    """The player, who need not be online."""
    new_name: str
    """A name that nobody else has."""


class Grant(Message, frozen=True, tag="grant"):
    """Give a player the admin's role. For the host."""

    name: str
    """The player, who need not be online."""


class Revoke(Message, frozen=True, tag="revoke"):
    """Take the admin's role from a player. For the host."""

    name: str
    """The player."""


class AskMatches(Message, frozen=True, tag="ask-matches"):
    """Ask for a `history` of the latest matches, private ones too. For the host."""

    before: int | None = None
    """Only matches with a lower number."""


class VoidMatch(Message, frozen=True, tag="void-match"):
    """Take back a finished match's effect on the ratings. For the host."""

    match: int
    """Its number."""


class PlanStop(Message, frozen=True, tag="plan-stop"):
    """Announce that the server will stop, and then stop it. For the host."""

    minutes: int | None
    """From now. Nil calls a planned stop off."""


class NoteBackup(Message, frozen=True, tag="note-backup"):
    """Have a backup that `nopadmin` made logged. For the host."""

    folder: str
    """Where it is."""


class AskActs(Message, frozen=True, tag="ask-acts"):
    """Ask for the log of what admins did. For the host."""

    count: int
    """How many of the latest acts."""


class Who(Message, frozen=True, tag="who"):
    """The answer to `ask-who`."""

    players: tuple[Presence, ...]
    """All who are online; for a player with the role, the latest 200 to come."""
    online: int
    """How many are online in all."""
    admins: tuple[str, ...]
    """The names of those who have the role."""
    banned: tuple[str, ...]
    """The names of those who are banned."""
    muted: tuple[str, ...]
    """The names of those who are muted."""


class LoggedAct(msgspec.Struct, frozen=True):
    """One thing that an admin did."""

    at: int
    """When, in seconds since 1970."""
    who: str
    """`nopadmin`, or `admin` and a player's name."""
    what: str
    """A sentence in English."""


class ActLog(Message, frozen=True, tag="act-log"):
    """The answer to `ask-acts`."""

    acts: tuple[LoggedAct, ...]
    """From the oldest."""


class Done(Message, frozen=True, tag="done"):
    """An admin's request was carried out."""

    message: str
    """What was done, in English."""
    template: str
    """The sentence with `{fields}`, for translation."""
    values: dict[str, str]
    """What fills the fields."""


class RoleChanged(Message, frozen=True, tag="role"):
    """This player has been given the admin's role, or has lost it."""

    admin: bool
    """Whether they have it now."""


AdminRequest = (
    AskWho
    | Kick
    | Ban
    | Unban
    | Mute
    | Unmute
    | Announce
    | RenamePlayer
    | Grant
    | Revoke
    | AskMatches
    | VoidMatch
    | PlanStop
    | NoteBackup
    | AskActs
)
AdminNotice = Who | ActLog | Done | RoleChanged
