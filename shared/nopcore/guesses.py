"""Slowing down whoever guesses at a password or a code."""

import math
from collections.abc import Callable

FREE_GUESSES = 5
LONGEST_WAIT = 60
FORGIVEN_SECONDS = 600
MOST_ADDRESSES = 4096


class GuessLimit:
    """Makes an address wait longer after each wrong guess."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._guesses: dict[str, tuple[int, float]] = {}
        """By address: how many guesses were wrong, and when it may try again."""

    def wait(self, address: str) -> int:
        """The seconds until it may guess again."""
        now = self._now()
        return max(math.ceil(self._guesses.get(address, (0, now))[1] - now), 0)

    def count(self, address: str) -> None:
        """Note a wrong guess."""
        now = self._now()
        wrong, barred_until = self._guesses.pop(address, (0, now))
        wrong = 1 if now > barred_until + FORGIVEN_SECONDS else wrong + 1
        wait = 0 if wrong < FREE_GUESSES else min(LONGEST_WAIT, 2 ** min(wrong - FREE_GUESSES, 9))
        self._guesses[address] = wrong, now + wait
        if len(self._guesses) > MOST_ADDRESSES:
            del self._guesses[next(iter(self._guesses))]
