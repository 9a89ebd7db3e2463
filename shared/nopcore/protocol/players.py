"""The messages about players: their names, their devices and their profiles."""

from enum import StrEnum

import msgspec

from nopcore.protocol.message import Message


class Unrated(StrEnum):
    """Why a match is not rated. The values are public, and a later version may add more."""

    BOT = "bot"
    """A bot had a seat."""
    PRACTICE = "practice"
    HANDOVER = "handover"
    """A seat changed hands."""
    RESIGNED = "resigned"
    """It was resigned before real play."""
    ABSENT = "absent"
    """Everyone left most of their moves to a stand-in."""


class AskProfile(Message, frozen=True, tag="ask-profile"):
    """Ask for a player's profile in one game."""

    game: str
    """The game's name."""
    name: str = ""
    """As the leaderboard gives it. Empty for one's own."""


class RatedMatch(msgspec.Struct, frozen=True):
    """One match in a profile."""

    match: int
    """Its number, for `ask-record`."""
    ended: int
    """In Unix seconds."""
    against: tuple[str, ...]
    """The other players, by the names that they have now."""
    place: int
    """From 1."""
    change: int
    """What it did to the rating."""


class HeadToHead(msgspec.Struct, frozen=True):
    """How a profile's player has placed against one other."""

    name: str
    """The other player."""
    ahead: int
    """The matches in which the profile's player came before them."""
    level: int
    """Those in which they shared a place."""
    behind: int
    """Those in which the other came first."""


class PlayerProfile(Message, frozen=True, tag="profile"):
    """One player's rated matches of one game: the answer to `ask-profile`."""

    name: str
    """As the leaderboard gives it."""
    game: str
    """The game's name."""
    rating: int
    """As it is now."""
    provisional: bool
    """The rating rests on few matches."""
    matches: int
    """How many were rated."""
    wins: int
    """How many of those they won."""
    trend: tuple[int, ...]
    """The rating before their last 200 matches, and after each."""
    latest: tuple[RatedMatch, ...]
    """The last 20 that the asker may see, newest first."""
    rivals: tuple[HeadToHead, ...]
    """Up to 10 opponents, over those of the last 200 matches that the asker may see."""


class AskDevices(Message, frozen=True, tag="ask-devices"):
    """Ask for the devices that are linked to this player."""


class DeviceInfo(msgspec.Struct, frozen=True):
    """One laptop, SSH key or browser of a player."""

    id: str
    """For `unlink`."""
    label: str
    """What its last `hello` called it."""
    seen: int
    """When it last connected, to within an hour, in Unix seconds. 0 if that is not known."""
    this: bool
    """It is the one that is being told."""


class Devices(Message, frozen=True, tag="devices"):
    """The answer to `ask-devices`. It also follows a `link`, an `unlink` and a `rename`."""

    name: str
    """The player's own, as the leaderboard gives it."""
    devices: tuple[DeviceInfo, ...]
    """The latest to connect first."""


class AskLinkCode(Message, frozen=True, tag="ask-link-code"):
    """Ask for a code with which another device becomes this player. Any earlier one lapses."""


class AskCodeFor(Message, frozen=True, tag="ask-code-for"):
    """Ask for such a code for a player who has lost their devices. Only `nopadmin` may."""

    name: str
    """The player, as the leaderboard names them."""


class LinkCode(Message, frozen=True, tag="link-code"):
    """The answer to `ask-link-code` and to `ask-code-for`."""

    code: str
    """It works once. Case and dashes do not matter."""
    seconds: int
    """How long it lasts."""


class LinkDevice(Message, frozen=True, tag="link"):
    """Become the player whose code this is. The server then hangs up: connect again."""

    code: str
    """From a `link-code`, or that of a door's guest."""
    merge: bool = False
    """Agrees that a player who is stored already becomes one with the other, for good."""


class Unlink(Message, frozen=True, tag="unlink"):
    """Make one of this player's devices a stranger. Its connections are closed."""

    device: str
    """Its `id` in `devices`."""


class Rename(Message, frozen=True, tag="rename"):
    """Take another name on every device. `renamed` follows once no match of theirs is in play."""

    name: str
    """The new name."""


class Renamed(Message, frozen=True, tag="renamed"):
    """From now on this connection's player goes by another name."""

    name: str
    """The new name."""


PlayerRequest = AskProfile | AskDevices | AskLinkCode | AskCodeFor | LinkDevice | Unlink | Rename
PlayerNotice = PlayerProfile | Devices | LinkCode | Renamed
