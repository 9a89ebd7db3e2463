"""Who is kept out: banned players and addresses, and the windows of whoever was just kicked."""

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_
from nopserver.delivery.roster import Connection, Roster
from nopserver.latest import Latest
from nopserver.store.player_marks import Mark, PlayerMarks

KICKS_KEPT = 2000
ADDRESSES_KEPT = 2000
"""Of the players who left last, so that their address can still be banned."""


class Bans:
    """Every hello asks it. The doors tell each guest's own address, so it holds at all of them."""

    def __init__(self, marks: PlayerMarks, roster: Roster) -> None:
        self._marks, self._roster = marks, roster
        self._kicked = Latest[tuple[str, str], None](KICKS_KEPT)
        self._last_addresses = Latest[str, str](ADDRESSES_KEPT)
        roster.on_leave.append(self._note_address)

    def check(self, connection: Connection, window: str) -> None:
        if self.keeps_out(connection):
            raise NopError(N_("An admin has banned you from this server."), code=ErrorCode.BANNED)
        if (connection.device, window) in self._kicked:
            if not window:
                # Its next try cannot be told from a new start.
                del self._kicked[connection.device, window]
            raise NopError(N_("An admin has sent you off this server."), code=ErrorCode.KICKED)

    def keeps_out(self, connection: Connection) -> bool:
        """The ban of an address spares admins, who could not otherwise lift it."""
        marks, key = self._marks, connection.key
        by_address = connection.address in marks.addresses and not marks.has(Mark.ADMIN, key)
        return by_address or marks.has(Mark.BANNED, key)

    def note_kick(self, connection: Connection) -> None:
        """A client connects again by itself, and is then told why it was cut off."""
        self._kicked[connection.device, connection.window] = None

    def addresses_of(self, key: str) -> list[str]:
        """Where a player is now, or else where they last were since the server started."""
        if player := self._roster.online.get(key):
            return sorted({connection.address for connection in player.connections})
        return [self._last_addresses[key]] if key in self._last_addresses else []

    def require_unbanned(self, *keys: str) -> None:
        if any(self._marks.has(Mark.BANNED, key) for key in keys):
            raise NopError(N_("That player is banned from this server."), code=ErrorCode.BANNED)

    def _note_address(self, connection: Connection) -> None:
        self._last_addresses[connection.key] = connection.address
