"""The tables at which fixtures are played: reserving them, waiting for players, and results."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.features import Feature
from nopcore.protocol.requests import Setup
from nopcore.protocol.tournaments import TournamentStage
from nopcore.text import N_
from nopserver.chat.server_lines import ServerLines, server_line
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.lobby.lobby import Lobby
from nopserver.lobby.table_directory import TableDirectory
from nopserver.log import log
from nopserver.players.placing import places
from nopserver.store.rows import MatchStatus
from nopserver.store.tournaments import Fixture
from nopserver.table import unseat_reasons
from nopserver.table.live_match import FinishedMatch
from nopserver.table.table import Table
from nopserver.tournaments.tournament import Tournament

RETRY_SECONDS = 30
"""After a table could not be reserved, or while a deal drags on."""


@dataclass(eq=False)
class FixtureTable:
    """A fixture's open table. `deadline` is when those who have not come forfeit."""

    tournament: Tournament
    fixture: Fixture
    table: Table
    deadline: Timer | None = None

    def key_of(self, player: int) -> str:
        return self.tournament.row.entrants[player].key

    def stop_waiting(self) -> None:
        if self.deadline is not None:
            self.deadline.cancel()
        self.deadline = None


@dataclass(eq=False)
class FixtureTables:
    """Keeps a table open for each fixture that is due, and writes into it what happens there."""

    _lobby: Lobby
    _tables: TableDirectory
    _lines: ServerLines
    _later: StartTimer
    _seat_name: Callable[[str], str]

    def __post_init__(self) -> None:
        self.open: dict[Fixture, FixtureTable] = {}
        self._retrying: set[Tournament] = set()
        self.on_change: list[Callable[[Tournament], None]] = []
        """Told of a changed fixture within the transaction of its match, and mid-change."""

    def restore(self, tournament: Tournament) -> None:
        """Take up its matches in play. One that could not be restored is played again."""
        for fixture in tournament.undecided():
            if table := self._tables.by_first_match.get(fixture.match):
                self._attach(tournament, fixture, table)
            else:
                fixture.match = 0

    def tidy(self, tournament: Tournament) -> None:
        """Close the tables that it no longer needs, and free the seats of those who forfeited."""
        due = set() if tournament.finished else set(tournament.undecided())
        for held in [held for held in self.open.values() if held.tournament is tournament]:
            fixture = held.fixture
            if fixture not in due:
                self._close(
                    held,
                    _forfeited()
                    if fixture.places
                    else unseat_reasons.abandoned(MatchStatus.CALLED_OFF),
                )
            elif not fixture.match:
                self._drop_absent(held)
                if tournament.row.stage is TournamentStage.PAUSED:
                    held.stop_waiting()
                elif held.deadline is None:
                    held.deadline = self._later(tournament.row.wait, partial(self._time_up, held))

    def players(self, asking: Tournament) -> set[str]:
        """Who has a table. A league's can be adjourned for weeks, so only leagues wait for it."""
        return {
            held.key_of(player)
            for held in self.open.values()
            if asking.league or not held.tournament.league
            for player in held.fixture.present
        }

    def call(self, tournament: Tournament, ready: Iterable[str]) -> None:
        """Reserve each table whose players are free, and in a league `ready` too."""
        entrants, waiting = tournament.row.entrants, set(ready)
        busy = self.players(tournament)
        for fixture in tournament.undecided():
            if fixture in self.open:
                continue
            keys = [entrants[player].key for player in fixture.present]
            due = tournament.row.stage is TournamentStage.RUNNING and busy.isdisjoint(keys)
            # One that has a table's name was called before a restart.
            if fixture.table or (due and (not tournament.league or waiting.issuperset(keys))):
                busy.update(keys)
                self._reserve(tournament, fixture, keys)
        self.tidy(tournament)

    def _reserve(self, tournament: Tournament, fixture: Fixture, keys: list[str]) -> None:
        row, number = tournament.row, tournament.rounds[fixture.round - 1].index(fixture) + 1
        name = self._tables.free_name(fixture.table or f"{row.name} {fixture.round}.{number}")
        setup = Setup(row.game, len(keys), options=row.options)
        try:
            table = self._lobby.reserve(name, setup, {key: self._seat_name(key) for key in keys})
        except NopError as error:
            if tournament not in self._retrying:
                log.warning("The table '%s' of a tournament could not be opened: %s", name, error)
                self._retrying.add(tournament)
                self._later(RETRY_SECONDS, partial(self._retry, tournament))
            return
        fixture.table = table.name
        self._attach(tournament, fixture, table)
        self._call_older_clients(table)

    def _retry(self, tournament: Tournament) -> None:
        self._retrying.discard(tournament)
        self._tell(tournament)

    def _call_older_clients(self, table: Table) -> None:
        windows = [c for s in table.seating.seats if s.player for c in s.player.connections]
        call = N_("Your table in {name} is ready: join '{table}' in the lobby.")
        line = server_line(call, name=table.settings.tournament, table=table.name)
        self._lines.tell([c for c in windows if Feature.TOURNAMENTS not in c.features], line)

    def _attach(self, tournament: Tournament, fixture: Fixture, table: Table) -> None:
        held = self.open[fixture] = FixtureTable(tournament, fixture, table)
        table.settings.tournament = tournament.name
        table.on_change.append(partial(self._table_changed, held))
        table.on_result.append(partial(self._finished, held))

    def _table_changed(self, held: FixtureTable, table: Table) -> None:
        fixture = held.fixture
        if fixture not in self.open:
            return
        if table.closed:
            # Its match expired or was set aside, so the players are called again.
            self._forget(held)
            fixture.match = 0
        elif table.live is not None and not fixture.match:
            held.stop_waiting()
            fixture.match = table.live.terms.match
        else:
            return
        self._tell(held.tournament)

    def _finished(self, held: FixtureTable, finished: FinishedMatch) -> None:
        self._forget(held)
        by_player = dict(zip(held.fixture.present, places(finished), strict=True))
        held.tournament.record(held.fixture, by_player)
        self._tell(held.tournament)

    def _time_up(self, held: FixtureTable) -> None:
        tournament, fixture = held.tournament, held.fixture
        away = {seat.player.key for seat in held.table.seating.seats if seat.player and seat.away}
        missing = [player for player in fixture.present if held.key_of(player) in away]
        if not missing or held.table.deal is not None:
            held.deadline = self._later(RETRY_SECONDS, partial(self._time_up, held))
            return
        held.deadline = None
        if tournament.league:
            self._close(held, _put_off())
        else:
            log.info("'%s' waited in vain for %d of its players", held.table.name, len(missing))
            tournament.miss(fixture, missing)
            self.tidy(tournament)
        self._tell(tournament)

    def _drop_absent(self, held: FixtureTable) -> None:
        table, gone = held.table, {held.key_of(player) for player in held.fixture.absent}
        if seats := [s for s in table.seating.seats if s.player and s.player.key in gone]:
            for seat in seats:
                seat.reserved = False
            table.settings.size -= len(seats)
            table.dismiss(seats, _forfeited())

    def _close(self, held: FixtureTable, reason: NopError) -> None:
        self._forget(held)
        held.table.call_off(reason)

    def _forget(self, held: FixtureTable) -> None:
        held.stop_waiting()
        held.fixture.table = ""
        del self.open[held.fixture]

    def _tell(self, tournament: Tournament) -> None:
        for listener in self.on_change:
            listener(tournament)


def _forfeited() -> NopError:
    return NopError(
        N_("That match is decided by forfeit: a player has withdrawn, or did not come."),
        code=ErrorCode.CLOSED,
    )


def _put_off() -> NopError:
    return NopError(
        N_("Not everyone came, so that match is left for another time."), code=ErrorCode.CLOSED
    )
