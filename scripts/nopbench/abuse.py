"""Measures what a crowd that floods the server costs an honest table."""

import csv
import multiprocessing
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from time import perf_counter

from nopbench.config import RunConfig
from nopbench.driver import LoadDriver
from nopbench.floods import BIG_DECK, BIG_MATCH, KINDS, record_big_match, run_crowd
from nopbench.measurements import MB, MS, Measurement, measurement, percentile
from nopbench.multiplexer import Endpoint, Multiplexer
from nopbench.server import ServerProcess, running_server
from nopcore.games.deck import MOST_CARDS, NAME_CHARS

CROWD, STORED_MATCHES, MEMORY_CAP = 250, 100_000, 512 << 20
MOVE_SECONDS = 0.01


def abuse(config: RunConfig, kinds: Sequence[str] = KINDS) -> Iterator[Measurement]:
    """An honest table, while a crowd sends each kind of request at its full allowance"""
    seconds = 0.75 * config.solo
    with _capped_server(config) as server, closing(Multiplexer(server)) as multiplexer:
        honest = LoadDriver(server, multiplexer)
        honest.open(1)
        quiet = percentile(_play(honest, seconds), 0.99) * MS
        yield measurement("Move to all seats, p99, quiet", quiet, "ms")
        spawn = multiprocessing.get_context("spawn")
        pipe, theirs = spawn.Pipe()
        where = Endpoint(server.key, server.port)
        crowd = spawn.Process(target=run_crowd, args=(where, CROWD // config.shrink, theirs))
        crowd.start()
        theirs.close()
        worst = 0.0
        try:
            for kind in kinds:
                pipe.send(kind)
                multiplexer.run(pipe.poll, "the crowd")
                pipe.recv()
                began, waits = perf_counter(), _play(honest, seconds)
                took = perf_counter() - began
                pipe.send(None)
                multiplexer.run(pipe.poll, "the crowd to leave")
                name = f"p99: {kind} ({pipe.recv() / took:,.0f} requests/s)"
                p99, worst = percentile(waits, 0.99) * MS, max(worst, *waits)
                yield measurement(name, p99, "ms", at_most=max(50, 5 * quiet))
        finally:
            crowd.kill()
            crowd.join()
        yield measurement("The slowest move of all", worst * MS, "ms")
        if deals := honest.tally.deals:
            yield measurement(
                "From asking for a rematch to its cards", [d * MS for d in deals], "ms"
            )
        yield measurement("Peak memory", server.peak_memory() * MB, "MB")


def _play(honest: LoadDriver, seconds: float) -> list[float]:
    waits, end = [], perf_counter() + seconds
    while perf_counter() < end:
        waits += honest.play_paced(MOVE_SECONDS, 10).waits
        honest.multiplexer.wait(MOVE_SECONDS)
    return waits


@contextmanager
def _capped_server(config: RunConfig) -> Iterator[ServerProcess]:
    """It offers the largest deck, and has a long history of private matches."""
    import resource

    with tempfile.TemporaryDirectory(prefix="nopbench-") as folder:
        deck = Path(folder, f"{BIG_DECK}.csv")
        _write_big_deck(deck)
        with running_server(f"--deck={deck}") as server:
            with closing(Multiplexer(server)) as multiplexer:
                record_big_match(multiplexer)
            server.kill()
            _add_history(server.data / "nop.sqlite3", STORED_MATCHES // config.shrink)
            server.start()
            resource.prlimit(server.process.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
            yield server


def _write_big_deck(path: Path) -> None:
    """The built-in cards over and over, each with a long name of its own."""
    built_in = files("nopcore.games.nop").joinpath("deck.csv").read_text("utf-8")
    rows = list(csv.DictReader(built_in.splitlines()))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        for number in range(MOST_CARDS):
            name = str(number).ljust(NAME_CHARS, "李")
            own = {"name": name, "name_it": name, "copies": "1"}
            writer.writerow(rows[number % len(rows)] | own)


def _add_history(database: Path, matches: int) -> None:
    """Rows as the history and the ratings read them. The matches have no moves."""
    numbers = [(BIG_MATCH + 1 + number,) for number in range(matches)]
    with closing(sqlite3.connect(database)) as db, db:
        db.executemany(
            "INSERT INTO matches (id, status, listed, opening, summary)"
            f" SELECT ?, status, 0, opening, summary FROM matches WHERE id = {BIG_MATCH}",
            numbers,
        )
        db.executemany(
            "INSERT INTO ratings VALUES ('nop', ?1, 'Player ' || ?1, ?1 % 2000, 25, 8, 1, 0)",
            numbers,
        )
