"""Who is here. A player is a key, and may have several connections."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.requests import Command
from nopcore.text import N_, fold

if TYPE_CHECKING:
    from nopserver.table.table import Table


@dataclass(eq=False, slots=True)
class Player:
    key: str
    name: str
    connections: list["Connection"] = field(default_factory=list)
    tables: list["Table"] = field(default_factory=list)
    """Where this player has a seat."""


@dataclass(eq=False, slots=True)
class Connection:
    """`route` is its ZeroMQ routing id, and `key` the one that it proved to hold."""

    route: bytes
    key: str
    address: str
    open: bool = True
    player: Player | None = None
    window: str = ""
    table: "Table | None" = None
    seat: "Seat | None" = None
    credit: int = 0
    silent_seconds: int = 0
    stalled_seconds: int | None = None
    """Counts while it reads too slowly, and misses messages. It then gets a snapshot."""
    deferred: tuple[Command, ...] = ()
    """The last few things that it asked while the journal was out of order."""

    def __str__(self) -> str:
        return self.player.name if self.player else self.address


@dataclass(eq=False, slots=True)
class Seat:
    """A bot's seat has no `player`. A person with no `connection` is away."""

    name: str
    player: Player | None = None
    connection: Connection | None = None
    ready: bool = True
    resigned: bool = False
    stand_in: bool = False

    @property
    def away(self) -> bool:
        return self.player is not None and self.connection is None and not self.resigned

    @property
    def automatic(self) -> bool:
        return self.player is None or self.resigned or self.stand_in


class Roster:
    """A name is its player's for as long as they are connected or have a seat."""

    def __init__(self) -> None:
        self.online: dict[str, Player] = {}
        self._by_key: dict[str, Player] = {}
        self._by_name: dict[str, Player] = {}

    def knows(self, key: str) -> bool:
        return key in self._by_key

    def arrive(self, connection: Connection, name: str) -> Player:
        if connection.key not in self._by_key and fold(name) in self._by_name:
            raise NopError(
                N_("Someone here is already called {name}. Choose another name."),
                code=ErrorCode.NAME,
                name=name,
            )
        player = self.online[connection.key] = self.recall(connection.key, name)
        player.connections.append(connection)
        connection.player = player
        return player

    def recall(self, key: str, name: str) -> Player:
        if key not in self._by_key:
            self._by_key[key] = Player(key, name)
            self._by_name.setdefault(fold(name), self._by_key[key])
        return self._by_key[key]

    def release(self, player: Player) -> None:
        """Call when a player has lost a connection or a seat."""
        if player.connections:
            return
        self.online.pop(player.key, None)
        if not player.tables:
            self._by_key.pop(player.key, None)
            if self._by_name.get(fold(player.name)) is player:
                del self._by_name[fold(player.name)]
