"""The server's own sentences in the chat: to a few players, or announced to all."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from nopcore.protocol.chat import Chat, ServerLine
from nopcore.protocol.features import Feature
from nopcore.protocol.names import SERVER_NAME
from nopcore.text import fill
from nopserver.chat.once import OncePerWindow
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.table.table import Whereabouts


class _Standing(NamedTuple):
    """An announcement that latecomers are still told."""

    number: int
    line: Callable[[], ServerLine]
    until: float


def server_line(template: str, /, **values: object) -> ServerLine:
    """`N_` should mark the template."""
    spelled = {name: str(value) for name, value in values.items()}
    return ServerLine(fill(template, spelled), template, spelled)


class ServerLines:
    """Sends such lines in the form that each client knows, and repeats announcements."""

    def __init__(
        self, roster: Roster, whereabouts: Whereabouts, outbox: Outbox, now: Callable[[], float]
    ) -> None:
        self._roster, self._whereabouts, self._outbox, self._now = roster, whereabouts, outbox, now
        self._standing: dict[str, _Standing] = {}
        self._numbers, self._once = count(), OncePerWindow()

    def tell(self, connections: Iterable[Connection], line: ServerLine) -> None:
        for connection in connections:
            if Feature.CHAT in connection.features:
                self._outbox.send(connection, line)
            else:
                at_table = connection in self._whereabouts
                self._outbox.send(connection, Chat(SERVER_NAME, line.message, at_table))

    def announce(self, topic: str, line: Callable[[], ServerLine], seconds: float) -> None:
        """Tell everyone now, and whoever comes within `seconds`, until that topic has news."""
        standing = _Standing(next(self._numbers), line, self._now() + seconds)
        self._standing[topic] = standing
        self._repeat(standing, self._roster.greeted())

    def arrived(self, connection: Connection) -> None:
        for standing in self._standing.values():
            if self._now() < standing.until:
                self._repeat(standing, [connection])

    def _repeat(self, standing: _Standing, connections: Iterable[Connection]) -> None:
        line = standing.line()
        unaware = (one for one in connections if self._once.is_new(one, standing.number))
        self.tell(unaware, ServerLine(line.message, line.template, line.values, announcement=True))
