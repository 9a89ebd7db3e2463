"""Measures the browser door: a crowd of guests at play, and what a first visit loads."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack
from statistics import mean, median
from time import perf_counter
from urllib.parse import urljoin

import aiohttp
import psutil

from nopbench.config import RunConfig
from nopbench.driver import checked_driver
from nopbench.measurements import KB, MB, MS, Measurement, measurement, percentile
from nopbench.server import ServerProcess, cpu_seconds
from nopbench.table import SEATS, Tally
from nopbench.web_table import Pace, WebTable, open_table
from nopclient.web.art import STATIC
from nopcore.errors import NopError

TABLES, VATICANO_TABLES = 50, 5
QUICK_PLAYER = Pace(card=1.5, button=0.5)
WARM_MOVES, VATICANO_MOVES = 40, 60
_NAMED_FILE = re.compile(r'(?:href=|src=|url\(|from )"([\w./-]+\.(?:css|js|svg))')


def web(config: RunConfig) -> Iterator[Measurement]:
    """Guests in browsers"""
    return measure_door(config, QUICK_PLAYER)


def measure_door(config: RunConfig, pace: Pace) -> Iterator[Measurement]:
    tables, moves = max(TABLES // config.shrink, 1), round(config.measure)
    # No bot may move for the guests who have gone, or the journal would not add up.
    with checked_driver("--web-port=0", "--grace=3600") as driver:
        url, tally = _door_url(driver.server), driver.tally
        (door,) = psutil.Process(driver.server.process.pid).children()
        costs, waits = asyncio.run(_crowd(url, door, tally, config, tables, moves, pace))
        costs += asyncio.run(_vaticano(url, tally, max(VATICANO_TABLES // config.shrink, 1)))
        costs += asyncio.run(_first_visit(url, tally))
        driver.open(tables)
        plain = driver.play_paced(sum(pace), moves // 2).waits
    for name, ours, theirs, most in (
        ("median", median(waits), median(plain), None),
        ("p95", percentile(waits, 0.95), percentile(plain, 0.95), 100),
    ):
        yield measurement(
            f"From a tap until all pages have the move, {name}", ours * MS, "ms", most
        )
        yield measurement(f"The same for ZeroMQ clients, {name}", theirs * MS, "ms")
        yield measurement(f"Pages to ZeroMQ clients, {name}", ours / theirs, "×")
    yield from costs


def _door_url(server: ServerProcess) -> str:
    """It is in the rest of the banner."""
    for line in server.process.stdout or ():
        if url := re.search(r"http://\S+", line):
            return url[0]
    raise NopError("nopserver gave no address for browsers.")


async def _crowd(
    url: str,
    door: psutil.Process,
    tally: Tally,
    config: RunConfig,
    size: int,
    moves: int,
    pace: Pace,
) -> tuple[list[Measurement], list[float]]:
    """Gives the door's costs, and the seconds that each paced move took to reach all pages."""
    empty, guests = door.memory_info().rss, size * SEATS
    async with AsyncExitStack() as stack:
        tables = [await open_table(stack, url, tally, "nop", SEATS) for _ in range(size)]
        deadline = perf_counter() + 4 * config.warm
        await asyncio.gather(*(table.play(WARM_MOVES, deadline=deadline) for table in tables))
        warm, cpu = len(tally.waits), cpu_seconds(door.pid)
        deadline = perf_counter() + 1.5 * moves * sum(pace) + 1
        await asyncio.gather(*(table.play(moves, pace, deadline) for table in tables))
        cpu = cpu_seconds(door.pid) - cpu
        full, waits = door.memory_info().rss, tally.waits[warm:]
    return [
        measurement(f"Moves at each of {size} tables", len(tally.waits) / size, ""),
        measurement("The door's CPU a move", cpu / len(waits) * MS, "ms"),
        measurement("The door's memory with no guests", empty * MB, "MB"),
        measurement(f"Growth for each of {guests} guests", (full - empty) / guests * MB, "MB", 1),
        # With a smaller crowd, this is mostly the empty door's.
        measurement(
            "All its memory, for each guest",
            full / guests * MB,
            "MB",
            1 if size == TABLES else None,
        ),
        *_sizes("NOP", tables),
    ], waits


async def _vaticano(url: str, tally: Tally, size: int) -> list[Measurement]:
    async with AsyncExitStack() as stack:
        tables = [await open_table(stack, url, tally, "vaticano", 2) for _ in range(size)]
        await asyncio.gather(*(table.play(VATICANO_MOVES) for table in tables))
    return _sizes("Vaticano", tables)


def _sizes(game: str, tables: list[WebTable]) -> list[Measurement]:
    sizes = [size * KB for table in tables for size in table.sizes]
    return [
        measurement(f"Sent for a move and seat, {game}, mean", mean(sizes), "KB", 8),
        measurement(f"Sent for a move and seat, {game}, p95", percentile(sizes, 0.95), "KB", 8),
    ]


async def _first_visit(url: str, tally: Tally) -> list[Measurement]:
    """That of the guest who sets up a table of six, until every seat has its first Project."""
    async with AsyncExitStack() as stack:
        table = await open_table(stack, url, tally, "nop", 6)
        await table.play(6)
    host = table.pages[0]
    every_file = [f"static/{path.relative_to(STATIC)}" for path in STATIC.rglob("*.*")]
    needed, most = await _load(url, host.files), await _load(url, every_file)
    return [
        measurement("A first visit, to a table of six", (host.received + needed) * KB, "KB", 250),
        measurement("The same, with every static file", (host.received + most) * KB, "KB"),
    ]


async def _load(url: str, files: Iterable[str]) -> int:
    """The bytes of the page, these files, and all that any of them names, headers included."""
    due, sizes = {url, *(url + name for name in files)}, dict[str, int]()
    async with aiohttp.ClientSession() as browser:
        while due := due - sizes.keys():
            async with browser.get(address := due.pop()) as response:
                if not response.ok or response.content_length is None:
                    raise NopError("The door did not serve {address}.", address=address)
                named = _NAMED_FILE.findall(await response.text(errors="ignore"))
                due |= {urljoin(address, name) for name in named}
                headers = sum(len(b"%s: %s\r\n" % header) for header in response.raw_headers)
                sizes[address] = len(b"HTTP/1.1 200 OK\r\n\r\n") + headers + response.content_length
    return sum(sizes.values())
