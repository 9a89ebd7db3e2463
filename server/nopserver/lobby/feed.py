"""The lobby as its readers see it. Its size and its rate do not grow with the tables."""

from itertools import chain, islice

from nopcore.protocol.replies import Listing, LobbyInfo
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.table.table import Table

SHOWN = 50
GATHER_SECONDS = 0.2
READERS_A_SECOND = 2000


class LobbyFeed:
    """Keeps the list of public tables, and sends it to those who browse when it has changed."""

    def __init__(self, roster: Roster, outbox: Outbox, later: StartTimer) -> None:
        self.readers: dict[Connection, None] = {}
        self.open: dict[Table, None] = {}
        self._others: dict[Table, None] = {}
        self._adjourned: dict[Table, None] = {}
        self._roster, self._outbox, self._later = roster, outbox, later
        self._timer: Timer | None = None
        self._published: LobbyInfo | None = None

    def subscribe(self, connection: Connection) -> None:
        self.readers[connection] = None
        lobby = self._describe()
        self._outbox.send(connection, lobby)
        if lobby != self._published:
            self._published = lobby if len(self.readers) == 1 else None

    def list(self, table: Table) -> None:
        if table.settings.code:
            return
        here = self.open if table.has_room else self._adjourned if table.adjourned else self._others
        for there in (self.open, self._others, self._adjourned):
            if there is not here:
                there.pop(table, None)
        here[table] = None
        if table.closed:
            del here[table]
        self.changed()

    def changed(self) -> None:
        if self.readers and self._timer is None:
            seconds = max(GATHER_SECONDS, len(self.readers) / READERS_A_SECOND)
            self._timer = self._later(seconds, self._publish)

    def _publish(self) -> None:
        self._timer = None
        if (lobby := self._describe()) != self._published:
            self._published = lobby
            self._outbox.send_all(self.readers, lobby)

    def _describe(self) -> LobbyInfo:
        """The newest come first, as that is what a friend is looking for."""
        online, groups = self._roster.people, (self.open, self._others, self._adjourned)
        listings = tuple(
            Listing(
                table.name,
                table.settings.kind.name,
                table.settings.size,
                tuple(seat.name for seat in table.seating.seats if not seat.resigned),
                table.phase != "waiting",
                table.adjourned,
            )
            for table in islice(chain(*map(reversed, groups)), SHOWN)
        )
        names = tuple(player.name for player in islice(reversed(online.values()), SHOWN))
        return LobbyInfo(listings, names, sum(map(len, groups)), len(online))
