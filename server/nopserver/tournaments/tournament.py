"""The rules of one tournament: who is in it, what is played next, and when it is over."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from math import ceil, comb, log2

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.tournaments import (
    MOST_ENTRANTS,
    MOST_ROUNDS,
    TournamentFormat,
    TournamentStage,
)
from nopcore.text import N_
from nopserver.store.tournaments import Entrant, Fixture, Rounds, TournamentRow
from nopserver.tournaments import schedules
from nopserver.tournaments.pairing import RoundToPair
from nopserver.tournaments.schedules import Tables
from nopserver.tournaments.standings import qualifiers, standings

MOST_MISSED = 2
"""Whoever misses so many matches in a row is withdrawn."""


@dataclass(eq=False)
class Tournament:
    """One tournament, with no tables, clock or storage. A method that raises changes nothing.

    Whoever runs it calls `advance` after each change, and `add_round` with what that asks for.
    """

    row: TournamentRow
    rounds: Rounds

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def finished(self) -> bool:
        return self.row.stage is TournamentStage.FINISHED

    @property
    def league(self) -> bool:
        return self.row.format is TournamentFormat.LEAGUE

    @property
    def knockout(self) -> bool:
        return self.row.format is TournamentFormat.KNOCKOUT

    @property
    def active(self) -> list[int]:
        return [index for index, entrant in enumerate(self.row.entrants) if not entrant.withdrawn]

    def index(self, key: str) -> int | None:
        return next((i for i, entrant in enumerate(self.row.entrants) if entrant.key == key), None)

    def undecided(self) -> Iterator[Fixture]:
        return (fixture for fixtures in self.rounds for fixture in fixtures if not fixture.places)

    def refusal(self, template: str, **values: object) -> NopError:
        return NopError(template, code=ErrorCode.TOURNAMENT, name=self.name, **values)

    @property
    def planned_rounds(self) -> int:
        """How many rounds there will be, or 0 if only the pairing will tell."""
        row, count = self.row, len(self.row.entrants)
        if self.finished:
            return len(self.rounds)
        if row.rounds is not None or row.stage is TournamentStage.OPEN or row.sizes.most > 2:
            return row.rounds or 0
        needed = ceil(log2(count)) if self.knockout else count - 1 + count % 2
        return max(needed, len(self.rounds))

    @property
    def all_paired(self) -> bool:
        """Whether no round is to come, as things stand. A knockout's entrants go out instead."""
        return bool(self.rounds) and not self.knockout and self._next_round() is None

    # Entrants

    @property
    def full(self) -> bool:
        """From the start, those who have withdrawn keep their places."""
        counted = self.active if self.row.stage is TournamentStage.OPEN else self.row.entrants
        return len(counted) >= MOST_ENTRANTS

    @property
    def admits(self) -> bool:
        """Whether a newcomer may enter: a league to its end, and others for half their rounds."""
        row = self.row
        if self.finished or self.full:
            return False
        if row.stage is TournamentStage.OPEN or self.league:
            return True
        count = len(row.entrants)
        seats = ceil(count / schedules.table_count(count, row.sizes)[0])
        rounds = self.planned_rounds or ceil((count - 1) / (seats - 1))
        return not self.knockout and 2 * len(self.rounds) <= rounds

    def enter(self, key: str, by_organiser: bool = False) -> None:
        """Also brings back one who has withdrawn."""
        entrants, index = self.row.entrants, self.index(key)
        if index is not None and not entrants[index].withdrawn:
            return
        self.require_unfinished()
        if index is not None and entrants[index].barred and not by_organiser:
            raise self.refusal(N_("An organiser has withdrawn you from {name}."))
        begun = self.row.stage is not TournamentStage.OPEN
        if self.full and (index is None or not begun):
            raise self.refusal(N_("{name} is full, with {most} entrants."), most=MOST_ENTRANTS)
        if (self.knockout and begun) or not (index is not None or by_organiser or self.admits):
            raise self.refusal(N_("{name} has begun, and takes no more entrants."))
        if index is None:
            entrants.append(Entrant(key))
        else:
            entrants[index] = Entrant(key)
            for fixture in self.undecided():
                if not (fixture.match or fixture.table):
                    fixture.absent = tuple(p for p in fixture.absent if p != index)
        # What a league has not begun is paired again, with them in it.
        while self.league and self.rounds and not any(map(_has_begun, self.rounds[-1])):
            self.rounds.pop()

    def withdraw(self, index: int, by_organiser: bool = False) -> None:
        self.require_unfinished()
        entrant = self.row.entrants[index]
        entrant.withdrawn, entrant.barred = True, by_organiser
        if self.row.stage is TournamentStage.OPEN and not by_organiser:
            del self.row.entrants[index]

    def is_out(self, index: int) -> bool:
        """Whether an entrant has no match to come."""
        if self.finished or self.row.entrants[index].withdrawn:
            return True
        if not (self.knockout and self.rounds):
            return False
        last = next((fixture for fixture in self.rounds[-1] if index in fixture.players), None)
        return last is None or bool(last.places and index not in qualifiers(self.row, last))

    # Its course

    def require_unfinished(self) -> None:
        if self.finished:
            raise self.refusal(N_("{name} is over."))

    def start(self, rating: Callable[[str], float]) -> None:
        row, count = self.row, len(self.active)
        self.require_unfinished()
        if row.stage is not TournamentStage.OPEN:
            raise self.refusal(N_("{name} has already started."))
        if count < row.sizes.fewest:
            raise self.refusal(
                N_("{name} needs at least {fewest} entrants, and has {count}."),
                fewest=row.sizes.fewest,
                count=count,
            )
        playing = [entrant for entrant in row.entrants if not entrant.withdrawn]
        row.entrants = sorted(playing, key=lambda entrant: -rating(entrant.key))
        if row.format is TournamentFormat.SWISS and row.rounds is None:
            row.rounds = ceil(log2(count))
        if not (row.size_chosen or self.knockout):
            row.sizes = schedules.fitted(row.sizes, count, row.rounds)
        row.stage = TournamentStage.RUNNING

    def cut_short(self) -> None:
        """Fixtures with no result count for nothing."""
        self.row.stage, self.row.cut_short = TournamentStage.FINISHED, True

    def advance(self) -> RoundToPair | None:
        """Do all that follows from the results so far. Gives a round that must now be paired."""
        while self.row.stage in (TournamentStage.RUNNING, TournamentStage.PAUSED):
            self._forfeit_withdrawn()
            playing = any(self.undecided())
            if playing and not self.league:
                return None
            coming = self._next_round()
            if coming is None and not playing:
                self.row.stage = TournamentStage.FINISHED
            elif coming is None or self.row.stage is TournamentStage.PAUSED:
                return None
            elif isinstance(coming, RoundToPair):
                return coming
            else:
                self.add_round(coming)
        return None

    def add_round(self, tables: Tables) -> None:
        if self.league and self.row.rounds is None:
            tables = self._fill_earlier_rounds(tables)
            if all(len(table) == 1 for table in tables):
                return
        number = len(self.rounds) + 1
        self.rounds.append([Fixture(number, t, (1,) if len(t) == 1 else ()) for t in tables])

    def record(self, fixture: Fixture, places: Mapping[int, int]) -> None:
        """`places` are by player. Those who have none share the last."""
        last = len(places) + 1
        fixture.places = tuple(places.get(player, last) for player in fixture.players)
        fixture.table = ""

    def miss(self, fixture: Fixture, players: list[int]) -> None:
        """These did not come. The rest play without them, or win if only one is left."""
        self._forfeit(fixture, players)
        for player in players:
            own = [
                each
                for fixtures in self.rounds[: fixture.round]
                for each in fixtures
                if player in each.players and len(each.players) > 1
            ]
            if sum(player in each.absent for each in own[-MOST_MISSED:]) == MOST_MISSED:
                self.row.entrants[player].withdrawn = True

    def _fill_earlier_rounds(self, tables: Tables) -> Tables:
        """Gives the tables that fit in none. Else each latecomer adds a round for each rival."""
        taken = [{p for fixture in fixtures for p in fixture.players} for fixtures in self.rounds]
        left = []
        for table in tables:
            free = (number for number, busy in enumerate(taken, 1) if busy.isdisjoint(table))
            if len(table) > 1 and (number := next(free, 0)):
                self.rounds[number - 1].append(Fixture(number, table))
            else:
                left.append(table)
        return left

    def _forfeit(self, fixture: Fixture, players: list[int]) -> None:
        fixture.absent += tuple(players)
        if len(fixture.present) < 2:
            self.record(fixture, dict.fromkeys(fixture.present, 1))

    def _forfeit_withdrawn(self) -> None:
        gone = {index for index, entrant in enumerate(self.row.entrants) if entrant.withdrawn}
        for fixture in self.undecided() if gone else ():
            if not fixture.match and (players := [p for p in fixture.present if p in gone]):
                self._forfeit(fixture, players)

    def _next_round(self) -> RoundToPair | Tables | None:
        row, played = self.row, len(self.rounds)
        if played >= (row.rounds or MOST_ROUNDS):
            return None
        earlier = tuple(fixture.players for fixtures in self.rounds for fixture in fixtures)
        if self.knockout:
            return self._next_of_knockout(earlier)
        if len(active := self.active) < 2:
            return None
        if row.format is TournamentFormat.SWISS:
            best = [score for score in standings(row, self.rounds) if score.entrant in active]
            players, points = (tuple(t.entrant for t in best), tuple(t.points for t in best))
            # Two at a table, no choice of pairs can lead to a dead end within so many rounds.
            half = ceil(len(players) / 2)
            long = self.planned_rounds * (row.sizes.usual - 1) > half + (half % 2 == 0)
            return RoundToPair(
                players, row.sizes, earlier, points, look_ahead=long, may_shrink=not row.size_chosen
            )
        # Two at a table, one who has withdrawn forfeits to all the rest alike.
        field = range(len(row.entrants)) if row.sizes.most == 2 else active
        met = {
            p for table in earlier for p in combinations(sorted(t for t in table if t in field), 2)
        }
        if row.rounds is None and len(met) == comb(len(field), 2):
            return None
        return RoundToPair(tuple(field), row.sizes, earlier, all_meet=True, look_ahead=True)

    def _next_of_knockout(
        self, earlier: tuple[tuple[int, ...], ...]
    ) -> RoundToPair | Tables | None:
        row, duels = self.row, self.row.sizes.most == 2
        left = list(range(len(row.entrants)))
        if self.rounds and len(self.rounds[-1]) == 1:
            return None
        if self.rounds:
            left = [player for fixture in self.rounds[-1] for player in qualifiers(row, fixture)]
        if duels:
            pairs = zip(left[::2], left[1::2], strict=False)
            return list(pairs) if self.rounds else schedules.bracket(left)
        ranked = (score.entrant for score in standings(row, self.rounds))
        players = tuple(p for p in ranked if p in left and not row.entrants[p].withdrawn)
        if len(players) < 2:
            return [players] if players else None
        return RoundToPair(players, row.sizes, earlier)


def _has_begun(fixture: Fixture) -> bool:
    return bool(fixture.match or fixture.table or fixture.corrected)
