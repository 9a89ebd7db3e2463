"""Puts a server under load, and checks that it stored what was played."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from time import perf_counter
from typing import NamedTuple

from nopbench.multiplexer import Multiplexer
from nopbench.server import ServerProcess, running_server
from nopbench.table import DrivenTable, TableConfig, Tally
from nopcore.errors import NopError
from nopcore.protocol.codec import parse, unpack
from nopcore.protocol.replies import Archived
from nopcore.record import verify
from nopserver.store.archive import Archive

USUAL = TableConfig()
REPLAYED = 100
"""About how many of the stored matches are replayed from their seeds."""


class PlayStats(NamedTuple):
    """What was measured over a stretch of play, in seconds.

    `waits` is the time that each move took to reach all seats, and `cpu` is the server's.
    """

    waits: list[float]
    cpu: float
    seconds: float

    @property
    def cpu_a_move(self) -> float:
        return self.cpu / len(self.waits)


class LoadDriver:
    """Opens tables on a server, and makes them play.

    Between calls of its methods every table is idle, with a move due.
    """

    def __init__(self, server: ServerProcess, multiplexer: Multiplexer) -> None:
        self.server, self.multiplexer = server, multiplexer
        self.tables: list[DrivenTable] = []
        self.tally = Tally()
        self._idle = 0
        self._ready: Callable[[DrivenTable], None] = self._mark_idle

    def open(self, tables: int, config: TableConfig = USUAL) -> None:
        """A few at a time, so that no deal runs out of time."""
        for _ in range(tables):
            self.tables.append(
                DrivenTable(self.multiplexer, self.tally, config, lambda t: self._ready(t))
            )
            self.multiplexer.run(lambda: len(self.tables) - self._idle < 8, "a deal")
        self._wait_until_idle()

    def clear(self) -> None:
        """Everyone hangs up, and leaves their match unfinished."""
        self._check_agreement()
        self.multiplexer.hang_up()
        self.tables, self._idle = [], 0

    def add_spectators(self, each: int) -> None:
        self._start_each(lambda table: table.add_spectators(each))

    def reconnect(self) -> None:
        """Each table must find its match where it was."""
        before = [table.players[0].public for table in self.tables]
        self._start_each(DrivenTable.resume)
        if before != [table.players[0].public for table in self.tables]:
            raise NopError("A match did not come back as it was.")

    def play(self, goes_on: Callable[[DrivenTable], bool]) -> PlayStats:
        """Each table moves as fast as it can, for as long as it `goes_on`."""
        return self._measure(
            lambda table: table.move() if goes_on(table) else self._mark_idle(table)
        )

    def play_for(self, seconds: float) -> PlayStats:
        end = perf_counter() + seconds
        return self.play(lambda _: perf_counter() < end)

    def play_paced(self, every: float, moves: int) -> PlayStats:
        """Each table moves on a timetable of its own, and these are spread evenly."""
        start, step = perf_counter(), every / len(self.tables)
        timetables = {
            table: iter([start + place * step + move * every for move in range(moves)])
            for place, table in enumerate(self.tables)
        }

        def book(table: DrivenTable) -> None:
            if (moment := next(timetables[table], None)) is None:
                self._mark_idle(table)
            else:
                self.multiplexer.at(moment, table.move)

        return self._measure(book)

    def check(self) -> None:
        """Kill the server, and find every move and every match in its journal."""
        self._check_agreement()
        self.server.kill()
        with closing(sqlite3.connect(self.server.data / "nop.sqlite3")) as db:
            archive = Archive(db)
            moves = sum(len(archive.unfinished(match).moves) for match in archive.running())
            finished = db.execute("SELECT id FROM matches WHERE status = 'finished'").fetchall()
            for place, (match,) in enumerate(finished):
                record = parse(unpack(archive.archived(match, "")), Archived).record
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

    def _measure(self, ready: Callable[[DrivenTable], None]) -> PlayStats:
        moves, cpu, began = len(self.tally.waits), self.server.cpu(), perf_counter()
        self._ready = ready
        self._start_each(ready)
        self._ready = self._mark_idle
        return PlayStats(self.tally.waits[moves:], self.server.cpu() - cpu, perf_counter() - began)

    def _start_each(self, action: Callable[[DrivenTable], None]) -> None:
        """Between tables, hear what has come, or the first would fall silent for too long."""
        self._idle = 0
        for table in self.tables:
            action(table)
            self.multiplexer.catch_up()
        self._wait_until_idle()

    def _wait_until_idle(self) -> None:
        """However long it takes, as long as some table moves or comes to rest."""
        progress = 0

        def advanced() -> bool:
            return self._idle + len(self.tally.waits) > progress

        while self._idle < len(self.tables):
            progress = self._idle + len(self.tally.waits)
            self.multiplexer.run(advanced, "the tables")

    def _mark_idle(self, table: DrivenTable) -> None:
        self._idle += 1


@contextmanager
def checked_driver(*flags: str) -> Iterator[LoadDriver]:
    with running_server(*flags) as server, closing(Multiplexer(server)) as multiplexer:
        driver = LoadDriver(server, multiplexer)
        yield driver
        driver.check()
