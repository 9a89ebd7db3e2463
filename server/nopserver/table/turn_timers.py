"""What keeps a match moving when people don't: bots, clocks and stand-ins."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from nopcore import bots
from nopcore.match import Match
from nopserver.clock import Cancellable
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.store.rows import Opening
from nopserver.table.bot_pool import BotSearch
from nopserver.table.seating import Seat

FALLBACK = "normal"
"""Who moves for a person, and for a bot that gets no time at all to think."""
LEAST_AFTER_PAUSE = 5
"""The seconds that a clock has when play goes on, however nearly it had run out."""


@dataclass(eq=False)
class TurnTimers:
    """Times each open decision of a match, and has a bot make it when its time is up.

    With no person at the table nothing runs, so nobody's absence costs them.
    """

    _opening: Opening
    _seats: Sequence[Seat]
    _later: StartTimer
    _bot_search: BotSearch
    _on_bug: Callable[[Exception], None]
    _match: Match
    _make_move: Callable[[int, Any], None]

    def __post_init__(self) -> None:
        self.needed = False
        """Whether any decision can need a timer."""
        options = self._opening.terms.options
        self._allowed, self._pace = float(options["clock"]), float(options["pace"])
        self._level = str(options["level"])
        self._timers: dict[int, tuple[bool, Timer]] = {}
        """By seat: whether a bot or a clock is waited for."""
        self._searches: dict[int, Cancellable] = {}
        self._held: dict[int, float] = {}
        """By seat: what was left on the clocks that a pause has stopped."""

    def clocks(self) -> dict[int, float]:
        return {
            number: round(timer.seconds_left, 1)
            for number, (automatic, timer) in self._timers.items()
            if not automatic
        }

    def stop(self) -> None:
        self.needed = False
        for number in list(self._timers):
            self._cancel(number)

    def hold(self) -> None:
        """Stop until the next `review`, at which each clock goes on from where it is."""
        for number, left in self.clocks().items():
            self._held[number] = min(self._allowed, max(left, LEAST_AFTER_PAUSE))
        self.stop()

    def review(self) -> bool:
        """Call when anyone comes, goes or is stood in for. True if clocks have started anew."""
        if not any(seat.connection for seat in self._seats):
            self.stop()
            return False
        self.needed = bool(self._allowed) or any(seat.automatic for seat in self._seats)
        for number, (automatic, _) in list(self._timers.items()):
            if automatic != self._seats[number].automatic:
                self._cancel(number)
        timed = set(self._timers)
        self._start_missing()
        self._held.clear()
        return any(not self._timers[number][0] for number in self._timers.keys() - timed)

    def moved(self, number: int) -> None:
        self._cancel(number)
        self._start_missing()

    def _cancel(self, number: int) -> None:
        if number in self._timers:
            self._timers.pop(number)[1].cancel()
        if number in self._searches:
            self._searches.pop(number).cancel()

    def _start_missing(self) -> None:
        for number in self._match.to_act:
            automatic = self._seats[number].automatic
            if number not in self._timers and (automatic or self._allowed):
                seconds = self._pace if automatic else self._held.get(number, self._allowed)
                timer = self._later(seconds, partial(self._choose, number))
                self._timers[number] = automatic, timer

    def _choose(self, number: int) -> None:
        level = self._level if self._seats[number].player is None else FALLBACK
        if level not in bots.SLOW_LEVELS:
            self._move(number, level)
            return
        asked, game, sight = self._timers[number], self._match.game, self._match.sight(number)

        def found(move: Any) -> None:
            if self._timers.get(number) is asked:
                act = partial(self._move, number, FALLBACK, move)
                self._timers[number] = True, self._later(0, act)

        self._searches[number] = self._bot_search(level, game, sight, self._seed(number), found)

    def _move(self, number: int, level: str, move: Any = None) -> None:
        try:
            if move is None:
                sight = self._match.sight(number)
                move = bots.choose(level, self._match.game, sight, Random(self._seed(number)))
            self._make_move(number, move)
        except Exception as error:
            self._on_bug(error)

    def _seed(self, number: int) -> bytes:
        """A bot's own seed. It repeats after a restart, and tells nothing of the deal's."""
        secret, decision = self._opening.secret, self._match.answered[number]
        return hashlib.sha256(f"nop bot {secret} {number} {decision}".encode()).digest()
