"""The adjourned matches, which their players must be able to find again weeks later."""

from nopcore.protocol.table import AdjournedMatch, Adjournments
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Player
from nopserver.table.old_clients import is_old
from nopserver.table.table import Table


class AdjournedMatches:
    """Keeps each player told of their adjourned matches, and of who is back at those tables."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._matches: dict[str, AdjournedMatch] = {}
        self._players: dict[str, list[Player]] = {}
        """Both by the table's name."""

    def count(self) -> int:
        return len(self._matches)

    def of(self, player: Player) -> tuple[AdjournedMatch, ...]:
        return tuple(self._matches[name] for name in player.tables if name in self._matches)

    def table_changed(self, table: Table) -> None:
        """Listens to every table."""
        was, now = self._matches.get(table.name), _describe(table)
        if was == now:
            return
        concerned = self._players.pop(table.name, [])
        if now is None:
            del self._matches[table.name]
        else:
            players = [seat.player for seat in table.seating.people if seat.player]
            self._matches[table.name], self._players[table.name] = now, players
            concerned = concerned or players
        for player in concerned:
            windows = [window for window in player.connections if not is_old(window)]
            self._outbox.send_all(windows, Adjournments(self.of(player)))


def _describe(table: Table) -> AdjournedMatch | None:
    if not (table.live and table.live.pause and table.adjourned):
        return None
    people = table.seating.people
    return AdjournedMatch(
        table.name,
        table.live.terms.game,
        tuple(seat.name for seat in people),
        tuple(seat.name for seat in people if seat.connection),
        table.live.pause.until,
    )
