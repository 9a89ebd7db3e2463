"""What an admin does to a player."""

from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import admin as asks
from nopcore.protocol.limits import NAME_CHARS
from nopcore.text import N_, clean, fold
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.moderation.acts import Acts
from nopserver.store.marks import Mark, Marked, Marks


@dataclass(frozen=True)
class Moderator:
    """The handlers of the requests that name a player. Each checks all before it changes any."""

    _roster: Roster
    _marks: Marks
    _acts: Acts
    _outbox: Outbox

    def grant(self, admin: Connection, grant: asks.Grant) -> None:
        who = self._find(grant.name)
        self._marks.add(Mark.ADMIN, who)
        self._outbox.send_all(self._windows(who), asks.RoleChanged(True))
        self._acts.done(admin, N_("{name} is now an admin."), name=who.name)

    def revoke(self, admin: Connection, revoke: asks.Revoke) -> None:
        who = self._find(revoke.name)
        if not self._marks.has(Mark.ADMIN, who.key):
            raise NopError(N_("{name} is not an admin."), code=ErrorCode.NAME, name=who.name)
        self._marks.remove(Mark.ADMIN, who.key)
        self._outbox.send_all(self._windows(who), asks.RoleChanged(False))
        self._acts.done(admin, N_("{name} is no longer an admin."), name=who.name)

    def _windows(self, who: Marked) -> list[Connection]:
        player = self._roster.online.get(who.key)
        return list(player.connections) if player else []

    def _find(self, typed: str) -> Marked:
        name = clean(typed)
        for player in self._roster.online.values():
            if fold(player.name) == fold(name):
                return Marked(player.key, player.name)
        raise NopError(
            N_("Nobody online is called {name}."), code=ErrorCode.NAME, name=name[:NAME_CHARS]
        )
