"""Opening and closing connections."""

from collections import Counter
from collections.abc import Callable

from nopserver.delivery.outbox import Wire
from nopserver.delivery.roster import Connection, Roster
from nopserver.log import log


class Connections:
    """The open connections. Those in `on_leave` are told when a player's one has closed."""

    def __init__(self, wire: Wire, roster: Roster) -> None:
        self.all: dict[Connection, None] = {}
        self.per_address: Counter[str] = Counter()
        self.on_leave: list[Callable[[Connection], None]] = []
        self._wire, self._roster = wire, roster

    def of_players(self) -> list[Connection]:
        return [connection for connection in self.all if connection.player is not None]

    def open(self, connection: Connection) -> None:
        self.all[connection] = None
        self.per_address[connection.address] += 1

    def close(self, connection: Connection) -> None:
        if not connection.open:
            return
        connection.open = False
        del self.all[connection]
        self.per_address[connection.address] -= 1
        if not self.per_address[connection.address]:
            del self.per_address[connection.address]
        self._wire.hang_up(connection)
        if (player := connection.player) is not None:
            log.info("%s disconnected", player.name)
            player.connections.remove(connection)
            for listener in self.on_leave:
                listener(connection)
            self._roster.release(player)
