"""How many matches someone may begin and not play. Each one stays on the disk for good."""

from collections.abc import Callable, Iterable
from ipaddress import ip_address

from nopserver.delivery.roster import Connection
from nopserver.limits import Limits

MOVES_BEFORE_RESIGNING = 10


def was_played(own_moves: int, all_moves: int, resigned: bool) -> bool:
    """Whether a seat's player took part, and left it neither to the clock nor at once."""
    return 2 * own_moves >= all_moves and not (resigned and own_moves < MOVES_BEFORE_RESIGNING)


class _Buckets:
    """A token bucket for each name, kept as the time when it will be full again."""

    def __init__(self, size: int, seconds_each: float, now: Callable[[], float]) -> None:
        self._size, self._seconds_each, self._now = size, seconds_each, now
        self._full_at: dict[str, float] = {}

    def wait(self, name: str) -> float:
        now = self._now()
        return self._full_at.get(name, now) - now - (self._size - 1) * self._seconds_each

    def take(self, name: str) -> None:
        now, full_at = self._now(), self._full_at
        while full_at and full_at[oldest := next(iter(full_at))] <= now:
            del full_at[oldest]
        full_at[name] = max(now, full_at.pop(name, now)) + self._seconds_each

    def give_back(self, name: str) -> None:
        if name in self._full_at:
            self._full_at[name] -= self._seconds_each


class MatchAllowance:
    """Charges each match to its players' keys and addresses, and refunds those who play it.

    A new key is free, hence the address. Loopback is exempt, as tunnels all come from there.
    """

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self._by_key = _Buckets(*limits.unplayed_per_player, now)
        self._by_address = _Buckets(*limits.unplayed_per_address, now)

    def wait(self, people: Iterable[Connection]) -> float:
        """The seconds until all of these may begin a match."""
        waits = (buckets.wait(name) for who in people for buckets, name in self._payers(who))
        return max([0.0, *waits])

    def charge(self, who: Connection) -> None:
        for buckets, name in self._payers(who):
            buckets.take(name)

    def refund(self, who: Connection) -> None:
        for buckets, name in self._payers(who):
            buckets.give_back(name)

    def _payers(self, who: Connection) -> list[tuple[_Buckets, str]]:
        if ip_address(who.address).is_loopback:
            return [(self._by_key, who.key)]
        return [(self._by_key, who.key), (self._by_address, who.address)]
