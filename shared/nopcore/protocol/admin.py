"""What `nopadmin`, and a player with the admin's role, ask and are told."""

import msgspec

from nopcore.protocol.message import Message


class AskWho(Message, frozen=True, tag="ask-who"):
    """Ask who is online and where, and who is banned, muted or an admin."""


class Grant(Message, frozen=True, tag="grant"):
    """Give a player the admin's role."""

    name: str


class Revoke(Message, frozen=True, tag="revoke"):
    """Take the admin's role from a player."""

    name: str


class Presence(msgspec.Struct, frozen=True):
    """A player who is online. `doing` is `lobby`, `waiting`, `playing` or `watching`.

    Only the host is told the `address`.
    """

    name: str
    doing: str
    table: str
    address: str
    admin: bool
    muted: bool


class Who(Message, frozen=True, tag="who"):
    """The answer to `AskWho`. `online` counts those whom `players` has no room for too."""

    players: tuple[Presence, ...]
    online: int
    admins: tuple[str, ...]
    banned: tuple[str, ...]
    muted: tuple[str, ...]


class Done(Message, frozen=True, tag="done"):
    """An admin's request was carried out. `message` is `template` with its `values`, in English."""

    message: str
    template: str
    values: dict[str, str]


class RoleChanged(Message, frozen=True, tag="role"):
    """This player has been given the admin's role, or has lost it."""

    admin: bool


AdminRequest = AskWho | Grant | Revoke
AdminNotice = Who | Done | RoleChanged
