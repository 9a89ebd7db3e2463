"""What a client must be told only once, though it connects again or comes back to a place."""

from collections.abc import Hashable

from nopserver.delivery.roster import Connection
from nopserver.latest import Latest

REMEMBERED = 30_000


class OncePerWindow:
    """Remembers the latest pairs of a client's window and something that it was told."""

    def __init__(self) -> None:
        self._told = Latest[int, None](REMEMBERED)

    def is_new(self, connection: Connection, subject: Hashable) -> bool:
        # Only the hash, as the name of a window may be long.
        pair = hash((connection.key, connection.window or connection.route, subject))
        new = pair not in self._told
        self._told[pair] = None
        return new
