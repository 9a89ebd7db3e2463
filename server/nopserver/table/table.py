"""One table: who sits and watches at it, and its round of waiting, dealing and playing."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from typing import Literal

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.names import bot_name
from nopcore.protocol.replies import Refused, Result, SeatInfo, TableInfo, Unseated
from nopcore.text import N_, clean, fold
from nopserver.delivery.outbox import Timer
from nopserver.delivery.players import Connection, Player, Seat
from nopserver.log import log, log_bug
from nopserver.store.rows import MatchStatus, Opening
from nopserver.table import unseat_reasons
from nopserver.table.context import Context
from nopserver.table.deal import Deal
from nopserver.table.live_match import LiveMatch
from nopserver.table.settings import TableSettings


class Table:
    """Every change ends in `_settle`, which works out what follows from it and tells everyone."""

    def __init__(
        self,
        context: Context,
        name: str,
        settings: TableSettings,
        code: str,
        changed: Callable[["Table"], None],
    ) -> None:
        self.context, self.name, self.settings, self.code = context, name, settings, code
        self.seats: list[Seat] = []
        self.watchers: dict[Connection, None] = {}
        self.deal: Deal | None = None
        self.running: LiveMatch | None = None
        self.result: Result | None = None
        """Of the last match, until the next begins."""
        self.closed = False
        self._changed = changed
        self._barred: set[str] = set()
        self._graces: dict[Seat, Timer] = {}
        self._expiry: Timer | None = None

    @property
    def phase(self) -> Literal["waiting", "dealing", "playing"]:
        return "playing" if self.running else "dealing" if self.deal else "waiting"

    @property
    def has_room(self) -> bool:
        return self.phase == "waiting" and len(self.seats) < self.settings.size

    @property
    def host(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.player and not seat.resigned), None)

    @property
    def audience(self) -> list[Connection]:
        return [seat.connection for seat in self.seats if seat.connection] + list(self.watchers)

    def seat_of(self, player: Player) -> Seat | None:
        return next((s for s in self.seats if s.player is player and not s.resigned), None)

    def admits(self, player: Player) -> bool:
        return player.key not in self._barred

    # Coming and going

    def add_seat(self, player: Player | None) -> Seat:
        """For a person, or with none for a bot."""
        taken = {seat.name for seat in self.seats}
        name = player.name if player else next(n for n in map(bot_name, count(1)) if n not in taken)
        self.seats.append(Seat(name, player))
        if player is not None:
            player.tables.append(self)
        return self.seats[-1]

    def enter(self, connection: Connection, seat: Seat | None) -> None:
        """Bring a connection to its seat, or with none to watch."""
        if seat is None:
            self.watchers[connection] = None
        else:
            if seat.connection is not None and seat.connection is not connection:
                self._send_away(seat.connection, unseat_reasons.taken_over())
            seat.connection, seat.stand_in = connection, False
            self._call_off_deal()
        connection.table, connection.seat = self, seat
        self.context.post.outbox.append((connection, self.settings.loaded.seated))
        self._settle(newcomers=[connection])

    def resync(self, connection: Connection) -> None:
        if self.result is not None:
            self.context.post.outbox.append((connection, self.settings.loaded.seated))
            self.context.post.send(connection, self.result)
        self.enter(connection, connection.seat)

    def leave(self, connection: Connection, on_purpose: bool) -> None:
        """During a match the seat is kept. Before one, it is kept briefly for a lost connection."""
        seat = connection.seat
        self._part(connection)
        if seat is not None and self.running is None:
            self._call_off_deal()
            if on_purpose or not seat.ready:
                self._free(seat)
        self._settle()

    def dismiss(self, seats: Iterable[Seat], reason: NopError) -> None:
        self._call_off_deal()
        for seat in seats:
            if seat.connection is not None:
                self._send_away(seat.connection, reason)
            self._free(seat)
        self._settle()

    # What the players ask

    def add_bot(self) -> None:
        if not self.has_room:
            raise NopError(N_("Every seat is taken."), code=ErrorCode.FULL)
        self.add_seat(None)
        self._settle()

    def remove(self, name: str) -> None:
        seat = next((seat for seat in self.seats if fold(seat.name) == fold(clean(name))), None)
        if seat is None or seat is self.host:
            raise NopError(N_("Nobody else at this table has that name."), code=ErrorCode.SEAT)
        if seat.player is not None:
            self._barred.add(seat.player.key)
        self.dismiss([seat], unseat_reasons.removed())

    def start(self) -> None:
        """With whoever is seated. The free seats go, and a rematch starts once all want it."""
        fewest = self.settings.loaded.kind.seat_range[0]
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
        self.deal = Deal(self)
        self._settle()

    def want_rematch(self, seat: Seat) -> bool:
        if seat.ready:
            return False
        seat.ready = True
        self._settle()
        return True

    def resign(self, seat: Seat, match: int) -> None:
        """If the others play on, a bot takes the seat, and its player only watches."""
        running, connection = self.running, seat.connection
        if running is None or running.terms.match != match or connection is None:
            raise NopError(
                N_("You have no seat in that match, or it is over."), code=ErrorCode.STALE
            )
        log.info("%s resigned at '%s'", seat.name, self.name)
        running.resign(seat)
        if self.running is running:
            self._part(connection)
            self.mark_resigned(seat)
            self.enter(connection, None)

    def mark_resigned(self, seat: Seat) -> None:
        self._release(seat)
        seat.resigned = True

    # The match

    def begin(self, opening: Opening) -> None:
        self.deal = self.result = None
        self.settings.size, self.settings.auto = len(self.seats), True
        self.running = LiveMatch(self, opening)
        self.context.journal.begin(opening, self.settings.loaded.deck)
        names = ", ".join(seat.name for seat in self.seats)
        log.info("'%s' started %s: %s", self.name, self.settings.loaded.kind.title, names)
        self._settle(newcomers=self.audience)

    def carry_on(self) -> None:
        """After a time in which nobody could play, whatever was being timed starts again."""
        self._stop_timers()
        self._settle(newcomers=self.audience)

    def end(self, result: Result) -> None:
        winners = " and ".join(self.seats[seat].name for seat in result.transcript.winners)
        log.info("'%s' ended: won by %s", self.name, winners)
        self.context.matches_finished += 1
        self.context.post.send_all(self.audience, result)
        self._stop_timers()
        self.running, self.result = None, result
        for seat in list(self.seats):
            if seat.away or seat.resigned:
                self._free(seat)
            seat.ready = seat.player is None
        self._settle()

    def set_aside(self, error: Exception) -> None:
        log_bug(f"The match at '{self.name}' hit a bug and was set aside", error)
        self._abandon(MatchStatus.SET_ASIDE)

    def _expire(self) -> None:
        log.info("The match at '%s' expired", self.name)
        self._abandon(MatchStatus.EXPIRED)

    def _abandon(self, status: MatchStatus) -> None:
        if self.running is not None:
            self.context.journal.abandon(self.running.terms.match, status)
        self._close(unseat_reasons.abandoned(status))

    def _close(self, reason: NopError) -> None:
        self._stop_timers()
        for connection in self.audience:
            self._send_away(connection, reason)
        for seat in list(self.seats):
            self._free(seat)
        self.running, self.closed = None, True
        self._changed(self)

    # What follows from a change

    def _settle(self, newcomers: Iterable[Connection] = ()) -> None:
        if self.host is None:
            self._close(unseat_reasons.closed())
            return
        full = self.phase == "waiting" and self.settings.auto and not self.has_room
        if full and all(seat.ready and not seat.away for seat in self.seats):
            self.deal = Deal(self)
        self._time_absences()
        self._changed(self)
        post = self.context.post
        post.send_all(self.audience, self._describe())
        if self.running is not None:
            clocks_restarted = self.running.turn_timers.review()
            for connection in self.audience if clocks_restarted else newcomers:
                post.send(connection, self.running.snapshot(connection.seat))

    def _time_absences(self) -> None:
        """Grace runs only while somebody waits; a match that all have left keeps until expiry."""
        post, limits = self.context.post, self.context.limits
        deserted = self.running is not None and not any(seat.connection for seat in self.seats)
        if deserted and self._expiry is None:
            self._expiry = post.later(limits.expiry_seconds, self._expire)
        elif not deserted and self._expiry is not None:
            self._expiry.cancel()
            self._expiry = None
        missed = [] if deserted else [s for s in self.seats if s.away and not s.stand_in]
        for seat in [seat for seat in self._graces if seat not in missed]:
            self._graces.pop(seat).cancel()
        for seat in missed:
            if seat not in self._graces:
                self._graces[seat] = post.later(limits.grace_seconds, partial(self._give_up, seat))

    def _give_up(self, seat: Seat) -> None:
        if self.running is None:
            self._free(seat)
        else:
            log.info("A bot stands in for %s at '%s'", seat.name, self.name)
            seat.stand_in = True
        self._settle()

    def _describe(self) -> TableInfo:
        settings, host = self.settings, self.host
        seats = tuple(
            SeatInfo(s.name, s.player is None, s.away, s.stand_in, s.resigned, s.ready)
            for s in self.seats
        )
        return TableInfo(
            self.name,
            settings.loaded.kind.name,
            settings.options,
            settings.size,
            seats,
            None if host is None else self.seats.index(host),
            self.phase,
            settings.auto,
            len(self.watchers),
            self.code,
        )

    def _call_off_deal(self) -> None:
        if self.deal is not None:
            self.deal.cancel()
            self.deal = None

    def _stop_timers(self) -> None:
        self._call_off_deal()
        for timer in filter(None, (*self._graces.values(), self._expiry)):
            timer.cancel()
        self._graces, self._expiry = {}, None
        if self.running is not None:
            self.running.turn_timers.stop()

    def _send_away(self, connection: Connection, reason: NopError) -> None:
        self._part(connection)
        self.context.post.send(connection, Unseated(Refused.of(reason)))

    def _part(self, connection: Connection) -> None:
        if connection.seat is not None:
            connection.seat.connection = None
        self.watchers.pop(connection, None)
        connection.table = connection.seat = None

    def _free(self, seat: Seat) -> None:
        self._release(seat)
        self.seats.remove(seat)

    def _release(self, seat: Seat) -> None:
        if seat.player is not None and not seat.resigned:
            seat.player.tables.remove(self)
            self.context.roster.release(seat.player)
