"""Runs a short search on the event loop, in slices so thin that nothing else has to wait."""

import asyncio
import time
from typing import TypeVar
from weakref import WeakKeyDictionary

from nopcore.bots.search import Steps

T = TypeVar("T")
SLICE_SECONDS = 0.002
_turns = WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock]()
"""However many guests of the browser door are thinking, a pass of its loop has one slice."""


async def in_slices(steps: Steps[T]) -> T:
    turn = _turns.setdefault(asyncio.get_running_loop(), asyncio.Lock())
    while True:
        async with turn:
            ends = time.perf_counter() + SLICE_SECONDS
            try:
                next(steps)
                while time.perf_counter() < ends:
                    next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            await asyncio.sleep(0)
