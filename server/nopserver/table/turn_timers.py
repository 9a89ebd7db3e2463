"""What keeps a match moving when people don't: bots, clocks and stand-ins."""

import hashlib
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any

from nopcore import bots
from nopserver.delivery.outbox import Timer

if TYPE_CHECKING:
    from nopserver.table.live_match import LiveMatch

FALLBACK = "normal"
"""Who moves for a person, and for a bot that cannot think in time."""


class TurnTimers:
    """With no person at the table nothing runs, so nobody's absence costs them."""

    def __init__(self, running: "LiveMatch") -> None:
        self.needed = False
        """Whether any decision can need a timer."""
        self._running = running
        self._clock = float(running.terms.options["clock"])
        self._timers: dict[int, tuple[bool, Timer]] = {}
        """By seat: whether a bot or a clock is waited for."""

    def clocks(self) -> dict[int, float]:
        now = self._running.table.context.post.clock.time()
        return {
            number: round(max(0.0, timer.ends - now), 1)
            for number, (automatic, timer) in self._timers.items()
            if not automatic
        }

    def stop(self) -> None:
        self.needed = False
        for number in list(self._timers):
            self._cancel(number)

    def review(self) -> bool:
        """Call when anyone comes, goes or is stood in for. True if clocks have started anew."""
        seats = self._running.table.seats
        if not any(seat.connection for seat in seats):
            self.stop()
            return False
        self.needed = bool(self._clock) or any(seat.automatic for seat in seats)
        for number, (automatic, _) in list(self._timers.items()):
            if automatic != seats[number].automatic:
                self._cancel(number)
        timed = set(self._timers)
        self._prompt()
        return any(not self._timers[number][0] for number in self._timers.keys() - timed)

    def moved(self, number: int) -> None:
        self._cancel(number)
        self._prompt()

    def _cancel(self, number: int) -> None:
        if number in self._timers:
            self._timers.pop(number)[1].cancel()

    def _prompt(self) -> None:
        running = self._running
        for number in running.match.to_act:
            automatic = running.table.seats[number].automatic
            if number not in self._timers and (automatic or self._clock):
                seconds = float(running.terms.options["pace"]) if automatic else self._clock
                timer = running.table.context.post.later(seconds, partial(self._choose, number))
                self._timers[number] = automatic, timer

    def _choose(self, number: int) -> None:
        running = self._running
        is_bot = running.table.seats[number].player is None
        level = str(running.terms.options["level"]) if is_bot else FALLBACK
        if level not in bots.SLOW_LEVELS:
            self._move(number, level)
            return
        asked = self._timers[number]
        post = running.table.context.post

        def found(move: Any) -> None:
            if self._timers.get(number) is asked:
                act = partial(self._move, number, FALLBACK, move)
                self._timers[number] = True, post.later(0, act)

        sight = running.match.sight(number)
        running.table.context.bot_search.search(
            level, running.game, sight, self._seed(number), found
        )

    def _move(self, number: int, level: str, move: Any = None) -> None:
        running = self._running
        try:
            if move is None:
                sight = running.match.sight(number)
                move = bots.choose(level, running.game, sight, Random(self._seed(number)))
            running.make(number, move)
        except Exception as error:
            running.table.set_aside(error)

    def _seed(self, number: int) -> bytes:
        """A bot's own seed. It repeats after a restart, and tells nothing of the deal's."""
        running = self._running
        decision = running.match.answered[number]
        return hashlib.sha256(
            f"nop bot {running.opening.secret} {number} {decision}".encode()
        ).digest()
