"""What a server sends. `Update` is an array, to be small; the rest are maps with a `type`."""

from typing import Any, Literal

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.options import Value
from nopcore.protocol.diff import Patch
from nopcore.protocol.requests import Message, Play, Request, type_of
from nopcore.record import Record, Terms, Transcript


class Update(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Move number `seq`, made by `seat`. Only a seat whose own view changed gets `private`."""

    seq: int
    seat: int
    public: Patch
    events: list[Any]
    private: Patch | None = None


class DeckOffer(msgspec.Struct, frozen=True):
    game: str
    name: str
    most_seats: int


class Welcome(Message, frozen=True, tag="welcome"):
    """`tables` are where this player has a seat; `elsewhere` says that another window is open."""

    version: int
    server: str
    name: str
    decks: tuple[DeckOffer, ...]
    tables: tuple[str, ...]
    elsewhere: bool


class Pong(Message, frozen=True, tag="pong"):
    pass


class Refused(Message, frozen=True, tag="refused"):
    """`message` is `template` with its `values`, in English.

    A refused move names its `decision`, and any other `request` that could be read, its type.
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
    name: str
    game: str
    seats: int
    players: tuple[str, ...]
    playing: bool


class LobbyInfo(Message, frozen=True, tag="lobby"):
    """The first of the public tables, open ones first, and of the players, with the totals."""

    tables: tuple[Listing, ...]
    players: tuple[str, ...]
    table_count: int
    player_count: int


class SeatInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """`stand_in`: a bot plays for this person. `ready`: they want the next match."""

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
    """The first message at a table, and the only one that carries its deck."""

    deck: Deck


class Unseated(Message, frozen=True, tag="unseated"):
    """This connection is no longer at its table. There is no `reason` if it asked to leave."""

    reason: Refused | None = None


class AskPledge(Message, frozen=True, tag="ask-pledge"):
    match: int


class Proposed(Message, frozen=True, tag="proposed"):
    """Every pledge is in. Each person checks the terms and reveals their share."""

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


class Result(Message, frozen=True, tag="result"):
    """`ratings` is each seat's rating before and after, if the match was rated."""

    transcript: Transcript
    ratings: tuple[tuple[int, int], ...] = ()


class Paused(Message, frozen=True, tag="paused"):
    """The server cannot store anything, for this reason. With none, it can again."""

    reason: Refused | None = None


class Chat(Message, frozen=True, tag="chat"):
    name: str
    text: str
    at_table: bool


class PastMatch(msgspec.Struct, frozen=True):
    match: int
    table: str
    game: str
    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ended: int


class History(Message, frozen=True, tag="history"):
    matches: tuple[PastMatch, ...]


class Archived(Message, frozen=True, tag="archived"):
    record: Record


class Standing(msgspec.Struct, frozen=True):
    name: str
    rating: int
    matches: int
    wins: int


class Ratings(Message, frozen=True, tag="ratings"):
    game: str
    standings: tuple[Standing, ...]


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
)
Reply = Update | Notice
