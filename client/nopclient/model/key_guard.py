"""Telling a deliberate key from a bounce, a repeat, or one that was meant for an earlier screen."""

import math
from collections.abc import Callable

REPEAT_SECONDS = 0.15
"""The same key again within this time is a bounce, or a key held down."""
REPEAT_DELAY_SECONDS = 1.0
"""The longest that a keyboard usually waits before a held key starts to repeat."""
REACTION_SECONDS = 0.1
"""Nobody answers a new decision in less."""
NEW_SCREEN_SECONDS = 0.5
"""Nobody answers in less when the decision came with a whole new screen."""
TAP_SECONDS = 0.35
"""How long a page's main button ignores a finger once it means something new."""


class KeyGuard:
    """Stands before the keys that commit a move. It is told of every key and click.

    A terminal never says that a key was let go, so the first repeat of a held key looks like a
    second press. Such a press waits for `REPEAT_SECONDS`, to see whether more repeats follow.
    """

    def __init__(self, later: Callable[[float, Callable[[], None]], object]) -> None:
        self._later = later
        self._key, self._at, self._gap = "", -math.inf, math.inf
        self._shown = self._ready = -math.inf
        self._waiting: Callable[[], None] | None = None

    def decision_shown(self, now: float, new_screen: bool = False) -> None:
        self._shown, self._waiting = now, None
        self._ready = now + (NEW_SCREEN_SECONDS if new_screen else REACTION_SECONDS)

    def pressed(self, key: str, at: float) -> None:
        gap = at - self._at if key == self._key else math.inf
        if gap < REPEAT_SECONDS:
            self._waiting = None
        self._release(self._waiting)
        if key != self._key and self._at >= self._shown:
            # Whoever has picked something since has seen the decision.
            self._ready = self._shown
        self._key, self._at, self._gap = key, at, gap

    def commit(self, act: Callable[[], None]) -> None:
        """Do what the latest key asks, if it was deliberate."""
        if self._gap < REPEAT_SECONDS or self._at < self._ready:
            return
        if self._gap < REPEAT_DELAY_SECONDS:
            self._waiting = act
            self._later(REPEAT_SECONDS, lambda: self._release(act))
        else:
            act()

    def _release(self, act: Callable[[], None] | None) -> None:
        if act is not None and act is self._waiting:
            self._waiting = None
            act()
