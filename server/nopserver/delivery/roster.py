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
    """One client's socket. `route` is its ZeroMQ routing id, and `device` the key that it holds.

    `key` is the id of its player. It is the device's own key unless the hello finds it linked.
    """

    route: bytes
    key: str
    address: str
    device: str = field(init=False)
    open: bool = True
    player: Player | None = None
    host: bool = False
    """It is `nopadmin`, which has no player."""
    screen: bool = False
    """It is a big screen, with nobody to talk to."""
    window: str = ""
    features: frozenset[Feature] = frozenset()
    spent: int = 0
    """The credit that its requests have cost, less what has been refilled."""
    silent_seconds: int = 0
    stalled_seconds: int | None = None
    """Counts while it reads too slowly, and misses messages. It then gets a snapshot."""
    deferred: tuple[Request, ...] = ()
    """The last few things that it asked while play was paused."""

    def __post_init__(self) -> None:
        self.device = self.key

    def __str__(self) -> str:
        return self.player.name if self.player else "nopadmin" if self.host else self.address

    def require_player(self) -> Player:
        if self.player is None:
            raise NopError(N_("Send a hello first."), code=ErrorCode.HELLO)
        return self.player


class Roster:
    """The open connections, and the players, each kept while connected or holding a seat.

    Those in `on_close` are told when any connection has closed; those in `on_leave`, a player's;
    those in `on_release`, when a player is no longer kept.
    """

    def __init__(self, hang_up: Callable[[Connection], None]) -> None:
        self.connections: dict[Connection, None] = {}
        self.per_address: Counter[str] = Counter()
        self.on_close: list[Callable[[Connection], None]] = []
        self.on_leave: list[Callable[[Connection], None]] = []
        self.on_release: list[Callable[[Player], None]] = []
        self.online: dict[str, Player] = {}
        self.people: dict[str, Player] = {}
        """Those who are `online`, less the big screens."""
        self._by_key: dict[str, Player] = {}
        self._by_name: dict[str, Player] = {}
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

    def get(self, key: str) -> Player | None:
        return self._by_key.get(key)

    def windows(self, key: str) -> list[Connection]:
        """A copy of a player's connections, which are none if they are not online."""
        player = self.online.get(key)
        return list(player.connections) if player else []

    def called(self, name: str) -> Player | None:
        """Whoever is kept under that name, or one that could be taken for it."""
        return self._by_name.get(self._names.like(name) or "")

    def rename(self, player: Player, name: str) -> None:
        self._free_name(player)
        player.name = name
        self._take_name(player)

    def arrive(self, connection: Connection, name: str) -> Player:
        if connection.key not in self._by_key and (taken := self._names.like(name)):
            raise NopError(
                N_("Someone here is already called {name}. Choose another name."),
                code=ErrorCode.NAME,
                name=taken,
            )
        player = self.online[connection.key] = self.recall(connection.key, name)
        if not connection.screen:
            self.people[connection.key] = player
        player.connections.append(connection)
        connection.player = player
        return player

    def recall(self, key: str, name: str) -> Player:
        if key not in self._by_key:
            self._by_key[key] = Player(key, name)
            self._take_name(self._by_key[key])
        return self._by_key[key]

    def release(self, player: Player) -> None:
        """Call when a player has lost a connection or a seat."""
        if player.connections:
            return
        self.online.pop(player.key, None)
        self.people.pop(player.key, None)
        if not player.tables and (gone := self._by_key.pop(player.key, None)):
            self._free_name(gone)
            for listener in self.on_release:
                listener(gone)

    def _take_name(self, player: Player) -> None:
        self._names.add(player.name)
        self._by_name[player.name] = player

    def _free_name(self, player: Player) -> None:
        self._names.remove(player.name)
        if self._by_name.get(player.name) is player:
            del self._by_name[player.name]
