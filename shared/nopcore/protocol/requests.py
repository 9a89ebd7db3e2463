"""What a client sends. `Play` is an array, to be small; the rest are maps with a `type`."""

from typing import Any

import msgspec

from nopcore.record import Hex
from nopcore.text import kebab


class Message(msgspec.Struct, frozen=True, tag=kebab):
    pass


def type_of(message: Message | type[Message]) -> str:
    return str(message.__struct_config__.tag)


class Play(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`decision` is the number of moves that this seat has made in the match."""

    match: int
    decision: int
    move: Any


class Hello(Message, frozen=True):
    """`window` is any random word that a client repeats when it reconnects.

    It lets the server drop the dead connection, and not take it for a second window.
    """

    version: int
    name: str = ""
    password: str = ""
    window: str = ""


class Ping(Message, frozen=True):
    pass


class Browse(Message, frozen=True):
    """Follow the lobby and its chat, until this connection comes to a table."""


class Setup(msgspec.Struct, frozen=True):
    """A new table. Options are spelled as they are typed.

    With `auto` the match starts when the seats are full; otherwise the creator starts it.
    """

    game: str
    seats: int | None = None
    bots: int = 0
    options: dict[str, str] = {}
    auto: bool = True


class Create(Message, frozen=True):
    """An empty name asks the server for one."""

    table: str
    setup: Setup


class Join(Message, frozen=True):
    """Go back to one's seat, else take a free one, else create the table from `setup`.

    A private table needs its `code`, which also finds it without the name.
    """

    table: str = ""
    code: str = ""
    watch: bool = False
    setup: Setup | None = None


class QuickPlay(Message, frozen=True):
    game: str


class Resume(Message, frozen=True):
    """Go back to a match after a lost connection, or get its result if it has ended.

    Unlike `Join`, it does not take the seat from another window that has it now.
    """

    match: int
    watch: bool = False
    code: str = ""


class Leave(Message, frozen=True):
    """Get up from the table. During a match the seat is kept, as if the player were away."""


class AddBot(Message, frozen=True):
    pass


class Remove(Message, frozen=True):
    """Take a bot or a person off the table, before the start."""

    name: str


class Start(Message, frozen=True):
    pass


class Rematch(Message, frozen=True):
    pass


class Resign(Message, frozen=True):
    match: int


class Pledge(Message, frozen=True):
    match: int
    pledge: Hex


class Reveal(Message, frozen=True):
    match: int
    share: Hex


class Resync(Message, frozen=True):
    """Ask for the table and a snapshot again."""


class Say(Message, frozen=True):
    """Chat, at the table if the connection is at one, else in the lobby."""

    text: str


class AskHistory(Message, frozen=True):
    """The latest finished matches: one's own, or everyone's. `before` pages back."""

    mine: bool = True
    before: int | None = None


class AskRecord(Message, frozen=True):
    match: int


class AskRatings(Message, frozen=True):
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
)
Request = Play | Command
