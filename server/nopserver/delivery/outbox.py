"""The one way out to clients: a queue of packed notices, and the wire that takes them."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import Protocol

from nopcore.protocol.codec import pack
from nopcore.protocol.replies import Notice
from nopserver.delivery.roster import Connection


class Undelivered(Enum):
    """Why the wire did not take a message."""

    FULL = auto()
    GONE = auto()


class Wire(Protocol):
    """What carries bytes to connections: the router, or a test."""

    def send(self, connection: Connection, data: bytes) -> Undelivered | None: ...
    def sent(self) -> None:
        """Called after each run of sends."""

    def hang_up(self, connection: Connection) -> None: ...


class Outbox:
    """Holds what is to be sent, in order, until the `Committer` has it delivered.

    `notices` and `size` count all that it has ever been given, so that a sender can be charged.
    """

    def __init__(self, wire: Wire) -> None:
        self.notices = self.size = 0
        self._wire = wire
        self._queue: list[tuple[Connection, bytes]] = []

    def send(self, connection: Connection, notice: Notice) -> None:
        self.send_packed(connection, pack(notice))

    def send_packed(self, connection: Connection, data: bytes) -> None:
        self._queue.append((connection, data))
        self.notices += 1
        self.size += len(data)

    def send_all(self, connections: Iterable[Connection], notice: Notice) -> None:
        data = pack(notice)
        self.send_each([(connection, data) for connection in connections])

    def send_each(self, messages: list[tuple[Connection, bytes]]) -> None:
        self._queue += messages
        self.notices += len(messages)
        for _, data in messages:
            self.size += len(data)

    def send_now(self, connection: Connection, notice: Notice) -> bool:
        """Skip the queue, with a notice that tells nothing of a match. True if it went."""
        undelivered = self._wire.send(connection, pack(notice))
        self._wire.sent()
        return undelivered is None

    def deliver(self) -> list[Connection]:
        """Empty the queue. Gives the connections that turned out to have gone."""
        if not self._queue:
            return []
        queue, self._queue = self._queue, []
        send, gone = self._wire.send, []
        for connection, data in queue:
            if connection.open and connection.stalled_seconds is None:
                undelivered = send(connection, data)
                if undelivered is None:
                    continue
                connection.stalled_seconds = 0
                if undelivered is Undelivered.GONE:
                    gone.append(connection)
        self._wire.sent()
        return gone
