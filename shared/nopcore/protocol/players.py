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
    """Its number, for `AskRecord`."""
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
    """One player's rated matches of one game: the answer to `AskProfile`."""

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


class Renamed(Message, frozen=True, tag="renamed"):
    """From now on this connection's player goes by another name."""

    name: str
    """The new one."""


PlayerRequest = AskProfile
PlayerNotice = PlayerProfile | Renamed
