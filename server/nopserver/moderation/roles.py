"""Who may send a request."""

from enum import Enum, auto

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_
from nopserver.delivery.roster import Connection
from nopserver.store.player_marks import Mark, PlayerMarks


class Role(Enum):
    """Who may send a kind of request."""

    ANYONE = auto()
    """Even before a hello."""
    PLAYER = auto()
    ADMIN = auto()
    """`nopadmin`, or a player who has been granted the role."""
    HOST = auto()
    """Only `nopadmin`."""


class Roles:
    """Knows the host by the key in the data folder, and admins by their mark."""

    def __init__(self, host_key: str, marks: PlayerMarks) -> None:
        self._host_key, self._marks = host_key, marks

    def recognise(self, connection: Connection) -> None:
        """Call as a connection opens. The host says no hello, so it is never a player."""
        connection.host = bool(self._host_key) and connection.key == self._host_key

    def is_admin(self, connection: Connection) -> bool:
        player = connection.player
        return connection.host or (player is not None and self._marks.has(Mark.ADMIN, player.key))

    def require(self, connection: Connection, role: Role) -> None:
        if role is Role.PLAYER:
            connection.require_player()
        elif role is Role.ADMIN and not self.is_admin(connection):
            raise NopError(N_("Only an admin of this server can do that."), code=ErrorCode.ROLE)
        elif role is Role.HOST and not connection.host:
            raise NopError(
                N_("Only the server's host can do that, with nopadmin."), code=ErrorCode.ROLE
            )
