"""Work that is too slow for the event loop, and too seldom needed to keep a process for."""

import asyncio
from collections.abc import Callable
from typing import Any

from nopserver.log import log_bug

Background = Callable[[Callable[[], Any], Callable[[Any], None]], None]
"""Runs a job that shares no state with the loop, and then, on the loop, hands on its result."""


def at_once(job: Callable[[], Any], done: Callable[[Any], None]) -> None:
    """For a server with no event loop."""
    done(job())


def in_a_thread(job: Callable[[], Any], done: Callable[[Any], None]) -> None:
    """Python lets the loop run every few milliseconds, however busy the thread is."""

    def finished(future: asyncio.Future[Any]) -> None:
        if future.cancelled():
            return
        if isinstance(error := future.exception(), Exception):
            log_bug("A job in the background hit a bug", error)
        else:
            done(future.result())

    asyncio.get_running_loop().run_in_executor(None, job).add_done_callback(finished)
