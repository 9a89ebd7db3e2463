"""The life of a table: waiting, dealing, playing, and waiting again for a rematch."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import Result
from nopcore.text import N_
from nopserver.clock import Clock
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.limits import Limits
from nopserver.log import log, log_bug
from nopserver.store.journal import Journal
from nopserver.store.rows import MatchStatus, Opening, UnfinishedMatch
from nopserver.table import unseat_reasons
from nopserver.table.absence_timers import AbsenceTimers
from nopserver.table.announcer import Announcer, TablePhase
from nopserver.table.bot_pool import BotSearch
from nopserver.table.deal import Deal
from nopserver.table.live_match import FinishedMatch, LiveMatch
from nopserver.table.seating import Seat, Seating
from nopserver.table.settings import TableSettings
from nopserver.table.turn_timers import TurnTimers

Whereabouts = dict[Connection, "Table"]
"""The table at which each connection sits or watches. The tables keep it up to date."""


@dataclass(eq=False)
class Table:
    """One table: it starts and ends its matches as its people come, go and ask.

    Every change ends in `settle`. Those in `on_change` hear of each, the closing included. Those
    in `on_result` hear of a result before it is sent, and what they journal is committed with it.
    They must not change the table there and then.
    """

    _outbox: Outbox
    _journal: Journal
    _roster: Roster
    _whereabouts: Whereabouts
    _clock: Clock
    _later: StartTimer
    _bot_search: BotSearch
    _limits: Limits
    _random_bytes: Callable[[int], bytes]
    settings: TableSettings

    def __post_init__(self) -> None:
        self.name = self.settings.name
        self.seating = Seating(self.name, self._roster)
        self.announcer = Announcer(self.settings, self.seating, self._outbox)
        self.on_change: list[Callable[[Table], None]] = []
        self.on_result: list[Callable[[FinishedMatch], None]] = []
        self.deal: Deal | None = None
        self.live: LiveMatch | None = None
        self.result: Result | None = None
        """Of the last match, until the next begins."""
        self.first_match = 0
        """The number of its first match, if any. No other table ever has it, unlike a name."""
        self.closed = False
        self._absences = AbsenceTimers(self._later, self._limits, self._give_up, self._expire)
        self._deal_timer: Timer | None = None

    @property
    def phase(self) -> TablePhase:
        return "playing" if self.live else "dealing" if self.deal else "waiting"

    @property
    def has_room(self) -> bool:
        return self.phase == "waiting" and len(self.seating.seats) < self.settings.size

    # Coming and going

    def enter(self, connection: Connection, seat: Seat | None) -> None:
        """Bring a connection to its seat, or with none to watch."""
        if seat is not None:
            if seat.connection is not None and seat.connection is not connection:
                self._send_away(seat.connection, unseat_reasons.taken_over())
            self._call_off_deal()
        self.seating.attach(connection, seat)
        self._whereabouts[connection] = self
        self.announcer.seated(connection)
        self.settle(newcomers=[connection])

    def resync(self, connection: Connection) -> None:
        if self.result is not None:
            self.announcer.seated(connection)
            self.announcer.result([connection], self.result)
        self.enter(connection, self.seating.seat_at(connection))

    def leave(self, connection: Connection, on_purpose: bool) -> None:
        """During a match the seat is kept. Before one, it is kept briefly for a lost connection."""
        seat = self.seating.seat_at(connection)
        self._detach(connection)
        if seat is not None and self.live is None:
            self._call_off_deal()
            if on_purpose or not seat.ready:
                self.seating.free(seat)
        self.settle()

    def dismiss(self, seats: Iterable[Seat], reason: NopError) -> None:
        """Send these away before the match."""
        self._call_off_deal()
        for seat in seats:
            if seat.connection is not None:
                self._send_away(seat.connection, reason)
            self.seating.free(seat)
        self.settle()

    # The match

    def start(self) -> None:
        """Deal to whoever is seated. The free seats go, and a rematch starts once all want it."""
        self.seating.make_ready(self.settings.kind.seat_range[0])
        self._start_deal()
        self.settle()

    def begin(self, opening: Opening) -> None:
        self._call_off_deal()
        self.result = None
        self.settings.size, self.settings.auto = len(self.seating.seats), True
        self.first_match = self.first_match or opening.terms.match
        opening = replace(opening, first_match=self.first_match)
        self.live = self._new_match(opening)
        self._journal.begin(opening, self.settings.loaded.deck)
        self.seating.end_reservations()
        names = ", ".join(seat.name for seat in self.seating.seats)
        log.info("'%s' started %s: %s", self.name, self.settings.kind.title, names)
        self.settle(newcomers=self.seating.audience)

    def restore(self, stored: UnfinishedMatch) -> None:
        """Take up a match from the journal, with all its people away."""
        opening = stored.opening
        for number, (party, key) in enumerate(zip(opening.terms.seats, opening.keys, strict=True)):
            seat = self.seating.add(key, party.name)
            if number in stored.resigned:
                self.seating.resign(seat)
        self.live = self._new_match(opening)
        self.live.replay(stored.moves, stored.resigned)
        self.first_match = opening.table_number
        self.settle()

    def carry_on(self) -> None:
        """After a time in which nobody could play, whatever was being timed starts again."""
        self._stop_timers()
        self.settle(newcomers=self.seating.audience)

    def resign(self, connection: Connection, live: LiveMatch, number: int) -> None:
        """If the others play on, a bot takes the seat, and its player only watches."""
        seat = self.seating.seats[number]
        log.info("%s resigned at '%s'", seat.name, self.name)
        live.resign(number)
        if self.live is live:
            self.seating.resign(seat)
            self.enter(connection, None)

    def end(self, finished: FinishedMatch) -> None:
        summary = finished.summary
        winners = " and ".join(summary.players[seat] for seat in summary.winners)
        log.info("'%s' ended: won by %s", self.name, winners)
        for listener in self.on_result:
            try:
                listener(finished)
            except Exception as error:
                log_bug(f"A listener to the result at '{self.name}' hit a bug", error)
        self.result = Result(finished.transcript, finished.ratings)
        self._journal.finish(summary, self.result)
        self.announcer.result(self.seating.audience, self.result)
        self._stop_timers()
        self.live = None
        self.seating.after_match()
        settings, rules = self.settings, finished.transcript.terms.rules
        if rules == settings.kind.version or settings.fit_newest_rules():
            self.settle()
        else:
            self.close(unseat_reasons.closed())

    def set_aside(self, error: Exception) -> None:
        log_bug(f"The match at '{self.name}' hit a bug and was set aside", error)
        self._abandon(MatchStatus.SET_ASIDE)

    def close(self, reason: NopError) -> None:
        """Send everyone away. A match in play stays in the journal as it is."""
        self._stop_timers()
        for connection in self.seating.audience:
            self._send_away(connection, reason)
        self.seating.clear()
        self.live, self.closed = None, True
        self._tell_listeners()

    # What follows from a change

    def settle(self, newcomers: Iterable[Connection] = ()) -> None:
        """Work out what follows from a change of the seating, and tell everyone."""
        seats = self.seating.seats
        if self.seating.host is None:
            self.close(unseat_reasons.closed())
            return
        full = self.phase == "waiting" and self.settings.auto and not self.has_room
        if full and all(seat.ready and not seat.away for seat in seats):
            self._start_deal()
        self._absences.review(seats, self.live.match if self.live else None)
        self._tell_listeners()
        self.announcer.table(self.phase)
        if self.live is not None:
            clocks_restarted = self.live.turn_timers.review()
            behind = self.seating.audience if clocks_restarted else newcomers
            self.announcer.snapshots(behind, self.live.snapshot)

    def _tell_listeners(self) -> None:
        for listener in self.on_change:
            listener(self)

    def _start_deal(self) -> None:
        match, secret = self._journal.new_match_id(), self._random_bytes(32).hex()
        seats = self.seating.seats
        self.deal = deal = Deal(match, secret, self.settings, seats, self._outbox, self.begin)
        silent = NopError(N_("Your program did not answer during the deal."), code=ErrorCode.DEAL)
        seconds = self._limits.deal_seconds
        self._deal_timer = self._later(seconds, lambda: self.dismiss(deal.awaited, silent))

    def _new_match(self, opening: Opening) -> LiveMatch:
        game, seats = self.settings.loaded.game(opening.terms), self.seating.seats
        journal, on_bug = self._journal, self.set_aside
        timers = partial(TurnTimers, opening, seats, self._later, self._bot_search, on_bug)
        return LiveMatch(
            game,
            opening,
            journal,
            self.announcer,
            self._clock,
            timers,
            self._absences,
            self.end,
            on_bug,
        )

    def _call_off_deal(self) -> None:
        if self._deal_timer is not None:
            self._deal_timer.cancel()
        self.deal = self._deal_timer = None

    def _give_up(self, seat: Seat) -> None:
        if self.live is None:
            self.seating.free(seat)
        else:
            log.info("A bot stands in for %s at '%s'", seat.name, self.name)
            seat.stand_in = True
        self.settle()

    def _expire(self) -> None:
        log.info("The match at '%s' expired", self.name)
        self._abandon(MatchStatus.EXPIRED)

    def _abandon(self, status: MatchStatus) -> None:
        if self.live is not None:
            self._journal.abandon(self.live.terms.match, status)
        self.close(unseat_reasons.abandoned(status))

    def _stop_timers(self) -> None:
        self._call_off_deal()
        self._absences.stop()
        if self.live is not None:
            self.live.turn_timers.stop()

    def _send_away(self, connection: Connection, reason: NopError) -> None:
        self._detach(connection)
        self.announcer.unseated(connection, reason)

    def _detach(self, connection: Connection) -> None:
        self.seating.detach(connection)
        del self._whereabouts[connection]
