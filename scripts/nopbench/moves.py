"""Measures the cost of a move, by the steps of `peers/drive.mjs`; the rivals' too if asked."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

import msgspec

from nopbench.config import RunConfig
from nopbench.driver import checked_driver
from nopbench.measurements import KB, MB, MS, US, Measurement, measurement
from nopbench.table import SEATS
from nopcore.errors import NopError

TABLES = 50
SOLO_WARM_MOVES, SOLO_MOVES = 100, 2000
HARNESS = Path(__file__).parents[1] / "peers" / "run.sh"
RIVALS = {"Colyseus": "colyseus", "boardgame.io": "bgio"}


class Run(msgspec.Struct):
    """The results of one round on one server, under the names that `peers/run.sh` prints."""

    cpu_us_per_move: float
    solo_cpu_us_per_move: float
    rtt_all_p50_ms: float
    bytes_down_per_update_per_client: float
    rss_kib_per_player: float
    rss_idle_mib: float
    rss_loaded_mib: float
    wall_moves_per_s: float
    update_bytes: float = 0

    @property
    def loaded_kib_per_player(self) -> float:
        return (self.rss_loaded_mib - self.rss_idle_mib) * 1024 / TABLES / SEATS


ROWS = {
    "cpu_us_per_move": (f"CPU a move, {TABLES} tables", "µs"),
    "solo_cpu_us_per_move": ("CPU a move, one table", "µs"),
    "rtt_all_p50_ms": ("Move to all seats, median", "ms"),
    "bytes_down_per_update_per_client": ("On the wire, a move and seat", "B"),
    "rss_kib_per_player": ("Memory a player, seated", "KB"),
    "loaded_kib_per_player": ("Memory a player, under load", "KB"),
    "rss_idle_mib": ("Memory with no players", "MB"),
    "wall_moves_per_s": (f"Moves, {TABLES} tables", "/s"),
}
RATIOS = (
    ("cpu_us_per_move", "Colyseus", 1.25),
    ("solo_cpu_us_per_move", "Colyseus", 1.6),
    ("rtt_all_p50_ms", "boardgame.io", 0.5),
    ("rtt_all_p50_ms", "Colyseus", None),
    ("rss_kib_per_player", "Colyseus", 0.5),
)


def moves(config: RunConfig) -> Iterator[Measurement]:
    """A move's CPU, delay, bytes and memory"""
    names = [*RIVALS, "NOP"] if config.peers else ["NOP"]
    runs: dict[str, list[Run]] = {name: [] for name in names}
    for _ in range(config.rounds):
        for name in names:
            runs[name].append(_rival(name, config) if name in RIVALS else _ours(config))
        # So that nobody always runs after the same other.
        names.append(names.pop(0))
    yield measurement(
        "msgpack an update, mean", [r.update_bytes for r in runs["NOP"]], "B", at_most=60
    )
    for field, (label, unit) in ROWS.items():
        for name in reversed(runs):
            yield measurement(f"{label}: {name}", [getattr(run, field) for run in runs[name]], unit)
    for field, rival, target in RATIOS if config.peers else ():
        pairs = zip(runs["NOP"], runs[rival], strict=True)
        ratios = [getattr(ours, field) / getattr(theirs, field) for ours, theirs in pairs]
        yield measurement(f"{ROWS[field][0]}: NOP / {rival}", ratios, "×", at_most=target)


def _ours(config: RunConfig) -> Run:
    with checked_driver() as driver:
        server, multiplexer, tally = driver.server, driver.multiplexer, driver.tally
        multiplexer.wait(0.5)
        idle = server.memory()
        driver.open(TABLES)
        joined = server.memory()

        driver.play_for(config.warm)
        received = multiplexer.bytes_received()
        busy = driver.play_for(config.measure)
        received, loaded = multiplexer.bytes_received() - received, server.memory()

        driver.clear()
        multiplexer.wait(0.3)
        driver.open(1)
        warm = len(tally.waits) + SOLO_WARM_MOVES
        driver.play(lambda _: len(tally.waits) < warm)
        end = perf_counter() + config.solo - 0.5
        solo = driver.play(lambda _: len(tally.waits) < warm + SOLO_MOVES and perf_counter() < end)
    return Run(
        cpu_us_per_move=busy.cpu_a_move * US,
        solo_cpu_us_per_move=solo.cpu_a_move * US,
        rtt_all_p50_ms=median(solo.waits) * MS,
        bytes_down_per_update_per_client=received / len(busy.waits) / SEATS,
        rss_kib_per_player=(joined - idle) * KB / TABLES / SEATS,
        rss_idle_mib=idle * MB,
        rss_loaded_mib=loaded * MB,
        wall_moves_per_s=len(busy.waits) / busy.seconds,
        update_bytes=tally.update_bytes / tally.updates,
    )


def _rival(name: str, config: RunConfig) -> Run:
    if not (shutil.which("node") and shutil.which("npm")):
        raise NopError("--peers needs Node.js 20 or later, and npm. Install them, or leave it out.")
    knobs = {
        "TABLES": TABLES,
        "WARM_S": config.warm,
        "MEASURE_S": config.measure,
        "SOLO_S": config.solo,
        "SOLO_MOVES": SOLO_MOVES,
    }
    ran = subprocess.run(
        [HARNESS, RIVALS[name]],
        env=os.environ | {knob: str(value) for knob, value in knobs.items()},
        capture_output=True,
        text=True,
    )
    if ran.returncode:
        raise NopError("The run of {name} failed: {why}", name=name, why=ran.stderr.strip())
    return msgspec.json.decode(ran.stdout, type=Run)
