"""How much a guest, or an address, may still ask of the door."""

from collections.abc import Callable

from nopclient.web.limits import WebLimits
from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_


def too_many_requests() -> NopError:
    return NopError(N_("Too many requests. Wait a moment."), code=ErrorCode.RATE)


class Credit:
    """A token bucket, which holds `burst` and refills at `messages_per_second`."""

    def __init__(self, limits: WebLimits, now: Callable[[], float]) -> None:
        self._limits, self._now = limits, now
        self._left, self._since = float(limits.burst), now()

    @property
    def full(self) -> bool:
        return self._refill() >= self._limits.burst

    def spend(self, cost: int) -> None:
        """Raises `NopError`, and takes nothing, if there is not that much."""
        if cost and self._refill() < cost:
            raise too_many_requests()
        self._left -= cost

    def borrow(self) -> None:
        """Spend one even if none is left, so that no move is lost. Raises at a debt of `burst`."""
        if self._refill() - 1 < -self._limits.burst:
            raise too_many_requests()
        self._left -= 1

    def _refill(self) -> float:
        limits, now = self._limits, self._now()
        # The time of day can be set back.
        earned = max(now - self._since, 0) * limits.messages_per_second
        self._left, self._since = min(self._left + earned, limits.burst), now
        return self._left
