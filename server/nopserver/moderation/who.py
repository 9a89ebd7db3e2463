"""Who is online and where, as an admin sees it."""

from dataclasses import dataclass

from nopcore.protocol.admin import AskWho, Who
from nopserver.chat.presence import Presences
from nopserver.delivery.committer import Committer
from nopserver.delivery.roster import Connection, Roster
from nopserver.moderation.marked_names import MarkedNames
from nopserver.store.player_marks import Mark

SHOWN_TO_AN_ADMIN = 200
"""The latest to come. The host is told of everyone."""


@dataclass(frozen=True)
class WhoHandler:
    """Answers `AskWho`, also while play is paused."""

    _roster: Roster
    _presences: Presences
    _names: MarkedNames
    _committer: Committer

    def __call__(self, admin: Connection, _: AskWho) -> None:
        most = None if admin.host else SHOWN_TO_AN_ADMIN
        players = self._presences.latest(most, private_tables=True, addresses=admin.host)
        marked = map(self._names.listed, (Mark.ADMIN, Mark.BANNED, Mark.MUTED))
        self._committer.answer(admin, Who(players, len(self._roster.online), *marked))
