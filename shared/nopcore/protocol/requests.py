"""What a client sends. `Play` is an array, to be small; the rest are maps with a `type`."""

from typing import Any

import msgspec

from nopcore.protocol.admin import AdminRequest
from nopcore.protocol.chat import ChatRequest
from nopcore.protocol.message import Message
from nopcore.protocol.players import PlayerRequest
from nopcore.protocol.table import TableRequest
from nopcore.protocol.tournaments import TournamentRequest
from nopcore.protocol.undo import Undo
from nopcore.record import Hex


class Play(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Make a move."""

    match: int
    """The match's number, from its terms."""
    decision: int
    """How many moves this seat has made in the match."""
    move: Any
    """One of the game's moves."""


class Relay(msgspec.Struct, frozen=True):
    """Where a guest really is, for whom one of the server's own doors connects."""

    token: str
    """The word that the server gave its doors."""
    address: str
    """The guest's IP address."""
    code: str = ""
    """The lasting code that the door has given this guest, if any. It links as any code does."""
    asked: bool = False
    """The guest has told the door that they are new, and is not to be asked to `link`."""
    screen: bool = False
    """It is a big screen, which is not listed among the players who are here."""


class Hello(Message, frozen=True, tag="hello"):
    """The first request on a connection. `welcome` or `refused` answers."""

    version: int
    """The protocol's version, 1."""
    name: str = ""
    """The player's name."""
    password: str = ""
    """The server's password, if it has one."""
    window: str = ""
    """A random word. Repeat it when you reconnect, and your dead connection is dropped."""
    relay: Relay | None = None
    """Only for the server's own doors."""
    features: tuple[str, ...] = ()
    """The features that this client has."""
    device: str = ""
    """What to call this device in its player's list, such as `Linux`."""
    link: str = ""
    """A code that makes this new device its player's. The `name` then does not count."""


class Ping(Message, frozen=True, tag="ping"):
    """Ask for a `pong`, to show that the connection is alive."""


class Browse(Message, frozen=True, tag="browse"):
    """Get `lobby`, now and as it changes, and the lobby's chat, until you come to a table."""


class Setup(msgspec.Struct, frozen=True):
    """The settings of a new table."""

    game: str
    """The game's name."""
    seats: int | None = None
    """How many play. Nil leaves it to the server."""
    bots: int = 0
    """How many of the seats go to bots."""
    options: dict[str, str] = {}
    """By name, spelled as they are typed: `on`, `5`, `hard`."""
    auto: bool = True
    """The match starts when the seats are full. Otherwise the table's host starts it."""


class Create(Message, frozen=True, tag="create"):
    """Open a new table and sit at it."""

    table: str
    """Its name. If that is empty, the server chooses one."""
    setup: Setup
    """Its settings."""


class Join(Message, frozen=True, tag="join"):
    """Go back to your seat, even from another window; else take a free one; else open the table."""

    table: str = ""
    """Its name."""
    code: str = ""
    """A private table's code, which also finds it without the name."""
    watch: bool = False
    """Come as a spectator."""
    setup: Setup | None = None
    """The settings to open it with, if there is no such table."""


class QuickPlay(Message, frozen=True, tag="quick-play"):
    """Sit at an open table of a game, or else at a new one for two."""

    game: str
    """The game's name."""


class Resume(Message, frozen=True, tag="resume"):
    """After a lost connection, go back to a match or get its `result`; failing that, `unseated`."""

    match: int
    """The match's number. Its seat is not taken from another window that has it now."""
    watch: bool = False
    """Come back as a spectator."""
    code: str = ""
    """A private table's code, for a spectator."""


class Leave(Message, frozen=True, tag="leave"):
    """Get up from the table; `unseated` answers. During a match the seat is kept."""


class AddBot(Message, frozen=True, tag="add-bot"):
    """Put a bot in a free seat, before the start. Only the table's host may."""


class Remove(Message, frozen=True, tag="remove"):
    """Take someone off the table. Only its host may.

    A spectator can go at any time; a seat, only before the start or during the deal.
    """

    name: str
    """A bot, a player or a spectator. A seat is refused once only the last shares are missing."""


class Start(Message, frozen=True, tag="start"):
    """Start the match. Only the table's host may."""


class Rematch(Message, frozen=True, tag="rematch"):
    """Say that you are ready for another match at this table."""


class Resign(Message, frozen=True, tag="resign"):
    """Give up a match for good. If the others play on, you become a spectator."""

    match: int
    """The match's number."""


class Pledge(Message, frozen=True, tag="pledge"):
    """Promise your share of the seed, in answer to `ask-pledge`."""

    match: int
    """As `ask-pledge` gave it."""
    pledge: Hex
    """The hash of your share."""


class Reveal(Message, frozen=True, tag="reveal"):
    """Send your share of the seed, in answer to `proposed`."""

    match: int
    """As the terms give it."""
    share: Hex
    """The share that you pledged."""


class Resync(Message, frozen=True, tag="resync"):
    """Ask for the deck, the table and a `snapshot` again. A deal goes on undisturbed."""


class Say(Message, frozen=True, tag="say"):
    """Chat, at your table or else in the lobby."""

    text: str
    """One line."""


class AskHistory(Message, frozen=True, tag="ask-history"):
    """Ask for the latest 50 finished matches; `history` answers."""

    mine: bool = True
    """Only your own."""
    before: int | None = None
    """Only those with a lower number than this."""


class AskRecord(Message, frozen=True, tag="ask-record"):
    """Ask for the record of a finished match; `archived` answers."""

    match: int
    """The match's number."""


class AskRatings(Message, frozen=True, tag="ask-ratings"):
    """Ask for a game's best-rated players; `ratings` answers."""

    game: str
    """The game's name."""


Command = (
    Hello
    | Ping
    | Browse
    | Create
    | Join
    | QuickPlay
    | Resume
    | Leave
    | AddBot
    | Remove
    | Start
    | Rematch
    | Resign
    | Pledge
    | Reveal
    | Resync
    | Say
    | ChatRequest
    | AskHistory
    | AskRecord
    | AskRatings
    | AdminRequest
    | PlayerRequest
    | TableRequest
    | TournamentRequest
    | Undo
)
Request = Play | Command
