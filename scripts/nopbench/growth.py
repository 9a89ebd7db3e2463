"""Whether cost grows faster than the work: each kind of load at one and at ten times its size."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from time import perf_counter

from nopbench.figures import KB, MB, MS, US, Figure, figure, percentile
from nopbench.hall import Hall, checked_hall
from nopbench.plan import Plan
from nopbench.player import Player
from nopbench.server import running_server
from nopbench.table import SEATS, Style, Table
from nopcore.protocol.requests import Browse, Create, Leave, Setup

LONG = Style(target=30, level="random")
"""About 380 moves, where a usual match has about 100."""
EARLY, LATE = range(10, 40), range(290, 320)
READERS, CHANGES_A_SECOND = 100, 100
MOVES_BEFORE_RESTART = 50


def tables(plan: Plan) -> Iterator[Figure]:
    """Ten times the tables"""
    for size in (50, 500):
        with checked_hall() as hall:
            hall.open(size)
            hall.play_for(plan.warm)
            # Long enough for each of the 500 to finish a match, and so pay for a deal.
            spell = hall.play_for(1.5 * plan.measure)
        yield figure(f"CPU a move, {size} tables", spell.cpu_a_move * US, "µs")


def length(plan: Plan) -> Iterator[Figure]:
    """Early and late in a long match"""
    costs: dict[range, list[float]] = {EARLY: [], LATE: []}
    with checked_hall() as hall:
        for _ in range(plan.rounds):
            hall.open(50, LONG)
            for stretch, samples in costs.items():
                hall.play(partial(_is_before, stretch.start))
                samples.append(hall.play(partial(_is_before, stretch.stop)).cpu_a_move * US)
            hall.clear()
    for stretch, samples in costs.items():
        yield figure(f"CPU a move, moves {stretch.start + 1} to {stretch.stop}", samples, "µs")


def spectators(plan: Plan) -> Iterator[Figure]:
    """One table with spectators"""
    for size in (10, 100):
        with checked_hall() as hall:
            hall.open(1)
            hall.add_spectators(size)
            hall.play_for(0.5)
            spell = hall.play_for(plan.solo)
        cost = spell.cpu_a_move * US
        yield figure(f"CPU a move, {size} spectators", cost, "µs")
        yield figure(f"CPU a move and receiver, {size} spectators", cost / (SEATS + size), "µs")


def lobby(plan: Plan) -> Iterator[Figure]:
    """The lobby, with 100 readers and 100 changes a second"""
    for size in (100, 1000):
        with checked_hall() as hall:
            hall.open(size // plan.shrink)
            yield from _churn(hall, int(plan.measure * CHANGES_A_SECOND))


def restart(plan: Plan) -> Iterator[Figure]:
    """A restart after kill -9, with all players reconnecting at once"""
    for size in (250 // plan.shrink, 2500 // plan.shrink):
        with checked_hall() as hall:
            hall.open(size)
            hall.play(partial(_is_before, MOVES_BEFORE_RESTART))
            hall.server.kill()
            hall.board.hang_up()
            began = perf_counter()
            listening = hall.server.start()
            hall.reconnect()
            back, cpu = perf_counter() - began, hall.server.cpu()
            hall.play(partial(_is_before, MOVES_BEFORE_RESTART + 1))
        yield figure(f"Until it listens, {size:,} matches", listening, "s")
        yield figure(f"Until all are back, {size:,} matches", back, "s")
        redials = sum(player.redials for table in hall.tables for player in table.players)
        yield figure(f"Second attempts, {size:,} matches", redials, "")
        yield figure(f"CPU a match, {size:,} matches", cpu / size * MS, "ms")


def crowd(plan: Plan) -> Iterator[Figure]:
    """A crowd, with a move every 5 s at each table"""
    size = 2500 // plan.shrink
    with checked_hall() as hall:
        hall.open(size)
        # Tables are at every stage of a match, so some end and deal again while we measure.
        hall.play(lambda table: _is_before(table.number % 120, table))
        hall.board.wait(1)
        spell = hall.play_paced(every=5, moves=plan.rounds + 1)
        peak = hall.server.peak_memory()
    players = f"{size * SEATS:,} players"
    yield figure(f"Move to all seats, median, {players}", median(spell.waits) * MS, "ms")
    yield figure("The same, p99", percentile(spell.waits, 0.99) * MS, "ms", at_most=50)
    yield figure("The same, worst", max(spell.waits) * MS, "ms")
    yield figure("Peak memory", peak * MB, "MB", at_most=600)
    yield figure("CPU, pings included", 100 * spell.cpu / spell.seconds, "% of a core")


def ageing(plan: Plan) -> Iterator[Figure]:
    """Memory a player, as libzmq's queues are first filled"""
    with checked_hall() as hall:
        idle = hall.server.memory()
        hall.open(100 // plan.shrink)
        players = [player for table in hall.tables for player in table.players]
        for pings in range(0, 1001, 10):
            if pings in (0, 250, 500, 750, 1000):
                each = (hall.server.memory() - idle) * KB / len(players)
                yield figure(f"After {pings:,} pings", each, "KB")
            for player in players * 10:
                player.ping()
            # No faster than the server allows.
            hall.board.wait(0.1)
            hall.board.run(lambda: all(p.pongs == p.pings for p in players), "the pongs")


def history(plan: Plan) -> Iterator[Figure]:
    """Many matches to 3 points, with new players for each thousand"""
    with checked_hall() as hall:
        for wave in range(1, 11):
            hall.open(50, Style(target=3, matches=20 // plan.shrink))
            hall.play(lambda table: not table.done)
            if wave in (2, 5, 10):
                name = f"Memory after {hall.tally.matches:,} matches"
                yield figure(name, hall.server.memory() * MB, "MB")
            hall.clear()
        with running_server() as empty:
            starts = [(empty.restart(), hall.server.restart()) for _ in range(plan.rounds)]
    yield figure("Start-up, no matches", [new for new, _ in starts], "s")
    yield figure(f"Start-up, {hall.tally.matches:,} matches", [old for _, old in starts], "s")


def _is_before(seq: int, table: Table) -> bool:
    return table.seq < seq and not table.finished


def _churn(hall: Hall, changes: int) -> Iterator[Figure]:
    """Hosts take turns to open a table and to close it. Their number keeps it from repeating."""
    board = hall.board
    readers, hosts = ([Player(board) for _ in range(count)] for count in (READERS, 37))
    for player in readers + hosts:
        player.connect(Browse())
    board.run(lambda: all(player.lobbies for player in readers + hosts), "the lobby")
    board.wait(0.5)
    reader, start = readers[0], perf_counter()
    reader.lobbies = reader.lobby_bytes = 0
    for change in range(changes):
        turn, host = divmod(change, len(hosts))
        request = Leave() if turn % 2 else Create("", Setup("nop", SEATS))
        board.at(start + change / CHANGES_A_SECOND, partial(hosts[host].send, request))
    cpu, seconds = hall.server.cpu(), changes / CHANGES_A_SECOND
    board.wait(seconds)
    cpu, size = hall.server.cpu() - cpu, f"{len(hall.tables):,} tables"
    yield figure(f"Updates to a reader, {size}", reader.lobbies / seconds, "/s")
    yield figure(f"Size of an update, {size}", reader.lobby_bytes / reader.lobbies * KB, "KB")
    yield figure(f"CPU, pings included, {size}", 100 * cpu / seconds, "% of a core")
