"""A tournament as its followers and its entrants are told of it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from nopcore.protocol.requests import Setup
from nopcore.protocol.setups import table_options
from nopcore.protocol.tournaments import (
    EntrantStanding,
    Entry,
    FixtureInfo,
    TournamentListing,
    TournamentReport,
    TournamentStage,
)
from nopserver.store.tournaments import Fixture
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.standings import EntrantScore, points, qualifiers, standings
from nopserver.tournaments.tournament import Tournament

FINISHED_LISTED = 10


@dataclass(eq=False)
class TournamentReports:
    """Describes the tournaments, with each entrant under the name that they have now."""

    _director: TournamentDirector
    _label: Callable[[str], str]

    def __post_init__(self) -> None:
        self._standings: dict[Tournament, list[EntrantScore]] = {}
        self._director.on_change.append(self._forget)

    def listed(self) -> list[Tournament]:
        newest = list(reversed(self._director.by_name.values()))
        finished = [tournament for tournament in newest if tournament.finished]
        return [each for each in newest if not each.finished] + finished[:FINISHED_LISTED]

    def listing(self, tournament: Tournament) -> TournamentListing:
        row, winner, leader = tournament.row, "", ""
        if tournament.rounds:
            best, second, *_ = self._ranked(tournament)
            name = self._label(row.entrants[best.entrant].key)
            if tournament.finished:
                winner = name if best.points and not (tournament.knockout and row.cut_short) else ""
            elif best.points > second.points and not tournament.knockout:
                leader = name
        return TournamentListing(
            row.name,
            row.game,
            row.format.value,
            row.stage.value,
            len(tournament.active),
            len(tournament.rounds),
            tournament.planned_rounds,
            tournament.admits,
            winner,
            leader,
            row.wait,
        )

    def report(self, tournament: Tournament) -> TournamentReport:
        row, names = tournament.row, self.names(tournament)

        def standing(score: EntrantScore) -> EntrantStanding:
            return EntrantStanding(
                names[score.entrant],
                *(score.points, score.played, score.wins, score.byes, score.missed),
                *(score.tie_break, score.entrant + 1, row.entrants[score.entrant].withdrawn),
            )

        def named(players: tuple[int, ...]) -> tuple[str, ...]:
            return tuple([names[player] for player in players])

        def info(fixture: Fixture) -> FixtureInfo:
            final = len(tournament.rounds[fixture.round - 1]) == 1
            through = qualifiers(row, fixture) if tournament.knockout and not final else ()
            return FixtureInfo(
                named(fixture.players),
                fixture.places,
                points(row, fixture),
                named(fixture.absent),
                named(through),
                fixture.table,
                fixture.match,
                fixture.corrected,
            )

        return TournamentReport(
            self.listing(tournament),
            table_options(Setup(row.game, options=row.options)),
            row.sizes.most == 2,
            tuple(map(standing, self._ranked(tournament))),
            tuple(tuple(map(info, fixtures)) for fixtures in tournament.rounds),
        )

    def names(self, tournament: Tournament) -> list[str]:
        return [self._label(entrant.key) for entrant in tournament.row.entrants]

    def entries(self, tournament: Tournament, free: Collection[str]) -> dict[str, Entry]:
        """By player. Those who are `free` could begin a league's match now."""
        entrants, names = tournament.row.entrants, self.names(tournament)
        waiting = self._director.waiting(tournament)
        next_up: dict[int, Fixture] = {}
        unplayed: set[int] = set()

        def urgency(fixture: Fixture, player: int) -> tuple[bool, int]:
            others = (entrants[other].key for other in fixture.present if other != player)
            return bool(fixture.table), sum(key in waiting for key in others)

        meets = tournament.league and tournament.row.stage is TournamentStage.RUNNING
        here = {index for index, entrant in enumerate(entrants) if meets and entrant.key in free}
        for fixture in () if tournament.finished else tournament.undecided():
            unplayed.update(fixture.present)
            for player in fixture.present if fixture.table or here >= {*fixture.present} else ():
                rival = next_up.setdefault(player, fixture)
                if urgency(fixture, player) > urgency(rival, player):
                    next_up[player] = fixture

        all_paired = not tournament.finished and tournament.all_paired

        def entry(index: int) -> Entry:
            name, withdrawn = tournament.name, entrants[index].withdrawn
            fixture = next_up.get(index)
            if fixture is None or (fixture.table and not self._has_seat(fixture, index)):
                all_played = all_paired and index not in unplayed
                return Entry(name, names[index], withdrawn, tournament.is_out(index) or all_played)
            others = [other for other in fixture.present if other != index]
            return Entry(
                *(name, names[index], withdrawn, False, fixture.table, fixture.round),
                tuple(names[other] for other in others),
                tuple(names[other] for other in others if entrants[other].key in waiting),
            )

        return {entrant.key: entry(index) for index, entrant in enumerate(entrants)}

    def _has_seat(self, fixture: Fixture, player: int) -> bool:
        """One who has resigned has none, though the others play on."""
        held = self._director.tables.open.get(fixture)
        seats = held.table.seating.seats if held else ()
        key = held.key_of(player) if held else None
        return any(seat.player and seat.player.key == key and not seat.resigned for seat in seats)

    def _ranked(self, tournament: Tournament) -> list[EntrantScore]:
        if tournament not in self._standings:
            self._standings[tournament] = standings(tournament.row, tournament.rounds)
        return self._standings[tournament]

    def _forget(self, tournament: Tournament) -> None:
        self._standings.pop(tournament, None)
