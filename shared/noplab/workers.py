"""Shares numbered pieces of work, such as matches, out among processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress
from typing import Any, Protocol, TypeVar

from nopcore.errors import NopError
from noplab.progress import progress_bar

_BATCHES = 200
_WINDOWS_JOBS = 61
"""A pool on Windows can wait for no more processes than this."""
Outcome = TypeVar("Outcome", covariant=True)


class Series(Protocol[Outcome]):
    """Work whose pieces follow from their numbers. Each process gets a pickled copy."""

    def run(self, numbers: range) -> Outcome: ...


_series: Series[Any]
"""In a worker, the work that it was started with."""


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_with_progress(series: Series[Outcome], count: int, jobs: int | None) -> Iterator[Outcome]:
    """Run the first `count` pieces in batches, and give each batch's outcome in order."""
    size = max(1, count // _BATCHES)
    batches = [range(start, min(start + size, count)) for start in range(0, count, size)]
    with (
        progress_bar("Playing", count) as advance,
        closing(_run_batches(series, batches, jobs or cores())) as outcomes,
    ):
        for batch, outcome in zip(batches, outcomes, strict=True):
            yield outcome
            advance(len(batch))


def _run_batches(
    series: Series[Outcome], batches: list[range], jobs: int
) -> Generator[Outcome, None, None]:
    jobs = min(jobs, len(batches), _WINDOWS_JOBS if sys.platform == "win32" else jobs)
    if jobs == 1:
        yield from map(series.run, batches)
        return
    others = set(multiprocessing.active_children())
    # Not forked: the progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, context, _begin, (series,)) as pool:
        try:
            for batch in _submit(pool, batches):
                yield batch.result()
        except BrokenProcessPool:
            raise NopError(
                "A worker process died. Run with --jobs 1 to see what ended it."
            ) from None
        except BaseException:
            # A batch of slow bots would keep Ctrl+C waiting for minutes.
            for worker in set(multiprocessing.active_children()) - others:
                _end_with_its_bots(worker.pid)
            raise


def _end_with_its_bots(worker: int | None) -> None:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(worker)
        for one in (*process.children(recursive=True), process):
            with suppress(psutil.Error):
                one.kill()


def _submit(pool: ProcessPoolExecutor, batches: list[range]) -> list[Future[Any]]:
    """Workers start here, and so inherit deafness to Ctrl+C, which is the parent's to answer."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return [pool.submit(_run, batch) for batch in batches]
    finally:
        signal.signal(signal.SIGINT, before)


def _begin(series: Series[Any]) -> None:
    global _series
    _series = series
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would otherwise outlive a parent that was killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _run(batch: range) -> Any:
    return _series.run(batch)
