"""Keeps those who follow the tournaments up to date, wherever they are."""

from dataclasses import dataclass

from nopcore.protocol.tournaments import Entries, Entry, TournamentReport, Tournaments
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.table.table import Table
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.reports import TournamentReports
from nopserver.tournaments.tournament import Tournament

GATHER_SECONDS = 0.2
FOLLOWERS_A_SECOND = 2000
FIXTURES_A_SECOND = 5000
"""Of reports. A large league's is sent less often."""


@dataclass(eq=False, slots=True)
class _Follower:
    """What one connection wants in full, and what it was last sent."""

    watched: Tournament | None = None
    listing: Tournaments | None = None
    entries: Entries | None = None
    report: TournamentReport | None = None


@dataclass(eq=False)
class TournamentFeed:
    """Sends each follower the list, their own entries and one report, when these have changed."""

    _director: TournamentDirector
    _reports: TournamentReports
    _roster: Roster
    _outbox: Outbox
    _later: StartTimer

    def __post_init__(self) -> None:
        self._followers: dict[Connection, _Follower] = {}
        self._timer: Timer | None = None
        self._director.on_change.append(lambda _: self.changed())
        self._roster.on_leave.append(self._leave)

    def follow(self, connection: Connection, watched: Tournament | None) -> None:
        self._followers[connection] = _Follower(watched)
        self._send([connection])
        self._presence_changed()

    def answer(self, connection: Connection) -> None:
        """Send its entries now, changed or not. It follows from then on."""
        self._followers.setdefault(connection, _Follower()).entries = None
        self._send([connection])

    def table_changed(self, table: Table) -> None:
        """Listens to every table, as a match that begins or ends changes who is free."""
        if not table.settings.tournament:
            self._presence_changed()
            return
        for follower in self._followers.values() if table.closed else ():
            # A table of the same name may follow, which is news although it looks the same.
            if follower.entries and any(e.table == table.name for e in follower.entries.entries):
                follower.entries = None
        self.changed()

    def changed(self) -> None:
        if self._followers and self._timer is None:
            watched = {each.watched for each in self._followers.values() if each.watched}
            fixtures = sum(len(fixtures) for each in watched for fixtures in each.rounds)
            busy = len(self._followers) / FOLLOWERS_A_SECOND + fixtures / FIXTURES_A_SECOND
            self._timer = self._later(max(GATHER_SECONDS, busy), self._publish)

    def _presence_changed(self) -> None:
        if any(each.league and not each.finished for each in self._director.by_name.values()):
            self.changed()

    def _leave(self, connection: Connection) -> None:
        self._director.forget(connection)
        if self._followers.pop(connection, None):
            self._presence_changed()

    def _publish(self) -> None:
        self._timer = None
        self._send(list(self._followers))
        if any(connection.stalled_seconds is not None for connection in self._followers):
            self.changed()

    def _send(self, connections: list[Connection]) -> None:
        listed, outbox = self._reports.listed(), self._outbox
        listing = Tournaments(tuple(map(self._reports.listing, listed)))
        entries = self._entries(listed, {connection.key for connection in connections})
        reports: dict[Tournament, tuple[TournamentReport, list[Connection]]] = {}
        behind = []
        for connection in connections:
            follower = self._followers[connection]
            if connection.stalled_seconds is not None:
                # It is missing messages, so it gets everything once it reads again.
                follower.listing = follower.entries = follower.report = None
                continue
            if follower.listing != listing:
                behind.append(connection)
            follower.listing = listing
            if (watched := follower.watched) is not None:
                if watched not in reports:
                    reports[watched] = self._reports.report(watched), []
                report, readers = reports[watched]
                if follower.report != report:
                    readers.append(connection)
                follower.report = report
        outbox.send_all(behind, listing)
        for report, readers in reports.values():
            outbox.send_all(readers, report)
        for connection in connections:
            follower = self._followers[connection]
            own = Entries(tuple(entries.get(connection.key, ())))
            if connection.stalled_seconds is None and follower.entries != own:
                follower.entries = own
                outbox.send(connection, own)

    def _entries(self, listed: list[Tournament], keys: set[str]) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for tournament in listed:
            entrants = [entrant.key for entrant in tournament.row.entrants]
            if not keys.isdisjoint(entrants):
                free = set(filter(self._is_free, entrants))
                for key, entry in self._reports.entries(tournament, free).items():
                    found.setdefault(key, []).append(entry)
        return found

    def _is_free(self, key: str) -> bool:
        """Here, able to be asked, and at no table."""
        windows = self._roster.windows(key)
        follows = any(window in self._followers for window in windows)
        return follows and not any(map(self._director.is_seated, windows))
