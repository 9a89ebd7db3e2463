"""Shares an experiment's matches out among processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from nopcore.errors import NopError
from noplab.experiment import Experiment, Totals

_BATCHES = 200
_WINDOWS_JOBS = 61
"""A pool on Windows can wait for no more processes than this."""
_experiment: Experiment


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_batches(experiment: Experiment, matches: int, jobs: int) -> Generator[Totals, None, None]:
    """The totals of one batch after another, in order."""
    size = max(1, matches // _BATCHES)
    batches = [range(start, min(start + size, matches)) for start in range(0, matches, size)]
    jobs = min(jobs, len(batches), _WINDOWS_JOBS if sys.platform == "win32" else jobs)
    if jobs == 1:
        yield from map(experiment.run, batches)
        return
    others = set(multiprocessing.active_children())
    # Not forked: the progress bar has a thread.
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(jobs, context, _begin, (experiment,)) as pool:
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
                worker.terminate()
            raise


def _submit(pool: ProcessPoolExecutor, batches: list[range]) -> list[Future[Totals]]:
    """Workers start here, and so inherit deafness to Ctrl+C, which is the parent's to answer."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return [pool.submit(_run, batch) for batch in batches]
    finally:
        signal.signal(signal.SIGINT, before)


def _begin(experiment: Experiment) -> None:
    global _experiment
    _experiment = experiment
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would otherwise outlive a parent that was killed."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _run(batch: range) -> Totals:
    return _experiment.run(batch)
