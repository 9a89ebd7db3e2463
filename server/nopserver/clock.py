"""Time. Whatever needs it is handed a clock, so that a test can run a day in a second."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    """A call that a clock has yet to make."""

    def cancel(self) -> None: ...


class Clock(Protocol):
    """A source of time: `time` never goes back, and `wall_time` is in Unix seconds."""

    def time(self) -> float: ...
    def wall_time(self) -> float: ...
    def call_later(self, delay: float, callback: Callable[[], None], /) -> Cancellable: ...


class SystemClock:
    """The real clock: the running event loop's, and the machine's date."""

    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.time, self.wall_time, self.call_later = loop.time, time.time, loop.call_later
