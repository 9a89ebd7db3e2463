"""Rate limits that need no timer."""

from collections.abc import Callable
from math import ceil

from nopcore.errors import ErrorCode, NopError


class TokenBuckets:
    """A token bucket for each name, kept as the time when it will be full again."""

    def __init__(self, size: int, seconds_each: float, now: Callable[[], float]) -> None:
        self._size, self._seconds_each, self._now = size, seconds_each, now
        self._full_at: dict[str, float] = {}

    def wait(self, name: str) -> float:
        now = self._now()
        return self._full_at.get(name, now) - now - (self._size - 1) * self._seconds_each

    def require(self, name: str, refusal: str) -> None:
        """Raises `NopError` unless it has a token. The sentence may name the `seconds` to wait."""
        if (seconds := self.wait(name)) > 0:
            raise NopError(refusal, code=ErrorCode.RATE, seconds=ceil(seconds))

    def take(self, name: str) -> None:
        now, full_at = self._now(), self._full_at
        while full_at and full_at[oldest := next(iter(full_at))] <= now:
            del full_at[oldest]
        full_at[name] = max(now, full_at.pop(name, now)) + self._seconds_each

    def give_back(self, name: str) -> None:
        if name in self._full_at:
            self._full_at[name] -= self._seconds_each
