"""Bots that search do so in other processes, and never hold up a table for long."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from nopcore import bots
from nopcore.games.interface import AnyGame, AnySight
from nopserver.clock import Cancellable, Clock
from nopserver.log import log, log_bug

PATIENCE_SECONDS = 5.0
"""How long a search may wait for a worker, and then how long it may run."""
MOST_WAITING = 200
"""Quick moves are made on the event loop. This many in each wait take a tenth of its time."""
LOG_SECONDS = 60

BotSearch = Callable[[str, AnyGame, AnySight, bytes, Callable[[Any], None]], Cancellable]
"""Starts a search for a level, game, sight and seed. Unless it is cancelled, it calls the last
argument once: with a move, or with None if the bot must play as `normal`."""


@dataclass(eq=False)
class _Search:
    """One decision that a bot is waiting for. It is open while it has a `deadline`."""

    level: str
    game: AnyGame
    sight: AnySight
    seed: bytes
    done: Callable[[Any], None]
    queue: dict["_Search", None]
    deadline: Cancellable | None = None

    def cancel(self) -> None:
        self.queue.pop(self, None)
        if self.deadline is not None:
            self.deadline.cancel()
        self.deadline = None


class BotPool:
    """The processes in which bots search, and the queue for them.

    They start when first needed, and again if one dies. A search that takes too long gives way to
    the game's quick move. `moves` counts the decisions by how they were made.
    """

    def __init__(self, clock: Clock, workers: int | None = None) -> None:
        self.moves = {"search": 0, "quick": 0, "normal": 0}
        self._workers = workers or max(1, min(8, (os.cpu_count() or 1) - 1))
        self._clock = clock
        self._executor: ProcessPoolExecutor | None = None
        self._waiting: dict[_Search, None] = {}
        self._running: dict[asyncio.Future[Any], _Search] = {}
        self._unlogged = 0
        self._next_log: Cancellable | None = None

    def search(
        self, level: str, game: AnyGame, sight: AnySight, seed: bytes, done: Callable[[Any], None]
    ) -> Cancellable:
        # The job is pickled later, by another thread, and the list of events goes on growing.
        sight.events = tuple(sight.events)
        search = _Search(level, game, sight, seed, done, self._waiting)
        if len(self._waiting) >= MOST_WAITING:
            self._settle(search, "normal", None)
        else:
            self._waiting[search] = None
            self._set_deadline(search)
            self._start_waiting()
        return search

    def close(self) -> None:
        for search in [*self._waiting, *self._running.values()]:
            search.cancel()
        for job in self._running:
            job.cancel()
        if self._next_log is not None:
            self._next_log.cancel()
        self._log_unsearched()
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)
            self._executor = None

    def _set_deadline(self, search: _Search) -> None:
        search.deadline = self._clock.call_later(PATIENCE_SECONDS, partial(self._hurry, search))

    def _start_waiting(self) -> None:
        while self._waiting and len(self._running) < self._workers:
            search = next(iter(self._waiting))
            search.cancel()
            try:
                job = self._submit(search)
            except (BrokenExecutor, OSError):
                self._executor = None
                self._hurry(search)
            else:
                self._running[job] = search
                self._set_deadline(search)
                job.add_done_callback(self._finished)

    def _submit(self, search: _Search) -> asyncio.Future[Any]:
        task = partial(bots.choose, search.level, search.game, search.sight, Random(search.seed))
        if self._executor is not None:
            with suppress(BrokenExecutor), _without_ctrl_c():
                return asyncio.wrap_future(self._executor.submit(task))
        spawn = multiprocessing.get_context("spawn")
        self._executor = ProcessPoolExecutor(self._workers, spawn, _become_worker)
        with _without_ctrl_c():
            return asyncio.wrap_future(self._executor.submit(task))

    def _finished(self, job: asyncio.Future[Any]) -> None:
        search = self._running.pop(job)
        error = None if job.cancelled() else job.exception()
        if search.deadline is not None and error is None:
            self._settle(search, "search", job.result())
        elif search.deadline is not None:
            log.warning("A bot's search failed (%s)", type(error).__name__)
            self._hurry(search)
        self._start_waiting()

    def _hurry(self, search: _Search) -> None:
        try:
            move = bots.choose(bots.QUICK, search.game, search.sight, Random(search.seed))
        except Exception as error:
            log_bug("A bot's quick move hit a bug", error)
            self._settle(search, "normal", None)
        else:
            self._settle(search, "quick", move)

    def _settle(self, search: _Search, how: str, move: Any) -> None:
        search.cancel()
        self.moves[how] += 1
        if how != "search":
            self._unlogged += 1
            if self._next_log is None:
                self._log_each_minute()
        search.done(move)

    def _log_each_minute(self) -> None:
        self._next_log = None
        if self._unlogged:
            self._next_log = self._clock.call_later(LOG_SECONDS, self._log_each_minute)
        self._log_unsearched()

    def _log_unsearched(self) -> None:
        if self._unlogged:
            log.warning("Hard bots are short of time. Moves with no search: %d", self._unlogged)
        self._unlogged = 0


@contextmanager
def _without_ctrl_c() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so it is safe before `_become_worker` runs."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(5)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if (server := multiprocessing.parent_process()) is not None:
        server.join()
        os._exit(0)
