"""What the server checks once a second."""

from dataclasses import dataclass
from functools import partial

from nopcore.protocol.limits import SILENCE_SECONDS
from nopcore.protocol.replies import Pong
from nopserver.clock import AwakeClock
from nopserver.delivery.committer import Committer
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.lobby.lobby import Lobby
from nopserver.log import log
from nopserver.requests.dispatcher import Dispatcher


@dataclass(eq=False)
class Watchdog:
    """Each second it retries a paused journal, refills credit, and sees to quiet connections.

    Nobody's silence counts during a thaw, as what they sent may not have been read yet.
    """

    _clock: AwakeClock
    _roster: Roster
    _committer: Committer
    _outbox: Outbox
    _dispatcher: Dispatcher
    _lobby: Lobby

    def __post_init__(self) -> None:
        self._next = self._clock.call_later(1, self._tick)

    def stop(self) -> None:
        self._next.cancel()

    def _tick(self) -> None:
        self._next = self._clock.call_later(1, self._tick)
        if self._committer.trouble is not None and self._committer.recover():
            self._lobby.carry_on()
            for connection in self._roster.greeted():
                self._dispatcher.run_deferred(connection)
        thawing = self._clock.thawing
        for connection in list(self._roster.connections):
            self._dispatcher.refill(connection)
            connection.silent_seconds += not thawing
            if connection.silent_seconds > SILENCE_SECONDS:
                self._roster.close(connection)
            elif connection.stalled_seconds is not None:
                self._retry_stalled(connection, connection.stalled_seconds)
        self._committer.flush()

    def _retry_stalled(self, connection: Connection, stalled: int) -> None:
        connection.stalled_seconds = stalled + 1
        if stalled > SILENCE_SECONDS:
            log.info("Cut off %s, who stopped reading", connection)
            self._roster.close(connection)
        else:
            self._dispatcher.submit(connection, partial(self._catch_up, connection))

    def _catch_up(self, connection: Connection) -> None:
        """A reader that fell behind gets everything anew once it has room."""
        behind = connection.open and connection.stalled_seconds is not None
        if behind and self._committer.trouble is None and self._outbox.send_now(connection, Pong()):
            connection.stalled_seconds = None
            if self._lobby.follows_something(connection):
                self._lobby.resync(connection, missed=True)
            else:
                # What it missed is not known. Its client will come back and ask again.
                self._roster.close(connection)
