"""Measures how the server's cost grows: each kind of load at one and at ten times its size."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median
from time import perf_counter

from nopbench.config import RunConfig
from nopbench.driver import LoadDriver, checked_driver
from nopbench.measurements import KB, MB, MS, US, Measurement, measurement, percentile
from nopbench.player import DrivenPlayer
from nopbench.server import running_server
from nopbench.table import SEATS, DrivenTable, TableConfig
from nopcore.protocol.limits import PING_SECONDS
from nopcore.protocol.requests import Browse, Create, Leave, Setup
from nopserver.requests.commands import CROWD

LONG = TableConfig(target=30, level="random")
"""About 380 moves, where a usual match has about 100."""
EARLY, LATE = range(10, 40), range(290, 320)
READERS, CHANGES_A_SECOND = 100, 100
MOVES_BEFORE_RESTART = 50


def tables(config: RunConfig) -> Iterator[Measurement]:
    """Ten times the tables"""
    for size in (50, 500):
        with checked_driver() as driver:
            driver.open(size)
            driver.play_for(config.warm)
            # Long enough for each of the 500 to finish a match, and so pay for a deal.
            stats = driver.play_for(1.5 * config.measure)
        yield measurement(f"CPU a move, {size} tables", stats.cpu_a_move * US, "µs")


def length(config: RunConfig) -> Iterator[Measurement]:
    """Early and late in a long match"""
    costs: dict[range, list[float]] = {EARLY: [], LATE: []}
    with checked_driver() as driver:
        for _ in range(config.rounds):
            driver.open(50, LONG)
            for stretch, samples in costs.items():
                driver.play(partial(_is_before, stretch.start))
                samples.append(driver.play(partial(_is_before, stretch.stop)).cpu_a_move * US)
            driver.clear()
    for stretch, samples in costs.items():
        yield measurement(f"CPU a move, moves {stretch.start + 1} to {stretch.stop}", samples, "µs")


def spectators(config: RunConfig) -> Iterator[Measurement]:
    """One table with spectators"""
    for size in (10, 100):
        with checked_driver() as driver:
            driver.open(1)
            driver.add_spectators(size)
            driver.play_for(0.5)
            stats = driver.play_for(config.solo)
        cost = stats.cpu_a_move * US
        yield measurement(f"CPU a move, {size} spectators", cost, "µs")
        yield measurement(
            f"CPU a move and receiver, {size} spectators", cost / (SEATS + size), "µs"
        )


def lobby(config: RunConfig) -> Iterator[Measurement]:
    """The lobby, with 100 readers and 100 changes a second"""
    for size in (100, 1000):
        with checked_driver() as driver:
            driver.open(size // config.shrink)
            yield from _churn(driver, int(config.measure * CHANGES_A_SECOND))


def restart(config: RunConfig) -> Iterator[Measurement]:
    """A restart after kill -9, until every player is back"""
    for size in (250 // config.shrink, 2500 // config.shrink):
        yield from _restart(size, rivals=0)


def starved(config: RunConfig) -> Iterator[Measurement]:
    """The larger restart, while two busy processes a core leave it a third of the CPU"""
    yield from _restart(2500 // config.shrink, rivals=2 * len(os.sched_getaffinity(0)))


def _restart(size: int, rivals: int) -> Iterator[Measurement]:
    # No bot may stand in for a player who is slow to get back, or their match would move on.
    with checked_driver("--grace=3600") as driver:
        driver.open(size)
        driver.play(partial(_is_before, MOVES_BEFORE_RESTART))
        # People think between moves, so they ping, and hear how large the crowd is.
        driver.multiplexer.wait(PING_SECONDS + 1 if size * SEATS >= CROWD else 0)
        driver.server.kill()
        driver.multiplexer.hang_up()
        with _busy_processes(rivals):
            began = perf_counter()
            listening = driver.server.start()
            driver.reconnect()
            back, cpu = perf_counter() - began, driver.server.cpu()
        driver.play(partial(_is_before, MOVES_BEFORE_RESTART + 1))
    yield measurement(f"Until it listens, {size:,} matches", listening, "s")
    yield measurement(f"Until all are back, {size:,} matches", back, "s")
    redials = sum(player.redials for table in driver.tables for player in table.players)
    yield measurement(f"Second attempts, {size:,} matches", redials, "")
    yield measurement(f"CPU a match, {size:,} matches", cpu / size * MS, "ms")


@contextmanager
def _busy_processes(count: int) -> Iterator[None]:
    """Each spins until the benchmark ends it, or has itself ended."""
    spin = f"import os\nwhile os.getppid() == {os.getpid()}: pass"
    with ExitStack() as stack:
        for _ in range(count):
            stack.callback(stack.enter_context(subprocess.Popen([sys.executable, "-c", spin])).kill)
        yield


def crowd(config: RunConfig) -> Iterator[Measurement]:
    """A crowd, with a move every 5 s at each table"""
    size = 2500 // config.shrink
    with checked_driver() as driver:
        driver.open(size)
        # Tables are at every stage of a match, so some end and deal again while we measure.
        driver.play(lambda table: _is_before(table.number % 120, table))
        driver.multiplexer.wait(1)
        stats = driver.play_paced(every=5, moves=config.rounds + 1)
        peak = driver.server.peak_memory()
    players = f"{size * SEATS:,} players"
    yield measurement(f"Move to all seats, median, {players}", median(stats.waits) * MS, "ms")
    yield measurement("The same, p99", percentile(stats.waits, 0.99) * MS, "ms", at_most=50)
    yield measurement("The same, worst", max(stats.waits) * MS, "ms")
    yield measurement("Peak memory", peak * MB, "MB", at_most=600)
    yield measurement("CPU, pings included", 100 * stats.cpu / stats.seconds, "% of a core")


def ageing(config: RunConfig) -> Iterator[Measurement]:
    """Memory a player, as libzmq's queues are first filled"""
    with checked_driver() as driver:
        idle = driver.server.memory()
        driver.open(100 // config.shrink)
        players = [player for table in driver.tables for player in table.players]
        for pings in range(0, 1001, 10):
            if pings in (0, 250, 500, 750, 1000):
                each = (driver.server.memory() - idle) * KB / len(players)
                yield measurement(f"After {pings:,} pings", each, "KB")
            for player in players * 10:
                player.ping()
            # No faster than the server allows.
            driver.multiplexer.wait(0.1)
            driver.multiplexer.run(lambda: all(p.pongs == p.pings for p in players), "the pongs")


def history(config: RunConfig) -> Iterator[Measurement]:
    """Many matches to 3 points, with new players for each thousand"""
    with checked_driver() as driver:
        for wave in range(1, 11):
            driver.open(50, TableConfig(target=3, matches=20 // config.shrink))
            driver.play(lambda table: not table.done)
            if wave in (2, 5, 10):
                name = f"Memory after {driver.tally.matches:,} matches"
                yield measurement(name, driver.server.memory() * MB, "MB")
            driver.clear()
        with running_server() as empty:
            starts = [(empty.restart(), driver.server.restart()) for _ in range(config.rounds)]
    yield measurement("Start-up, no matches", [new for new, _ in starts], "s")
    yield measurement(
        f"Start-up, {driver.tally.matches:,} matches", [old for _, old in starts], "s"
    )


def _is_before(seq: int, table: DrivenTable) -> bool:
    return table.seq < seq and not table.finished


def _churn(driver: LoadDriver, changes: int) -> Iterator[Measurement]:
    """Hosts take turns to open a table and to close it. Their number keeps it from repeating."""
    multiplexer = driver.multiplexer
    readers, hosts = ([DrivenPlayer(multiplexer) for _ in range(count)] for count in (READERS, 37))
    for player in readers + hosts:
        player.connect(Browse())
    multiplexer.run(lambda: all(player.lobbies for player in readers + hosts), "the lobby")
    multiplexer.wait(0.5)
    reader, start = readers[0], perf_counter()
    reader.lobbies = reader.lobby_bytes = 0
    for change in range(changes):
        turn, host = divmod(change, len(hosts))
        request = Leave() if turn % 2 else Create("", Setup("nop", SEATS))
        multiplexer.at(start + change / CHANGES_A_SECOND, partial(hosts[host].send, request))
    cpu, seconds = driver.server.cpu(), changes / CHANGES_A_SECOND
    multiplexer.wait(seconds)
    cpu, size = driver.server.cpu() - cpu, f"{len(driver.tables):,} tables"
    yield measurement(f"Updates to a reader, {size}", reader.lobbies / seconds, "/s")
    yield measurement(f"Size of an update, {size}", reader.lobby_bytes / reader.lobbies * KB, "KB")
    yield measurement(f"CPU, pings included, {size}", 100 * cpu / seconds, "% of a core")
