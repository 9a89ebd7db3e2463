"""What the screens of one stay on a server share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nopclient.connection.client import Client
from nopclient.model.chat import ChatModel
from nopcore.games import DEFAULT_GAME
from nopcore.protocol.replies import LobbyInfo, SeatInfo, TableInfo, Welcome
from nopcore.protocol.requests import Join


@dataclass
class VisitState:
    """The `Visit` keeps it up to date; screens read it, and ask the server through `client`."""

    client: Client
    say: Callable[[str], None]
    lobby: LobbyInfo = field(default_factory=lambda: LobbyInfo((), (), 0, 0))
    table: TableInfo | None = None
    chat: ChatModel = field(default_factory=ChatModel)
    kept_seats: set[str] = field(default_factory=set)
    """Tables that keep a seat for this player, and that the lobby does not list."""
    resigned_at: set[str] = field(default_factory=set)
    """Tables where the lobby still lists this player, though a bot has their seat."""
    banner: str = ""
    last_game: str = DEFAULT_GAME

    @property
    def me(self) -> str:
        return self.client.session.name

    @property
    def solo(self) -> bool:
        return self.client.address.private

    @property
    def welcome(self) -> Welcome:
        assert self.client.session.welcome is not None
        return self.client.session.welcome

    @property
    def my_seat(self) -> SeatInfo | None:
        seats = self.table.seats if self.table else ()
        return next((seat for seat in seats if seat.name == self.me), None)

    @property
    def holds_seat(self) -> bool:
        """In a running match, which would keep it."""
        table, seat = self.table, self.my_seat
        return bool(table and table.phase == "playing" and seat and not seat.resigned)

    @property
    def could_sit(self) -> bool:
        """A spectator, at a table that waits with a free seat."""
        table = self.table
        if table is None or self.my_seat is not None:
            return False
        return table.phase == "waiting" and len(table.seats) < table.size

    def sit(self) -> None:
        if self.table is not None:
            self.client.send(Join(self.table.name, self.table.code))
