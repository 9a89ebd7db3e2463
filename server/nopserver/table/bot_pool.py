"""Bots that search do so in other processes, and never hold up a table for long."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import Any

from nopcore import bots
from nopcore.games.interface import AnyGame, AnySight
from nopserver.clock import Clock
from nopserver.log import log

PATIENCE_SECONDS = 5.0
JOBS_A_WORKER = 3

BotSearch = Callable[[str, AnyGame, AnySight, bytes, Callable[[Any], None]], None]
"""Starts a search for a level, game, sight and seed. It calls the last argument once: with a move,
or with None if there is none to be had in time."""


class BotPool:
    """The processes in which bots search. They start when first needed, and again if one dies."""

    def __init__(self, clock: Clock) -> None:
        self._workers = max(1, min(8, (os.cpu_count() or 1) - 1))
        self._clock = clock
        self._executor: ProcessPoolExecutor | None = None
        self._jobs: set[asyncio.Future[Any]] = set()

    def search(
        self, level: str, game: AnyGame, sight: AnySight, seed: bytes, done: Callable[[Any], None]
    ) -> None:
        job = self._submit(level, game, sight, seed)
        if job is None:
            done(None)
            return
        waiting = [done]

        def settle(move: Any) -> None:
            timer.cancel()
            if waiting:
                waiting.pop()(move)

        def finish(_: object) -> None:
            self._jobs.discard(job)
            if job.cancelled():
                timer.cancel()
            elif error := job.exception():
                log.warning("A bot's search failed (%s); it plays as normal", type(error).__name__)
                settle(None)
            else:
                settle(job.result())

        timer = self._clock.call_later(PATIENCE_SECONDS, lambda: settle(None))
        self._jobs.add(job)
        job.add_done_callback(finish)

    def close(self) -> None:
        for job in self._jobs:
            job.cancel()
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
            self._executor = None

    def _submit(
        self, level: str, game: AnyGame, sight: AnySight, seed: bytes
    ) -> asyncio.Future[Any] | None:
        if len(self._jobs) >= JOBS_A_WORKER * self._workers:
            return None
        # The job is pickled later, by another thread, and the list of events goes on growing.
        sight.events = tuple(sight.events)
        try:
            if self._executor is None:
                spawn = multiprocessing.get_context("spawn")
                self._executor = ProcessPoolExecutor(self._workers, spawn, _become_worker)
            return asyncio.wrap_future(
                self._executor.submit(bots.choose, level, game, sight, Random(seed))
            )
        except (BrokenExecutor, OSError):
            self._executor = None
            return None


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if (server := multiprocessing.parent_process()) is not None:
        server.join()
        os._exit(0)
