"""Timers for the tables and the lobby: each flushes what it has done."""

from collections.abc import Callable

from nopserver.clock import AwakeClock
from nopserver.delivery.committer import Committer


class Timer:
    """An action that is due after some seconds. It waits out a pause or a thaw."""

    __slots__ = ("_action", "_call", "_clock", "_committer", "_ends")

    def __init__(
        self, clock: AwakeClock, committer: Committer, seconds: float, action: Callable[[], None]
    ) -> None:
        self._clock, self._committer, self._action = clock, committer, action
        self._ends = clock.time() + seconds
        self._call = clock.call_later(seconds, self._fire)

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._ends - self._clock.time())

    def cancel(self) -> None:
        self._call.cancel()

    def _fire(self) -> None:
        if self._committer.trouble is not None or self._clock.thawing:
            self._call = self._clock.call_later(1, self._fire)
        else:
            self._action()
            self._committer.flush()


StartTimer = Callable[[float, Callable[[], None]], Timer]
"""`Timer`, with its clock and committer given."""
