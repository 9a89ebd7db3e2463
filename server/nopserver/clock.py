"""Time. Whatever needs it is handed a clock, so that a test can run a day in a second."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol

from nopserver.log import log

BEAT_SECONDS = 0.5
FREEZE_SECONDS = 1.0
"""A process that has not looked at its clock for longer than this was frozen."""
THAW_SECONDS = 5.0
"""Enough for a client that gave up on a frozen server to connect again."""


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


class AwakeClock:
    """A clock that leaves out the time for which the process was frozen.

    A freeze is a stop signal, a stalled disk or a laptop's sleep. What was sent during one has yet
    to be read, so the clock is then `thawing` for as long again, up to `THAW_SECONDS`.
    """

    def __init__(self, clock: Clock) -> None:
        self.wall_time = clock.wall_time
        self._clock = clock
        self._seen, self._seen_date = clock.time(), clock.wall_time()
        self._frozen_seconds = self._thawed_at = 0.0
        self._beat()

    @property
    def thawing(self) -> bool:
        return self.time() < self._thawed_at

    def time(self) -> float:
        now, date = self._clock.time(), self.wall_time()
        # While a machine sleeps, its date may be all that moves.
        gap = max(now - self._seen, date - self._seen_date)
        if gap > FREEZE_SECONDS:
            log.warning("The server stood still for %.0f s, which no clock counts", gap)
            # Some of it counts, so that time passes even on a server that stalls again and again.
            self._frozen_seconds += max(0.0, now - self._seen - BEAT_SECONDS)
            self._thawed_at = max(
                self._thawed_at, now - self._frozen_seconds + min(gap, THAW_SECONDS)
            )
        self._seen, self._seen_date = now, date
        return now - self._frozen_seconds

    def call_later(self, delay: float, callback: Callable[[], None], /) -> Cancellable:
        return _AwakeCall(self, self._clock, delay, callback)

    def _beat(self) -> None:
        self.time()
        self._clock.call_later(BEAT_SECONDS, self._beat)


class _AwakeCall:
    """A call of an `AwakeClock`. If a freeze has made the real clock early, it waits on."""

    __slots__ = ("_awake", "_call", "_callback", "_due", "_real")

    def __init__(
        self, awake: Clock, real: Clock, delay: float, callback: Callable[[], None]
    ) -> None:
        self._awake, self._real, self._callback = awake, real, callback
        self._due = awake.time() + delay
        self._call = real.call_later(delay, self._ring)

    def cancel(self) -> None:
        self._call.cancel()

    def _ring(self) -> None:
        # A real clock may ring a little early by itself, but a freeze is longer than that.
        if (left := self._due - self._awake.time()) > BEAT_SECONDS / 10:
            self._call = self._real.call_later(left, self._ring)
        else:
            self._callback()
