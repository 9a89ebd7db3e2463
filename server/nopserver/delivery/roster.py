"""Who is here: each connection, and the player whose key it holds."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.features import Feature
from nopcore.protocol.lookalikes import NamesInUse
from nopcore.protocol.requests import Request
from nopcore.text import N_
from nopserver.log import log


@dataclass(eq=False, slots=True)
class Player:
    """A person or a program, known by a key. One player may have several connections."""

    key: str
    name: str
    connections: list["Connection"] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    """The names of the tables where this player has a seat."""


@dataclass(eq=False, slots=True)
class Connection:
    """One client's socket. `route` is its ZeroMQ routing id, and `key` the one that it holds."""

    route: bytes
    key: str
    address: str
    open: bool = True
    player: Player | None = None
    host: bool = False
    """It is `nopadmin`, which has no player."""
    window: str = ""
    features: frozenset[Feature] = frozenset()
    spent: int = 0
    """The credit that its requests have cost, less what has been refilled."""
    silent_seconds: int = 0
    stalled_seconds: int | None = None
    """Counts while it reads too slowly, and misses messages. It then gets a snapshot."""
    deferred: tuple[Request, ...] = ()
    """The last few things that it asked while play was paused."""

    def __str__(self) -> str:
        return self.player.name if self.player else "nopadmin" if self.host else self.address

    def require_player(self) -> Player:
        if self.player is None:
            raise NopError(N_("Send a hello first."), code=ErrorCode.HELLO)
        return self.player


class Roster:
    """The open connections, and the players, each kept while connected or holding a seat.

    Those in `on_close` are told when any connection has closed; those in `on_leave`, a player's.
    """

    def __init__(self, hang_up: Callable[[Connection], None]) -> None:
        self.connections: dict[Connection, None] = {}
        self.per_address: Counter[str] = Counter()
        self.on_close: list[Callable[[Connection], None]] = []
        self.on_leave: list[Callable[[Connection], None]] = []
        self.online: dict[str, Player] = {}
        self._by_key: dict[str, Player] = {}
        self._names = NamesInUse()
        self._hang_up = hang_up

    def greeted(self) -> list[Connection]:
        """The connections that have said hello."""
        return [connection for connection in self.connections if connection.player is not None]

    def open(self, connection: Connection) -> None:
        self.connections[connection] = None
        self.per_address[connection.address] += 1

    def close(self, connection: Connection) -> None:
        if not connection.open:
            return
        connection.open = False
        del self.connections[connection]
        self._uncount(connection.address)
        self._hang_up(connection)
        for listener in self.on_close:
            listener(connection)
        if (player := connection.player) is not None:
            log.info("%s disconnected", player.name)
            player.connections.remove(connection)
            for listener in self.on_leave:
                listener(connection)
            self.release(player)

    def readdress(self, connection: Connection, address: str) -> None:
        """From now on the connection counts as coming from `address`."""
        self._uncount(connection.address)
        connection.address = address
        self.per_address[address] += 1

    def _uncount(self, address: str) -> None:
        self.per_address[address] -= 1
        if not self.per_address[address]:
            del self.per_address[address]

    def knows(self, key: str) -> bool:
        return key in self._by_key

    def arrive(self, connection: Connection, name: str) -> Player:
        if connection.key not in self._by_key and (taken := self._names.like(name)):
            raise NopError(
                N_("Someone here is already called {name}. Choose another name."),
                code=ErrorCode.NAME,
                name=taken,
            )
        player = self.online[connection.key] = self.recall(connection.key, name)
        player.connections.append(connection)
        connection.player = player
        return player

    def recall(self, key: str, name: str) -> Player:
        if key not in self._by_key:
            self._by_key[key] = Player(key, name)
            self._names.add(name)
        return self._by_key[key]

    def release(self, player: Player) -> None:
        """Call when a player has lost a connection or a seat."""
        if player.connections:
            return
        self.online.pop(player.key, None)
        if not player.tables and (gone := self._by_key.pop(player.key, None)):
            self._names.remove(gone.name)
