"""What a server sends. `Update` is an array, to be small; the rest are maps with a `type`."""

from typing import Any, Literal

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.options import Value
from nopcore.protocol.admin import AdminNotice
from nopcore.protocol.diff import Patch
from nopcore.protocol.message import Message, type_of
from nopcore.protocol.players import PlayerNotice
from nopcore.protocol.requests import Play, Request
from nopcore.record import Record, Terms, Transcript


class Update(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What one move changed: patches to the views, and its events.

    It is move number `seq`, made by `seat`. Only a seat whose own view changed gets `private`.
    """

    seq: int
    seat: int
    public: Patch
    events: list[Any]
    private: Patch | None = None


class DeckOffer(msgspec.Struct, frozen=True):
    """A deck that the server offers for new tables."""

    game: str
    name: str
    most_seats: int


class Welcome(Message, frozen=True, tag="welcome"):
    """The server accepts a `Hello`.

    `tables` are where this player has a seat; `elsewhere` says that another window is open.
    """

    version: int
    server: str
    name: str
    decks: tuple[DeckOffer, ...]
    tables: tuple[str, ...]
    elsewhere: bool
    web: str = ""
    """The address of the server's web page, if it has one."""
    features: tuple[str, ...] = ()


class Pong(Message, frozen=True, tag="pong"):
    """The answer to a `Ping`."""


class Refused(Message, frozen=True, tag="refused"):
    """An error as it is sent: the server did not do what was asked.

    `message` is `template` with its `values`, in English. A refused move names its `decision`. Any
    other request that could be read has its type in `request`.
    """

    code: str
    message: str
    template: str
    values: dict[str, str]
    decision: int | None = None
    request: str | None = None

    @classmethod
    def of(cls, error: NopError, request: Request | None = None) -> "Refused":
        decision = request.decision if isinstance(request, Play) else None
        kind = type_of(request) if isinstance(request, Message) else None
        return cls(error.code, str(error), error.template, error.values, decision, kind)

    def error(self) -> NopError:
        error = NopError(self.template, code=ErrorCode(self.code))
        error.values = self.values
        return error


class Listing(msgspec.Struct, frozen=True):
    """One table as the lobby lists it."""

    name: str
    game: str
    seats: int
    players: tuple[str, ...]
    playing: bool


class LobbyInfo(Message, frozen=True, tag="lobby"):
    """The lobby: its first public tables, open ones first, its first players, and totals."""

    tables: tuple[Listing, ...]
    players: tuple[str, ...]
    table_count: int
    player_count: int


class SeatInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who is in one seat of a table.

    `stand_in`: a bot plays for this person. `ready`: they want the next match.
    """

    name: str
    bot: bool = False
    away: bool = False
    stand_in: bool = False
    resigned: bool = False
    ready: bool = True


class TableInfo(Message, frozen=True, tag="table-info"):
    """The table that this connection is at. `host` is the seat that may start it."""

    name: str
    game: str
    options: dict[str, Value]
    size: int
    seats: tuple[SeatInfo, ...]
    host: int | None
    phase: Literal["waiting", "dealing", "playing"]
    auto: bool
    watchers: int
    code: str


class Seated(Message, frozen=True, tag="seated"):
    """This connection has come to a table. No other message there carries the deck."""

    deck: Deck


class Unseated(Message, frozen=True, tag="unseated"):
    """This connection is no longer at its table. There is no `reason` if it asked to leave."""

    reason: Refused | None = None


class AskPledge(Message, frozen=True, tag="ask-pledge"):
    """A deal has begun, and the server asks this player for a `Pledge`."""

    match: int


class Proposed(Message, frozen=True, tag="proposed"):
    """The terms of a deal, once every pledge is in. Each person checks them and reveals."""

    terms: Terms


class Snapshot(Message, frozen=True, tag="snapshot"):
    """A match as one seat, or a spectator, sees it.

    `events` lacks the first `skipped` of a long match. `clocks` is the seconds left, by seat.
    """

    terms: Terms
    seat: int | None
    answered: tuple[int, ...]
    public: list[Any]
    private: list[Any] | None
    events: list[Any]
    clocks: dict[int, float]
    skipped: int = 0
    practice: bool = False
    """A move has been undone."""


class Result(Message, frozen=True, tag="result"):
    """A match has ended, and this is its transcript.

    `ratings` is each seat's rating before and after, if the match was rated.
    """

    transcript: Transcript
    ratings: tuple[tuple[int, int], ...] = ()
    unrated: str = ""
    """If it was not, why: `bot`, `practice`, `handover`, `resigned` or `absent`."""
    provisional: tuple[int, ...] = ()
    """The seats whose new rating rests on few matches."""
    absent: tuple[int, ...] = ()
    """The seats that ranked last, as a stand-in made most of their moves."""


class Paused(Message, frozen=True, tag="paused"):
    """Play is paused, as the server cannot store or is stopping. With no `reason`, it goes on."""

    reason: Refused | None = None


class Chat(Message, frozen=True, tag="chat"):
    """A line that someone said, at the table or in the lobby."""

    name: str
    text: str
    at_table: bool


class PastMatch(msgspec.Struct, frozen=True):
    """One finished match as the history lists it."""

    match: int
    table: str
    game: str
    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ended: int
    void: bool = False
    """An admin has taken it back, so it counts for nothing."""


class History(Message, frozen=True, tag="history"):
    """A page of finished matches: the answer to `AskHistory`."""

    matches: tuple[PastMatch, ...]


class Archived(Message, frozen=True, tag="archived"):
    """The record of a finished match: the answer to `AskRecord`."""

    record: Record


class Standing(msgspec.Struct, frozen=True):
    """One player's line in a game's ratings."""

    name: str
    rating: int
    matches: int
    wins: int
    provisional: bool = False
    """The rating rests on few matches."""


class Ratings(Message, frozen=True, tag="ratings"):
    """A game's best-rated players: the answer to `AskRatings`."""

    game: str
    standings: tuple[Standing, ...]
    you: str = ""
    """The name under which the asker is listed, or would be."""


Notice = (
    Welcome
    | Pong
    | Refused
    | LobbyInfo
    | Seated
    | TableInfo
    | Unseated
    | AskPledge
    | Proposed
    | Snapshot
    | Result
    | Paused
    | Chat
    | History
    | Archived
    | Ratings
    | AdminNotice
    | PlayerNotice
)
Reply = Update | Notice
