"""Timers for the tables and the lobby: each flushes what it has done."""

from collections.abc import Callable

from nopserver.clock import AwakeClock
from nopserver.delivery.backlog import Backlog, JobLine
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


class QueuedTimer(Timer):
    """A timer for costly work, such as a bot's move. Once due, it waits its turn in the backlog."""

    __slots__ = ("_backlog", "_cancelled", "_line")

    def __init__(
        self,
        clock: AwakeClock,
        committer: Committer,
        backlog: Backlog,
        line: JobLine,
        seconds: float,
        action: Callable[[], None],
    ) -> None:
        self._backlog, self._line, self._cancelled = backlog, line, False
        super().__init__(clock, committer, seconds, action)

    def cancel(self) -> None:
        self._cancelled = True
        super().cancel()

    def _fire(self) -> None:
        self._backlog.submit(self._line, self._take_turn)

    def _take_turn(self) -> None:
        if not self._cancelled:
            super()._fire()


StartTimer = Callable[[float, Callable[[], None]], Timer]
"""`Timer`, with its clock and committer given."""
StartQueuedTimer = Callable[[JobLine, float, Callable[[], None]], Timer]
