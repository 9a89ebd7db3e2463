"""How many matches someone may begin and not play. Each one stays on the disk for good."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from ipaddress import ip_address

from nopserver.delivery.roster import Connection
from nopserver.limits import Limits
from nopserver.token_buckets import TokenBuckets

MOVES_BEFORE_RESIGNING = 10


def was_played(own_moves: int, all_moves: int, resigned: bool) -> bool:
    """Whether a seat's player took part, and left it neither to the clock nor at once."""
    return 2 * own_moves >= all_moves and not (resigned and own_moves < MOVES_BEFORE_RESIGNING)


@lru_cache(maxsize=1024)
def _is_loopback(address: str) -> bool:
    return ip_address(address).is_loopback


class MatchAllowance:
    """Charges each match to its players' keys and addresses, and refunds those who play it.

    A new key is free, hence the address. Loopback is exempt, as tunnels all come from there.
    """

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self._by_key = TokenBuckets(*limits.unplayed_per_player, now)
        self._by_address = TokenBuckets(*limits.unplayed_per_address, now)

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

    def _payers(self, who: Connection) -> list[tuple[TokenBuckets, str]]:
        if _is_loopback(who.address):
            return [(self._by_key, who.key)]
        return [(self._by_key, who.key), (self._by_address, who.address)]
