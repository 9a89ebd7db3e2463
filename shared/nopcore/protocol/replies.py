"""What a server sends. `Update` is an array, to be small; the rest are maps with a `type`."""

from typing import Any, Literal

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.options import Value
from nopcore.protocol.admin import AdminNotice
from nopcore.protocol.chat import Chat as Chat
from nopcore.protocol.chat import ChatNotice
from nopcore.protocol.diff import Patch
from nopcore.protocol.message import Message, type_of
from nopcore.protocol.players import PlayerNotice
from nopcore.protocol.requests import Play, Request
from nopcore.protocol.table import AdjournedMatch, PauseInfo, PollInfo, TableNotice, TallyLine
from nopcore.protocol.tournaments import TournamentNotice
from nopcore.record import Handover, Record, Terms, Transcript


class Update(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What one move changed."""

    seq: int
    """How many moves the match has had, with this one."""
    seat: int
    """Who made it."""
    public: Patch
    """The patch to the public view."""
    events: list[Any]
    """The game's events that it caused."""
    private: Patch | None = None
    """The patch to your private view. It is left out if that did not change."""


class DeckOffer(msgspec.Struct, frozen=True):
    """A deck that the server offers for new tables."""

    game: str
    """The game that it is for."""
    name: str
    """The value of the option `deck` that chooses it."""
    most_seats: int
    """How many can play with it."""


class Welcome(Message, frozen=True, tag="welcome"):
    """The server accepts a `hello`."""

    version: int
    """The protocol's version."""
    server: str
    """The server's name."""
    name: str
    """Your name, as the server has it."""
    decks: tuple[DeckOffer, ...]
    """The decks for new tables."""
    tables: tuple[str, ...]
    """The tables at which you have a seat."""
    elsewhere: bool
    """Another window of yours is open on this device, or on any while you have a seat."""
    web: str = ""
    """The address of the server's web page, ending in a slash. Empty if it has none."""
    features: tuple[str, ...] = ()
    """The features that this server has."""
    admin: bool = False
    """Whether this player has the admin's role."""
    adjourned: tuple[AdjournedMatch, ...] = ()
    """Those of `tables` whose match has been adjourned."""
    known_name: str = ""
    """Set if this device is new to a name that is another player's: it may want to `link`."""

    @property
    def waiting_tables(self) -> list[str]:
        """The tables to which a player goes straight back."""
        return [name for name in self.tables if all(name != m.table for m in self.adjourned)]


class Pong(Message, frozen=True, omit_defaults=True, tag="pong"):
    """The answer to a `ping`."""

    crowd: int = 0
    """How many connections the server has, if they are 500 or more."""


class Refused(Message, frozen=True, tag="refused"):
    """The server did not do what was asked."""

    code: str
    """The kind of error, for programs."""
    message: str
    """One sentence in English: the template with its values."""
    template: str
    """The sentence with `{name}` where each value goes, for translating."""
    values: dict[str, str]
    """By name."""
    decision: int | None = None
    """If a move was refused, the decision that it named."""
    request: str | None = None
    """If any other request was, and it could be read, its type."""

    @classmethod
    def of(cls, error: NopError, request: Request | None = None) -> "Refused":
        decision = request.decision if isinstance(request, Play) else None
        kind = type_of(request) if isinstance(request, Message) else None
        return cls(error.code, str(error), error.template, error.values, decision, kind)

    def error(self) -> NopError:
        error = NopError(self.template, code=ErrorCode(self.code))
        error.values = self.values
        return error


class Listing(msgspec.Struct, frozen=True, omit_defaults=True):
    """One table as the lobby lists it."""

    name: str
    """The table's name."""
    game: str
    """Its game."""
    seats: int
    """How many play."""
    players: tuple[str, ...]
    """Those who have sat down, but for any who resigned."""
    playing: bool
    """Its match has begun."""
    adjourned: bool = False
    """Its match waits for another day."""


class LobbyInfo(Message, frozen=True, tag="lobby"):
    """Who and what is in the lobby."""

    tables: tuple[Listing, ...]
    """Up to 50 public tables: open ones first, and of those the newest."""
    players: tuple[str, ...]
    """Up to 50 people who are online, the latest first."""
    table_count: int
    """How many public tables there are in all."""
    player_count: int
    """How many people are online in all."""


class SeatInfo(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who is in one seat of a table."""

    name: str
    """A person's or a bot's."""
    bot: bool = False
    """It is a bot."""
    away: bool = False
    """The person is not at the table now."""
    stand_in: bool = False
    """A bot plays for this person."""
    resigned: bool = False
    """They have given up the match."""
    ready: bool = True
    """They want the next match."""


class TableInfo(Message, frozen=True, omit_defaults=True, tag="table-info"):
    """The table that you are at. It comes again at each change."""

    name: str
    """The table's name."""
    game: str
    """Its game."""
    options: dict[str, Value]
    """The value of every option."""
    size: int
    """How many play."""
    seats: tuple[SeatInfo, ...]
    """Those that are taken. A seat's number is its place here, from 0."""
    host: int | None
    """The seat that may start the match."""
    phase: Literal["waiting", "dealing", "playing"]
    """After a result it is `waiting` again."""
    auto: bool
    """The match starts when the seats are full."""
    watchers: int
    """How many watch. Above 8, a change is told within a second."""
    code: str
    """The code of a private table, or else empty."""
    spectators: tuple[str, ...] = ()
    """The names of the last 12 to come, of those whom `watchers` counts."""
    tally: tuple[TallyLine, ...] = ()
    """This evening's results at the table, from the most wins."""
    pause: PauseInfo | None = None
    """Set while the match is paused or adjourned."""
    poll: PollInfo | None = None
    """The question that the players are being asked."""
    handovers: tuple[Handover, ...] = ()
    """The seats that have changed hands in the match in play."""
    holding_up: tuple[int, ...] = ()
    """The seats that a slow deal waits for."""
    tournament: str = ""
    """The tournament that it is for, if any. It then has no host, and closes after its match."""
    screens: tuple[str, ...] = ()
    """The names of the last 12 big screens to come. `watchers` does not count them."""


class Seated(Message, frozen=True, tag="seated"):
    """You have come to a table. This comes first there."""

    deck: Deck
    """The table's cards. No other message there carries them."""


class Unseated(Message, frozen=True, tag="unseated"):
    """You are no longer at your table."""

    reason: Refused | None = None
    """Nil if you asked to leave. Its code is `closed` if the match was stopped for its length."""


class AskPledge(Message, frozen=True, tag="ask-pledge"):
    """A deal has begun, and the server asks for your `pledge`."""

    match: int
    """The number that the match will have."""


class Proposed(Message, frozen=True, tag="proposed"):
    """Every pledge is in. Check the terms, and `reveal`."""

    terms: Terms
    """What is to be played."""


class Snapshot(Message, frozen=True, tag="snapshot"):
    """A match as you see it. It starts a match, and replaces all that you knew of one."""

    terms: Terms
    """What is played."""
    seat: int | None
    """Yours, or nil for a spectator."""
    answered: tuple[int, ...]
    """How many moves each seat has made."""
    public: list[Any]
    """The game's public view."""
    private: list[Any] | None
    """Your private view, or nil for a spectator."""
    events: list[Any]
    """The game's events so far, oldest first."""
    clocks: dict[int, float]
    """The seconds left, for each seat whose clock runs."""
    skipped: int = 0
    """How many of a long match's first events are left out."""
    practice: bool = False
    """A move has been undone."""


class Legal(Message, frozen=True, tag="legal"):
    """You have a decision open. Only a client whose `hello` asked for this gets it."""

    match: int
    """The match's number."""
    decision: int
    """How many moves you have made."""
    moves: list[Any]
    """Every move that the rules allow you."""


class Result(Message, frozen=True, tag="result"):
    """A match has ended."""

    transcript: Transcript
    """All that happened, with the secrets of the deal."""
    ratings: tuple[tuple[int, int], ...] = ()
    """Each seat's rating before and after, if the match was rated."""
    unrated: str = ""
    """If it was not, why: `bot`, `practice`, `handover`, `resigned` or `absent`."""
    provisional: tuple[int, ...] = ()
    """The seats whose new rating rests on few matches."""
    absent: tuple[int, ...] = ()
    """The seats that ranked last, as a stand-in made most of their moves."""


class Paused(Message, frozen=True, tag="paused"):
    """The server cannot store anything or is stopping, so it refuses moves for now."""

    reason: Refused | None = None
    """Nil when play goes on. After the code `stopped`, connect again as after any loss."""


class PastMatch(msgspec.Struct, frozen=True):
    """One finished match as the history lists it."""

    match: int
    """Its number."""
    table: str
    """The table's name."""
    game: str
    """Its game."""
    players: tuple[str, ...]
    """Their names, by seat."""
    scores: tuple[int, ...]
    """By seat."""
    winners: tuple[int, ...]
    """Their seats."""
    ended: int
    """When, in Unix seconds."""
    void: bool = False
    """An admin has taken it back, so it counts for nothing."""


class History(Message, frozen=True, tag="history"):
    """The answer to `ask-history`."""

    matches: tuple[PastMatch, ...]
    """The latest first."""


class Archived(Message, frozen=True, tag="archived"):
    """The answer to `ask-record`."""

    record: Record
    """The match, with its deck."""


class Standing(msgspec.Struct, frozen=True):
    """One player's line in a game's ratings."""

    name: str
    """The player's."""
    rating: int
    """In points."""
    matches: int
    """How many rated matches they have played."""
    wins: int
    """How many of those they won."""
    provisional: bool = False
    """The rating rests on few matches."""


class Ratings(Message, frozen=True, tag="ratings"):
    """The answer to `ask-ratings`."""

    game: str
    """The game's name."""
    standings: tuple[Standing, ...]
    """The best first."""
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
    | Legal
    | Result
    | Paused
    | ChatNotice
    | History
    | Archived
    | Ratings
    | AdminNotice
    | TableNotice
    | TournamentNotice
    | PlayerNotice
)
Reply = Update | Notice
