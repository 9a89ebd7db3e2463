"""Telling a crowded table of its spectators once a second, and not at each coming and going."""

from collections.abc import Callable, Sized
from dataclasses import dataclass

from nopserver.delivery.timers import StartTimer, Timer

FEW_WATCHERS = 8
"""With more, telling everyone is costly."""
HEAD_COUNT_SECONDS = 1


@dataclass(eq=False)
class HeadCount:
    """Puts off the news of spectators while there are many."""

    _watchers: Sized
    _later: StartTimer
    _tell_everyone: Callable[[], None]
    _timer: Timer | None = None

    def put_off(self) -> bool:
        """For when a spectator comes or goes. True if everyone will be told later."""
        crowded = len(self._watchers) > FEW_WATCHERS
        if crowded and self._timer is None:
            self._timer = self._later(HEAD_COUNT_SECONDS, self._count)
        return crowded

    def stop(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = None

    def _count(self) -> None:
        self._timer = None
        self._tell_everyone()
