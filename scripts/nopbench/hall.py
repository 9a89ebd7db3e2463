"""A server with tables of driven players, and the check that it stored what they played."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import perf_counter
from typing import NamedTuple

from nopbench.server import Server, running_server
from nopbench.switchboard import Switchboard
from nopbench.table import Style, Table, Tally
from nopcore.errors import NopError
from nopcore.record import verify
from nopserver.store.archive import Archive

USUAL = Style()
REPLAYED = 100
"""About how many of the stored matches are replayed from their seeds."""


class Spell(NamedTuple):
    """A stretch of play. `cpu` is the server's, and all are in seconds."""

    waits: list[float]
    cpu: float
    seconds: float

    @property
    def cpu_a_move(self) -> float:
        return self.cpu / len(self.waits)


class Hall:
    """Between its methods every table is at rest, with a move due."""

    def __init__(self, server: Server, board: Switchboard) -> None:
        self.server, self.board = server, board
        self.tables: list[Table] = []
        self.tally = Tally()
        self._resting = 0
        self._ready: Callable[[Table], None] = self._rest

    def open(self, tables: int, style: Style = USUAL) -> None:
        """A few at a time, so that no deal runs out of time."""
        for _ in range(tables):
            self.tables.append(Table(self.board, self.tally, style, lambda t: self._ready(t)))
            self.board.run(lambda: len(self.tables) - self._resting < 8, "a deal")
        self._settle()

    def clear(self) -> None:
        """Everyone hangs up, and leaves their match unfinished."""
        self._check_agreement()
        self.board.hang_up()
        self.tables, self._resting = [], 0

    def add_spectators(self, each: int) -> None:
        self._rouse(lambda table: table.add_spectators(each))

    def reconnect(self) -> None:
        """All at once. Each table must find its match where it was."""
        before = [table.players[0].public for table in self.tables]
        self._rouse(Table.resume)
        if before != [table.players[0].public for table in self.tables]:
            raise NopError("A match did not come back as it was.")

    def play(self, goes_on: Callable[[Table], bool]) -> Spell:
        """Each table moves as fast as it can, for as long as it `goes_on`."""
        return self._spell(lambda table: table.move() if goes_on(table) else self._rest(table))

    def play_for(self, seconds: float) -> Spell:
        end = perf_counter() + seconds
        return self.play(lambda _: perf_counter() < end)

    def play_paced(self, every: float, moves: int) -> Spell:
        """Each table moves on a timetable of its own, and these are spread evenly."""
        start, step = perf_counter(), every / len(self.tables)
        timetables = {
            table: iter([start + place * step + move * every for move in range(moves)])
            for place, table in enumerate(self.tables)
        }

        def book(table: Table) -> None:
            if (moment := next(timetables[table], None)) is None:
                self._rest(table)
            else:
                self.board.at(moment, table.move)

        return self._spell(book)

    def check(self) -> None:
        """Kill the server, and find every move and every match in its journal."""
        self._check_agreement()
        self.server.kill()
        with closing(sqlite3.connect(self.server.data / "nop.sqlite3")) as db:
            archive = Archive(db)
            moves = sum(len(archive.unfinished(match).moves) for match in archive.running())
            finished = db.execute("SELECT id FROM matches WHERE status = 'finished'").fetchall()
            for place, (match,) in enumerate(finished):
                record = archive.record(match, "")
                moves += len(record.transcript.moves)
                if place % (1 + len(finished) // REPLAYED) == 0:
                    verify(record)
        stored, played = (moves, len(finished)), (len(self.tally.waits), self.tally.matches)
        if stored != played:
            raise NopError(
                "The journal has {stored} moves and matches, but {played} were played.",
                stored=stored,
                played=played,
            )

    def _check_agreement(self) -> None:
        for table in self.tables:
            table.check_agreement()

    def _spell(self, ready: Callable[[Table], None]) -> Spell:
        moves, cpu, began = len(self.tally.waits), self.server.cpu(), perf_counter()
        self._ready = ready
        self._rouse(ready)
        self._ready = self._rest
        return Spell(self.tally.waits[moves:], self.server.cpu() - cpu, perf_counter() - began)

    def _rouse(self, action: Callable[[Table], None]) -> None:
        """Between tables, hear what has come, or the first would fall silent for too long."""
        self._resting = 0
        for table in self.tables:
            action(table)
            self.board.catch_up()
        self._settle()

    def _settle(self) -> None:
        """However long it takes, as long as some table moves or comes to rest."""
        progress = 0

        def advanced() -> bool:
            return self._resting + len(self.tally.waits) > progress

        while self._resting < len(self.tables):
            progress = self._resting + len(self.tally.waits)
            self.board.run(advanced, "the tables")

    def _rest(self, table: Table) -> None:
        self._resting += 1


@contextmanager
def checked_hall() -> Iterator[Hall]:
    with running_server() as server, closing(Switchboard(server)) as board:
        hall = Hall(server, board)
        yield hall
        hall.check()
