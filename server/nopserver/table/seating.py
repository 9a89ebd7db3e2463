"""Who sits and who watches at a table."""

from dataclasses import dataclass
from itertools import count

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.names import bot_name
from nopcore.text import N_, clean, fold
from nopserver.delivery.roster import Connection, Player, Roster


@dataclass(eq=False, slots=True)
class Seat:
    """A place at a table. A bot's has no `player`; a person with no `connection` is away."""

    name: str
    player: Player | None = None
    connection: Connection | None = None
    ready: bool = True
    resigned: bool = False
    stand_in: bool = False
    reserved: bool = False
    """It stays its player's, here or not, until a match begins or the table closes."""
    revealed_in_vain: bool = False
    """Since the last match, someone else has spoilt a deal after this seat was told its terms."""
    deal_seconds_lost: float = 0
    """What the deals that it has spoilt since then take from its time to answer."""

    @property
    def away(self) -> bool:
        return self.player is not None and self.connection is None and not self.resigned

    @property
    def automatic(self) -> bool:
        return self.player is None or self.resigned or self.stand_in


class Seating:
    """The seats and spectators of one table. It sends nothing, and knows nothing of the match."""

    def __init__(self, table_name: str, roster: Roster) -> None:
        self.seats: list[Seat] = []
        self.watchers: dict[Connection, None] = {}
        self._table_name, self._roster = table_name, roster
        self._barred: set[str] = set()

    @property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.player and not seat.resigned), None)

    @property
    def audience(self) -> list[Connection]:
        return [seat.connection for seat in self.seats if seat.connection] + list(self.watchers)

    def seat_of(self, player: Player) -> Seat | None:
        return next((s for s in self.seats if s.player is player and not s.resigned), None)

    def seat_at(self, connection: Connection) -> Seat | None:
        number = self.number_at(connection)
        return None if number is None else self.seats[number]

    def number_at(self, connection: Connection) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.connection is connection:
                return number
        return None

    def admits(self, player: Player) -> bool:
        return player.key not in self._barred

    def add(self, key: str | None = None, name: str = "", reserved: bool = False) -> Seat:
        """A seat for the player with that key, or with none for a bot."""
        taken = {seat.name for seat in self.seats}
        name = name or next(n for n in map(bot_name, count(1)) if n not in taken)
        player = self._roster.recall(key, name) if key else None
        if player is not None:
            player.tables.append(self._table_name)
        self.seats.append(Seat(name, player, reserved=reserved))
        return self.seats[-1]

    def bar(self, name: str) -> Seat:
        """Find the seat that the host wants removed, and keep its player from coming back."""
        wanted = fold(clean(name))
        seat = next((seat for seat in self.seats if fold(clean(seat.name)) == wanted), None)
        if seat is None or seat is self.host:
            raise NopError(N_("Nobody else at this table has that name."), code=ErrorCode.SEAT)
        if seat.reserved:
            raise NopError(N_("That seat is reserved."), code=ErrorCode.SEAT)
        if seat.player is not None:
            self._barred.add(seat.player.key)
        return seat

    def make_ready(self, fewest: int) -> None:
        """For a host who starts the match: raises unless enough are seated, and all want it."""
        if len(self.seats) < fewest:
            raise NopError(
                N_("It takes {count} to play. Add a bot, or wait for a friend."),
                code=ErrorCode.SEATS,
                count=fewest,
            )
        for seat in self.seats:
            if seat.away or not (seat.ready or seat is self.host):
                raise NopError(
                    N_("{name} is not ready. Wait, or remove them."),
                    code=ErrorCode.SEAT,
                    name=seat.name,
                )
        for seat in self.seats:
            seat.ready = True

    def attach(self, connection: Connection, seat: Seat | None) -> None:
        """Put a connection in a seat, or with none among the spectators."""
        if seat is None:
            self.watchers[connection] = None
        else:
            self.watchers.pop(connection, None)
            seat.connection, seat.stand_in = connection, False

    def detach(self, connection: Connection) -> None:
        if seat := self.seat_at(connection):
            seat.connection = None
        self.watchers.pop(connection, None)

    def resign(self, seat: Seat) -> None:
        self._release(seat)
        seat.connection, seat.resigned = None, True

    def free(self, seat: Seat) -> None:
        """Take a seat off the table, unless it is reserved."""
        if not seat.reserved:
            self._release(seat)
            self.seats.remove(seat)

    def end_reservations(self) -> None:
        for seat in self.seats:
            seat.reserved = False

    def after_match(self) -> None:
        """Whoever has gone loses their seat, and each person must ask for a rematch."""
        for seat in list(self.seats):
            seat.revealed_in_vain, seat.deal_seconds_lost = False, 0
            if seat.away or seat.resigned:
                self.free(seat)
            seat.ready = seat.player is None

    def clear(self) -> None:
        while self.seats:
            self._release(self.seats.pop())

    def _release(self, seat: Seat) -> None:
        if seat.player is not None and not seat.resigned:
            seat.player.tables.remove(self._table_name)
            self._roster.release(seat.player)
