"""What a guest's screen does by itself: a bot's move, a replay's step, showing the result."""

import asyncio
from collections.abc import Callable

from nopclient.model.review.replay import PACE_SECONDS, ReplayModel
from nopclient.model.screens.live_match import LINGER_SECONDS, LiveMatchModel
from nopclient.model.table.local_match import LocalMatchModel

Step = Callable[[], None]


class Autoplay:
    """Times the one step that is due, and then hands it to `take`."""

    def __init__(self, take: Callable[[Step], None]) -> None:
        self._take = take
        self._due: Step | None = None
        self._timer: asyncio.TimerHandle | None = None

    def follow(
        self, screen: object, match: LiveMatchModel | None, watched: bool, covered: bool
    ) -> None:
        """Call after each change. A screen is `watched` on a page, and `covered` by a dialog."""
        if isinstance(screen, LocalMatchModel) and screen.bot_is_due:
            self._plan(screen.bot_moves, screen.pace)
        elif isinstance(screen, ReplayModel) and screen.playing and watched:
            self._plan(screen.advance, PACE_SECONDS)
        elif match and match.result and not match.result.seen and not covered:
            self._plan(match.result.show, LINGER_SECONDS)
        else:
            self._plan(None, 0)

    def _plan(self, step: Step | None, seconds: float) -> None:
        if step != self._due:
            if self._timer is not None:
                self._timer.cancel()
            self._due = step
            self._timer = step and asyncio.get_running_loop().call_later(seconds, self._ring, step)

    def _ring(self, step: Step) -> None:
        self._due = None
        self._take(step)
