"""Who sits and who watches at a table."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from operator import attrgetter

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.names import bot_name
from nopcore.text import N_, clean, fold
from nopserver.delivery.roster import Connection, Player, Roster
from nopserver.store.rows import UnfinishedMatch

MOST_BARRED = 200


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
    arrival: int = 0
    """Whoever has the lowest has sat here longest."""
    away_since: float = 0

    @property
    def away(self) -> bool:
        return self.player is not None and self.connection is None and not self.resigned

    @property
    def automatic(self) -> bool:
        return self.player is None or self.resigned or self.stand_in


class Seating:
    """The seats and spectators of one table. It sends nothing, and knows nothing of the match."""

    def __init__(
        self, table_name: str, roster: Roster, now: Callable[[], float], grace_seconds: float
    ) -> None:
        self.seats: list[Seat] = []
        self.watchers: dict[Connection, None] = {}
        self._table_name, self._roster = table_name, roster
        self._now, self._grace_seconds, self._arrivals = now, grace_seconds, count()
        self.barred: tuple[str, ...] = ()
        """The keys of the last of those whom the host has sent away."""

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.player and not seat.resigned]

    @property
    def host(self) -> Seat | None:
        return min(self.people, key=attrgetter("arrival"), default=None)

    @property
    def audience(self) -> list[Connection]:
        return [seat.connection for seat in self.seats if seat.connection] + list(self.watchers)

    @property
    def spectators(self) -> list[Connection]:
        """The watchers that are people, from the first to come."""
        return [watcher for watcher in self.watchers if not watcher.screen]

    @property
    def screens(self) -> list[Connection]:
        return [watcher for watcher in self.watchers if watcher.screen]

    def is_vacant(self, seat: Seat) -> bool:
        """Whether a bot plays it, or its player has been away for longer than the grace."""
        long_gone = seat.away and self._now() - seat.away_since >= self._grace_seconds
        return seat.automatic or long_gone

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
        return player.key not in self.barred

    def add(self, key: str | None = None, name: str = "", reserved: bool = False) -> Seat:
        """A seat for the player with that key, or with none for a bot."""
        taken = {seat.name for seat in self.seats}
        name = name or next(n for n in map(bot_name, count(1)) if n not in taken)
        self.seats.append(seat := Seat(name, reserved=reserved))
        self._give(seat, key, name)
        return seat

    def restore(self, stored: UnfinishedMatch) -> None:
        terms = stored.opening.terms
        for party, key in zip(terms.seats, stored.opening.keys, strict=True):
            self.add(key, party.name)
        for handover, key in stored.notes.handovers:
            number = handover.seat
            self.hand_over(self.seats[number], key, handover.name or terms.seats[number].name)
        for number in stored.resigned:
            self.resign(self.seats[number])
        self.barred = stored.notes.barred

    def hand_over(self, seat: Seat, key: str | None, name: str) -> None:
        """Give a seat to another player, or with no key to a bot."""
        self._release(seat)
        seat.connection, seat.resigned, seat.stand_in = None, False, False
        self._give(seat, key, name)

    def restart_absences(self) -> None:
        for seat in self.seats:
            seat.away_since = self._now()

    def bar_spectator(self, name: str) -> list[Connection]:
        """The windows in which someone of that name only watches. They cannot come back."""
        wanted = fold(clean(name))
        windows = [watcher for watcher in self.watchers if fold(str(watcher)) == wanted]
        if not windows or self.seat_of(windows[0].require_player()):
            return []
        self._bar(windows[0].key)
        return windows

    def bar(self, name: str) -> Seat:
        """Find the seat that the host wants removed, and keep its player from coming back."""
        wanted = fold(clean(name))
        seat = next((seat for seat in self.seats if fold(clean(seat.name)) == wanted), None)
        if seat is None or seat is self.host:
            raise NopError(N_("Nobody else at this table has that name."), code=ErrorCode.SEAT)
        if seat.reserved:
            raise NopError(N_("That seat is reserved."), code=ErrorCode.SEAT)
        if seat.player is not None:
            self._bar(seat.player.key)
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
            seat.connection, seat.away_since = None, self._now()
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

    def _bar(self, key: str) -> None:
        self.barred = (*self.barred, key)[-MOST_BARRED:]

    def _give(self, seat: Seat, key: str | None, name: str) -> None:
        seat.name, seat.arrival, seat.away_since = name, next(self._arrivals), self._now()
        seat.player = self._roster.recall(key, name) if key else None
        if seat.player is not None:
            seat.player.tables.append(self._table_name)

    def _release(self, seat: Seat) -> None:
        if seat.player is not None and not seat.resigned:
            seat.player.tables.remove(self._table_name)
            self._roster.release(seat.player)
