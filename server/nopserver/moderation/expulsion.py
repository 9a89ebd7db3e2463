"""Taking a player off the server, so that nobody has to wait for them."""

from collections.abc import Mapping
from dataclasses import dataclass

from nopcore.text import fold
from nopserver.delivery.roster import Player, Roster
from nopserver.table.table import Table


@dataclass(frozen=True)
class Expulsion:
    """Closes a player's connections, and ends their grace at the tables that wait for them."""

    _roster: Roster
    _tables: Mapping[str, Table]
    """By folded name."""

    def __call__(self, player: Player, for_good: bool = False) -> None:
        """They lose a seat before a match. In the match that they are playing, a bot stands in.

        If it is `for_good`, one stands in at their other matches too.
        """
        tables = [self._tables[fold(name)] for name in player.tables]
        attended = [t for t in tables if (seat := t.seating.seat_of(player)) and seat.connection]
        for connection in list(player.connections):
            self._roster.close(connection)
        for table in tables:
            seat = table.seating.seat_of(player)
            if seat is not None and (for_good or table.live is None or table in attended):
                table.give_up(seat)
