"""What a client sends. `Play` is an array, to be small; the rest are maps with a `type`."""

from typing import Any

import msgspec

from nopcore.protocol.admin import AdminRequest
from nopcore.protocol.message import Message
from nopcore.protocol.players import PlayerRequest
from nopcore.protocol.undo import Undo
from nopcore.record import Hex


class Play(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Make a move.

    `decision` is the number of moves that this seat has made in the match.
    """

    match: int
    decision: int
    move: Any


class Relay(msgspec.Struct, frozen=True):
    """The real `address` of a guest for whom one of the server's own doors connects."""

    token: str
    address: str


class Hello(Message, frozen=True, tag="hello"):
    """The first request on a connection: the protocol's version, and who the player is.

    `window` is any random word that a client repeats when it reconnects. It lets the server drop
    the dead connection, and not take it for a second window.
    """

    version: int
    name: str = ""
    password: str = ""
    window: str = ""
    relay: Relay | None = None
    features: tuple[str, ...] = ()


class Ping(Message, frozen=True, tag="ping"):
    """Ask for a `Pong`, to show that the connection is alive."""


class Browse(Message, frozen=True, tag="browse"):
    """Follow the lobby and its chat, until this connection comes to a table."""


class Setup(msgspec.Struct, frozen=True):
    """The settings of a new table. Options are spelled as they are typed.

    With `auto` the match starts when the seats are full; otherwise the creator starts it.
    """

    game: str
    seats: int | None = None
    bots: int = 0
    options: dict[str, str] = {}
    auto: bool = True


class Create(Message, frozen=True, tag="create"):
    """Open a new table and sit at it. With an empty name, the server chooses one."""

    table: str
    setup: Setup


class Join(Message, frozen=True, tag="join"):
    """Go back to one's seat, else take a free one, else create the table from `setup`.

    A private table needs its `code`, which also finds it without the name.
    """

    table: str = ""
    code: str = ""
    watch: bool = False
    setup: Setup | None = None


class QuickPlay(Message, frozen=True, tag="quick-play"):
    """Sit at an open table of this game, or else at a new one."""

    game: str


class Resume(Message, frozen=True, tag="resume"):
    """Go back to a match after a lost connection, or get its result if it has ended.

    Unlike `Join`, it does not take the seat from another window that has it now.
    """

    match: int
    watch: bool = False
    code: str = ""


class Leave(Message, frozen=True, tag="leave"):
    """Get up from the table. During a match the seat is kept, as if the player were away."""


class AddBot(Message, frozen=True, tag="add-bot"):
    """Put a bot in a free seat, before the start."""


class Remove(Message, frozen=True, tag="remove"):
    """Take a bot or a person off the table, before the start."""

    name: str


class Start(Message, frozen=True, tag="start"):
    """Start the match. Only the table's host may."""


class Rematch(Message, frozen=True, tag="rematch"):
    """Say that one is ready for another match at this table."""


class Resign(Message, frozen=True, tag="resign"):
    """Give up a match for good."""

    match: int


class Pledge(Message, frozen=True, tag="pledge"):
    """Send the hash of one's share of the seed, in answer to `AskPledge`."""

    match: int
    pledge: Hex


class Reveal(Message, frozen=True, tag="reveal"):
    """Send one's share of the seed, in answer to `Proposed`."""

    match: int
    share: Hex


class Resync(Message, frozen=True, tag="resync"):
    """Ask for the table and a snapshot again."""


class Say(Message, frozen=True, tag="say"):
    """Chat, at the table if the connection is at one, else in the lobby."""

    text: str


class AskHistory(Message, frozen=True, tag="ask-history"):
    """Ask for the latest finished matches: one's own, or everyone's. `before` pages back."""

    mine: bool = True
    before: int | None = None


class AskRecord(Message, frozen=True, tag="ask-record"):
    """Ask for the record of a finished match."""

    match: int


class AskRatings(Message, frozen=True, tag="ask-ratings"):
    """Ask for a game's ratings."""

    game: str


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
    | AskHistory
    | AskRecord
    | AskRatings
    | AdminRequest
    | PlayerRequest
    | Undo
)
Request = Play | Command
