"""Tournaments as they are stored. The structs are msgpack maps, so they can only grow."""

import msgspec
from msgspec.msgpack import decode

from nopcore.protocol.codec import pack
from nopcore.protocol.tournaments import TournamentFormat, TournamentStage
from nopserver.store.journal import Journal


class Entrant(msgspec.Struct, omit_defaults=True):
    """A player in a tournament. One who is `barred` was withdrawn by an organiser."""

    key: str
    withdrawn: bool = False
    barred: bool = False


class Fixture(msgspec.Struct, omit_defaults=True, eq=False):
    """One table of one round, or with one player a bye. Players are entrants, by their index.

    It is decided once it has `places`, one for each player, from 1.
    """

    round: int
    players: tuple[int, ...]
    places: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    table: str = ""
    """The name of its table, by which clients find it again after a restart."""
    match: int = 0
    corrected: bool = False

    @property
    def present(self) -> tuple[int, ...]:
        return tuple([player for player in self.players if player not in self.absent])

    def place_of(self, player: int) -> int:
        return self.places[self.players.index(player)]


class TableSizes(msgspec.Struct, frozen=True):
    """How many may sit at one table of a tournament, and how many should."""

    fewest: int
    usual: int
    most: int


class TournamentRow(msgspec.Struct, eq=False):
    """A tournament, but for its rounds. From its start, the entrants are in the order of seeds."""

    number: int
    name: str
    game: str
    format: TournamentFormat
    sizes: TableSizes
    options: dict[str, str]
    wait: int
    rounds: int | None
    """How many are to be played. With none, the format says when it is over."""
    entrants: list[Entrant] = []
    stage: TournamentStage = TournamentStage.OPEN
    size_chosen: bool = False
    """An organiser gave the usual size of a table. Else it is fitted to the entrants."""
    cut_short: bool = False
    """An organiser ended it."""


Rounds = list[list[Fixture]]


class TournamentStore:
    """Reads every tournament at the start, and journals the parts of one that have changed."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._parts: dict[int, list[bytes]] = {}
        """What the database has of each: its row, and then each round."""
        query = "SELECT tournament, data FROM tournament_parts ORDER BY tournament, part"
        for number, data in journal.db.execute(query):
            self._parts.setdefault(number, []).append(data)

    def numbers(self) -> list[int]:
        return list(self._parts)

    def load(self, number: int) -> tuple[TournamentRow, Rounds]:
        row, *rounds = self._parts[number]
        return decode(row, type=TournamentRow), [decode(r, type=list[Fixture]) for r in rounds]

    def save(self, row: TournamentRow, rounds: Rounds) -> None:
        before, now = self._parts.get(row.number, []), [pack(row), *map(pack, rounds)]
        for part, data in enumerate(now):
            if before[part : part + 1] != [data]:
                statement = "INSERT OR REPLACE INTO tournament_parts VALUES (?, ?, ?)"
                self._journal.write(statement, row.number, part, data)
        if len(now) < len(before):
            self._delete_from(row.number, len(now))
        self._parts[row.number] = now

    def delete(self, number: int) -> None:
        del self._parts[number]
        self._delete_from(number, 0)

    def _delete_from(self, number: int, part: int) -> None:
        statement = "DELETE FROM tournament_parts WHERE tournament = ? AND part >= ?"
        self._journal.write(statement, number, part)
