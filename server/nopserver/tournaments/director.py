"""Runs all the tournaments: after each change it stores it, pairs, and has the players called."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.tournaments import TOURNAMENT_NAME_CHARS
from nopcore.text import N_, clean, fold
from nopserver.background import Background
from nopserver.delivery.roster import Connection
from nopserver.delivery.timers import StartTimer
from nopserver.log import log, log_bug
from nopserver.store.tournaments import TournamentStore
from nopserver.table.table import Whereabouts
from nopserver.tournaments.fixture_tables import FixtureTables
from nopserver.tournaments.pairing import RoundToPair, pair
from nopserver.tournaments.schedules import Tables
from nopserver.tournaments.tournament import Tournament


@dataclass(eq=False)
class TournamentDirector:
    """Holds the tournaments, the oldest first. Whoever changes one then calls `review`."""

    _store: TournamentStore
    tables: FixtureTables
    _whereabouts: Whereabouts
    _later: StartTimer
    _background: Background

    def __post_init__(self) -> None:
        self.by_name: dict[str, Tournament] = {}
        """Names are folded."""
        self.ready: dict[Connection, Tournament] = {}
        """The connections that wait for a match of a league."""
        self.on_change: list[Callable[[Tournament], None]] = []
        self._being_paired: set[Tournament] = set()
        self._review_due = False
        self.tables.on_change.append(self._fixture_changed)

    def restore(self) -> None:
        """Call once the matches in play have their tables again."""
        for number in self._store.numbers():
            try:
                tournament = Tournament(*self._store.load(number))
            except ValueError as error:
                log_bug(f"Tournament {number} could not be read and was left out", error)
                continue
            self.by_name[fold(tournament.name)] = tournament
            self.tables.restore(tournament)
        self._review_all()

    def next_number(self) -> int:
        return max(self._store.numbers(), default=0) + 1

    def find(self, typed: str) -> Tournament:
        name = clean(typed)
        if tournament := self.by_name.get(fold(name)):
            return tournament
        raise NopError(
            N_("There is no tournament called {name}."),
            code=ErrorCode.TOURNAMENT,
            name=name[: 2 * TOURNAMENT_NAME_CHARS],
        )

    def add(self, tournament: Tournament) -> None:
        self.by_name[fold(tournament.name)] = tournament
        self.review(tournament)

    def delete(self, tournament: Tournament) -> None:
        del self.by_name[fold(tournament.name)]
        self._store.delete(tournament.row.number)
        self._tell(tournament)

    def review(self, tournament: Tournament) -> None:
        """Do all that follows from a change. Not for a table's listener, as it changes tables."""
        was_finished, tables = tournament.finished, len(self.tables.open)
        wanted = tournament.advance()
        self.tables.tidy(tournament)
        if len(self.tables.open) < tables:
            self._review_soon()
        self.tables.call(tournament, self.waiting(tournament))
        if self.ready:
            called = self.tables.players(tournament)
            self.ready = {c: league for c, league in self.ready.items() if c.key not in called}
        if tournament.finished and not was_finished:
            log.info("The tournament '%s' is over", tournament.name)
        self._save(tournament)
        if wanted is not None and tournament not in self._being_paired:
            self._being_paired.add(tournament)
            self._background(partial(pair, wanted), partial(self._paired, tournament, wanted))

    def waiting(self, tournament: Tournament) -> set[str]:
        """The players who wait for a match of this league, and have no seat anywhere else."""
        return {
            connection.key
            for connection, awaited in self.ready.items()
            if awaited is tournament and not self.is_seated(connection)
        }

    def is_seated(self, connection: Connection) -> bool:
        table = self._whereabouts.get(connection)
        return table is not None and table.seating.seat_at(connection) is not None

    def forget(self, connection: Connection) -> None:
        if tournament := self.ready.pop(connection, None):
            self._tell(tournament)

    def check_merge(self, old: str, kept: str) -> None:
        """One player cannot be two entrants, and a seat that is kept cannot change hands."""
        for tournament in self.by_name.values():
            index = None if tournament.finished else tournament.index(old)
            called = any(f.table and index in f.present for f in tournament.undecided())
            if called or (index is not None and tournament.index(kept) is not None):
                raise tournament.refusal(
                    N_("This device's player is in the tournament {name}. Link it after that.")
                )

    def merge(self, old: str, kept: str) -> None:
        """Where both have played, the old entrant is withdrawn, as a correction may reopen it."""
        for tournament in self.by_name.values():
            if (index := tournament.index(old)) is None:
                continue
            if tournament.index(kept) is None:
                tournament.row.entrants[index].key = kept
            else:
                tournament.row.entrants[index].withdrawn = True
            self._save(tournament)

    def withdraw_from_all(self, key: str) -> None:
        """As an organiser would. A match in play still counts."""
        for tournament in self.by_name.values():
            if not tournament.finished and (index := tournament.index(key)) is not None:
                tournament.withdraw(index, by_organiser=True)
                self.review(tournament)

    def round_of(self, match: int) -> tuple[str, int] | None:
        """The tournament and the round in which a match's own result counts, if any."""
        for tournament in self.by_name.values():
            for fixture in chain(*tournament.rounds):
                if fixture.match == match and not fixture.corrected:
                    return tournament.name, fixture.round
        return None

    def _paired(self, tournament: Tournament, wanted: RoundToPair, tables: Tables) -> None:
        def take() -> None:
            self._being_paired.discard(tournament)
            if self.by_name.get(fold(tournament.name)) is tournament:
                # Meanwhile someone may have entered or withdrawn, and then it is paired anew.
                if tournament.advance() == wanted:
                    tournament.add_round(tables)
                self.review(tournament)

        self._later(0, take)

    def _fixture_changed(self, tournament: Tournament) -> None:
        """A result is stored with its match. What follows from it can be worked out again."""
        self._save(tournament)
        self._review_soon()

    def _review_soon(self) -> None:
        if not self._review_due:
            self._review_due = True
            self._later(0, self._review_all)

    def _review_all(self) -> None:
        """A table that closes in one tournament may free a player for another."""
        self._review_due = False
        for tournament in list(self.by_name.values()):
            if not tournament.finished:
                self.review(tournament)

    def _save(self, tournament: Tournament) -> None:
        if self.by_name.get(fold(tournament.name)) is tournament:
            self._store.save(tournament.row, tournament.rounds)
            self._tell(tournament)

    def _tell(self, tournament: Tournament) -> None:
        for listener in self.on_change:
            listener(tournament)
