"""What an admin does to a player."""

from collections.abc import Callable
from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import admin as asks
from nopcore.text import N_
from nopserver.chat.server_lines import ServerLines, server_line
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.moderation.acts import Acts
from nopserver.moderation.bans import Bans
from nopserver.moderation.expulsion import Expulsion
from nopserver.moderation.marked_names import MarkedNames
from nopserver.players.directory import PlayerDirectory
from nopserver.store.player_marks import Mark, Marked, PlayerMarks

MOST_ADDRESSES = 16
"""In one ban."""
_THIS_MACHINE = {"127.0.0.1", "::1"}


@dataclass(eq=False)
class Moderator:
    """The handlers of the requests that name a player. Each checks all before it changes any.

    Those in `on_mute` and `on_ban` are given the player's id.
    """

    _players: PlayerDirectory
    _roster: Roster
    _marks: PlayerMarks
    _names: MarkedNames
    _bans: Bans
    _expel: Expulsion
    _acts: Acts
    _lines: ServerLines
    _outbox: Outbox

    def __post_init__(self) -> None:
        self.on_mute: list[Callable[[str], None]] = []
        self.on_ban: list[Callable[[str], None]] = []

    def kick(self, admin: Connection, kick: asks.Kick) -> None:
        who = self._target(admin, kick.name)
        if (player := self._roster.online.get(who.key)) is None:
            raise NopError(N_("{name} is not online."), code=ErrorCode.PLAYER, name=who.name)
        for connection in player.connections:
            self._bans.note_kick(connection)
        self._expel(player)
        self._acts.done(admin, N_("{name} was kicked, and may come in again."), name=who.name)

    def ban(self, admin: Connection, ban: asks.Ban) -> None:
        who, marks = self._target(admin, ban.name), self._marks
        before = marks.get(Mark.BANNED, who.key)
        if before and not ban.address:
            raise NopError(N_("{name} is already banned."), code=ErrorCode.PLAYER, name=who.name)
        added = self._addresses_to_ban(who) if ban.address else []
        addresses = dict.fromkeys([*added, *(before.addresses if before else ())])
        marks.add(Mark.BANNED, who._replace(addresses=tuple(addresses)[:MOST_ADDRESSES]))
        if marks.has(Mark.ADMIN, who.key):
            marks.remove(Mark.ADMIN, who.key)
        if player := self._roster.get(who.key):
            self._expel(player, for_good=True)
        for listener in self.on_ban:
            listener(who.key)
        if not added:
            self._acts.done(admin, N_("{name} is banned."), name=who.name)
        elif others := self._clear_addresses():
            sentence = N_("{name} and their address are banned, which also shuts out {others}.")
            self._acts.done(admin, sentence, name=who.name, others=", ".join(others[:10]))
        else:
            self._acts.done(admin, N_("{name} and their address are banned."), name=who.name)

    def unban(self, admin: Connection, unban: asks.Unban) -> None:
        found = self._unmark(Mark.BANNED, unban.name)
        self._acts.done(admin, N_("{name} may come in again."), name=found[0].name)

    def mute(self, admin: Connection, mute: asks.Mute) -> None:
        who = self._target(admin, mute.name)
        if self._marks.has(Mark.MUTED, who.key):
            raise NopError(N_("{name} is already muted."), code=ErrorCode.PLAYER, name=who.name)
        self._marks.add(Mark.MUTED, who)
        for listener in self.on_mute:
            listener(who.key)
        news = server_line(N_("An admin has muted you. You can still play."))
        self._lines.tell(self._roster.windows(who.key), news)
        self._acts.done(admin, N_("{name} is muted for everyone."), name=who.name)

    def unmute(self, admin: Connection, unmute: asks.Unmute) -> None:
        for who in self._names.find(Mark.MUTED, unmute.name):
            self._spare_admins(admin, who)
        for who in (found := self._unmark(Mark.MUTED, unmute.name)):
            self._lines.tell(self._roster.windows(who.key), server_line(N_("You can chat again.")))
        self._acts.done(admin, N_("{name} can chat again."), name=found[0].name)

    def rename(self, admin: Connection, rename: asks.RenamePlayer) -> None:
        who = self._target(admin, rename.name)
        name = self._players.rename(who.key, rename.new_name)
        self._acts.done(admin, N_("{old} is now called {name}."), old=who.name, name=name)

    def grant(self, admin: Connection, grant: asks.Grant) -> None:
        """A shared name is not taken to mean whoever is here under it, who may be an impostor."""
        key = self._players.find(grant.name).key
        who = Marked(key, self._players.label(key))
        if self._marks.has(Mark.ADMIN, key):
            raise NopError(N_("{name} is already an admin."), code=ErrorCode.PLAYER, name=who.name)
        self._bans.require_unbanned(key)
        self._marks.add(Mark.ADMIN, who)
        self._players.keep(key)
        self._outbox.send_all(self._roster.windows(who.key), asks.RoleChanged(True))
        self._acts.done(admin, N_("{name} is now an admin."), name=who.name)

    def revoke(self, admin: Connection, revoke: asks.Revoke) -> None:
        for who in (found := self._unmark(Mark.ADMIN, revoke.name)):
            self._outbox.send_all(self._roster.windows(who.key), asks.RoleChanged(False))
        self._acts.done(admin, N_("{name} is no longer an admin."), name=found[0].name)

    def merge(self, old: str, kept: str) -> None:
        """Two players have turned out to be one, who has the marks of both."""
        if self._marks.has(Mark.ADMIN, old):
            self._outbox.send_all(self._roster.windows(kept), asks.RoleChanged(True))
        self._marks.merge(old, kept)

    def _target(self, admin: Connection, typed: str) -> Marked:
        found = self._players.find(typed, here_first=True)
        who = Marked(found.key, found.name)
        self._spare_admins(admin, who)
        return who

    def _spare_admins(self, admin: Connection, who: Marked) -> None:
        if self._marks.has(Mark.ADMIN, who.key) and not admin.host:
            raise NopError(N_("Only the host can do that to an admin."), code=ErrorCode.ROLE)

    def _unmark(self, mark: Mark, typed: str) -> list[Marked]:
        for who in (found := self._names.find(mark, typed)):
            self._marks.remove(mark, who.key)
        return found

    def _addresses_to_ban(self, who: Marked) -> list[str]:
        known = self._bans.addresses_of(who.key)
        if addresses := [address for address in known if address not in _THIS_MACHINE]:
            return addresses
        raise NopError(
            N_("{name} comes through the server's own machine, so ban them without the address.")
            if known
            else N_("The address of {name} is no longer known, so ban them without it."),
            code=ErrorCode.PLAYER,
            name=who.name,
        )

    def _clear_addresses(self) -> list[str]:
        """Cut off whoever is at a banned address. Gives their names."""
        caught = [one for one in self._roster.greeted() if self._bans.keeps_out(one)]
        for connection in caught:
            self._roster.close(connection)
        return list(dict.fromkeys(map(str, caught)))
