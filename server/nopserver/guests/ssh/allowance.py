"""How much of something a visitor may use: some at once, and then a steady rate."""

from collections.abc import Callable


class Allowance:
    """A token bucket, which holds at most `burst` and can be overdrawn."""

    def __init__(self, burst: float, a_second: float, now: Callable[[], float]) -> None:
        self._burst, self._a_second, self._now = burst, a_second, now
        self._left, self._when = burst, now()

    def spend(self, amount: float) -> float:
        """Gives the seconds until the debt is paid, or 0 if there is none."""
        now = self._now()
        earned = (now - self._when) * self._a_second
        self._left, self._when = min(self._burst, self._left + earned) - amount, now
        return max(0, -self._left / self._a_second)
