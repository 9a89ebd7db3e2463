"""Who is online and where, as an admin sees it."""

from dataclasses import dataclass
from itertools import islice

from nopcore.protocol.admin import AskWho, Presence, Who
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Player, Roster
from nopserver.store.marks import Mark, Marks
from nopserver.table.table import Whereabouts

SHOWN_TO_AN_ADMIN = 200
"""The latest to come. The host is told of everyone."""
_NEAREST_TO_PLAY = ("playing", "waiting", "watching", "lobby")


@dataclass(frozen=True)
class WhoHandler:
    """Answers `AskWho`. A player with several windows is listed where they are nearest to play."""

    _roster: Roster
    _whereabouts: Whereabouts
    _marks: Marks
    _outbox: Outbox

    def __call__(self, admin: Connection, _: AskWho) -> None:
        online = self._roster.online
        shown = islice(reversed(online.values()), None if admin.host else SHOWN_TO_AN_ADMIN)
        players = tuple(self._presence(player, admin.host) for player in shown)
        admins, banned, muted = (
            tuple(marked.name for marked in self._marks.all(mark))
            for mark in (Mark.ADMIN, Mark.BANNED, Mark.MUTED)
        )
        self._outbox.send(admin, Who(players, len(online), admins, banned, muted))

    def _presence(self, player: Player, with_address: bool) -> Presence:
        window = min(player.connections, key=lambda c: _NEAREST_TO_PLAY.index(self._doing(c)))
        table = self._whereabouts.get(window)
        return Presence(
            player.name,
            self._doing(window),
            table.name if table else "",
            window.address if with_address else "",
            self._marks.has(Mark.ADMIN, player.key),
            self._marks.has(Mark.MUTED, player.key),
        )

    def _doing(self, connection: Connection) -> str:
        if (table := self._whereabouts.get(connection)) is None:
            return "lobby"
        if table.seating.seat_at(connection) is None:
            return "watching"
        return "playing" if table.live else "waiting"
