"""The way out: nothing is sent until what it tells of is in the journal."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Protocol

from nopcore.errors import NopError
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import Notice
from nopserver.delivery.players import Connection
from nopserver.store.journal import Journal, StorageError


class Undelivered(Enum):
    FULL = auto()
    GONE = auto()


class Wire(Protocol):
    def send(self, connection: Connection, data: bytes) -> Undelivered | None: ...
    def sent(self) -> None:
        """Called after each run of sends."""

    def hang_up(self, connection: Connection) -> None: ...


class Handle(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """The part of an event loop that the server uses."""

    def time(self) -> float: ...
    def call_later(self, delay: float, callback: Callable[[], None], /) -> Handle: ...


class Outbox:
    """While there is `trouble` with the journal, the outbox and all timers wait."""

    def __init__(
        self,
        wire: Wire,
        clock: Clock,
        journal: Journal,
        on_gone: Callable[[Connection], None],
        on_trouble: Callable[[], None],
    ) -> None:
        self.clock = clock
        self.outbox: list[tuple[Connection, bytes]] = []
        self.trouble: NopError | None = None
        self._wire, self._journal = wire, journal
        self._on_gone, self._on_trouble = on_gone, on_trouble

    def send(self, connection: Connection, notice: Notice) -> None:
        self.outbox.append((connection, pack(notice)))

    def send_all(self, connections: Iterable[Connection], notice: Notice) -> None:
        data = pack(notice)
        self.outbox += [(connection, data) for connection in connections]

    def answer(self, connection: Connection, notice: Notice) -> None:
        """For what tells nothing of a match, and so need not wait for a journal in trouble."""
        if self.trouble is None:
            self.send(connection, notice)
        else:
            self.send_now(connection, notice)

    def send_now(self, connection: Connection, notice: Notice) -> bool:
        undelivered = self._wire.send(connection, pack(notice))
        self._wire.sent()
        return undelivered is None

    def later(self, seconds: float, action: Callable[[], None]) -> "Timer":
        return Timer(self, seconds, action)

    def flush(self) -> None:
        """Commit, then send. Whoever acts on the server's state ends with this."""
        while self.trouble is None:
            try:
                self._journal.commit()
            except StorageError as error:
                self.trouble = error
                self._on_trouble()
                return
            if not self.outbox:
                return
            self._deliver()

    def recover(self) -> bool:
        """Try the journal again."""
        try:
            self._journal.commit()
        except StorageError:
            return False
        self.trouble = None
        self.flush()
        return True

    def _deliver(self) -> None:
        outbox, self.outbox = self.outbox, []
        send, gone = self._wire.send, []
        for connection, data in outbox:
            if connection.open and connection.stalled_seconds is None:
                undelivered = send(connection, data)
                if undelivered is None:
                    continue
                connection.stalled_seconds = 0
                if undelivered is Undelivered.GONE:
                    gone.append(connection)
        self._wire.sent()
        for connection in gone:
            self._on_gone(connection)


class Timer:
    __slots__ = ("_action", "_handle", "_post", "ends")

    def __init__(self, post: Outbox, seconds: float, action: Callable[[], None]) -> None:
        self.ends = post.clock.time() + seconds
        self._post, self._action = post, action
        self._handle = post.clock.call_later(seconds, self._fire)

    def cancel(self) -> None:
        self._handle.cancel()

    def _fire(self) -> None:
        if self._post.trouble is not None:
            self._handle = self._post.clock.call_later(1, self._fire)
        else:
            self._action()
            self._post.flush()
