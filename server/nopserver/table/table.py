"""The life of a table: waiting, dealing, playing, and waiting again for a rematch."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from nopcore.errors import NopError
from nopserver.delivery.backlog import JobLine
from nopserver.delivery.roster import Connection
from nopserver.log import log, log_bug
from nopserver.store.rows import MatchStatus, Opening, UnfinishedMatch
from nopserver.table import unseat_reasons
from nopserver.table.absence_timers import AbsenceTimers
from nopserver.table.announcer import Announcer, Progress, TablePhase
from nopserver.table.deal import Deal
from nopserver.table.dealer import Dealer
from nopserver.table.head_count import HeadCount
from nopserver.table.live_match import FinishedMatch, LiveMatch
from nopserver.table.notes import NoteKeeper
from nopserver.table.polls import Polls
from nopserver.table.results import TableResults
from nopserver.table.seating import Seat, Seating
from nopserver.table.services import TableServices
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

    _services: TableServices
    _whereabouts: Whereabouts
    settings: TableSettings

    def __post_init__(self) -> None:
        services, self.name = self._services, self.settings.name
        self._journal, self._clock, limits = services.journal, services.clock, services.limits
        self.seating = Seating(self.name, services.roster, self._clock.time, limits.grace_seconds)
        self.announcer = Announcer(self.settings, self.seating, services.outbox)
        self.on_change: list[Callable[[Table], None]] = []
        self.on_enter: list[Callable[[Connection], None]] = []
        self.on_result: list[Callable[[FinishedMatch], None]] = []
        self.live: LiveMatch | None = None
        self.first_match = 0
        """The number of its first match, if any. No other table ever has it, unlike a name."""
        self.closed = False
        self.results = TableResults(self.settings, self._journal, self.announcer, self.on_result)
        self._notes = NoteKeeper(self._journal, self.seating, self.results.tally)
        self._in_turn = in_turn = partial(services.queued, JobLine())
        self._absences = AbsenceTimers(
            services.later, limits, self._clock.wall_time, self.give_up, self._expire
        )
        seating, settle, failed = self.seating, self.settle, self.announcer.poll_failed
        self._dealer = Dealer(
            services, self.settings, seating, in_turn, self.begin, self.dismiss, settle
        )
        self._head_count = HeadCount(seating.watchers, in_turn, settle)
        self.polls = Polls(seating, in_turn, services.random_bytes, failed, settle)

    @property
    def deal(self) -> Deal | None:
        return self._dealer.deal

    @property
    def adjourned(self) -> bool:
        return bool(self.live and self.live.pause and self.live.pause.until)

    @property
    def phase(self) -> TablePhase:
        return "playing" if self.live else "dealing" if self.deal else "waiting"

    @property
    def has_room(self) -> bool:
        return self.phase == "waiting" and len(self.seating.seats) < self.settings.size

    # Coming and going

    def enter(self, connection: Connection, seat: Seat | None) -> None:
        """Bring a connection to its seat, or with none to watch."""
        if seat is not None and seat.connection is not connection:
            if seat.connection is not None:
                self._send_away(seat.connection, unseat_reasons.taken_over())
            self._dealer.spoil(seat)
        self.seating.attach(connection, seat)
        self._whereabouts[connection] = self
        self.announcer.seated(connection)
        if seat is None and self._head_count.put_off():
            self._show(connection)
        else:
            self.settle(newcomers=[connection])
        for listener in self.on_enter:
            listener(connection)

    def resync(self, connection: Connection, missed: bool) -> None:
        """No other spectator is told, unless what a seat `missed` may be a step of the deal."""
        self.announcer.seated(connection)
        self.results.tell_again(connection)
        seat = self.seating.seat_at(connection)
        if missed and seat and self.deal and self.deal.awaits(seat):
            self._dealer.spoil(seat)
            self.settle()
            return
        if seat is not None:
            # Version 1.0.0 told the other seats too.
            others = [s.connection for s in self.seating.seats if s.connection and s is not seat]
            self.announcer.table(others, self._progress())
        self._show(connection)

    def leave(self, connection: Connection, on_purpose: bool) -> None:
        """During a match the seat is kept. Before one, it is kept briefly for a lost connection."""
        seat = self.seating.seat_at(connection)
        self._detach(connection)
        if seat is None and not self.polls.asked_by(connection) and self._head_count.put_off():
            return
        if seat is not None and self.live is None:
            self._dealer.spoil(seat)
            if self.deal is None and (on_purpose or not seat.ready):
                self.seating.free(seat)
        self.settle()

    def dismiss(self, seats: Iterable[Seat], reason: NopError) -> None:
        """Send these away before the match."""
        self._dealer.call_off()
        for seat in seats:
            if seat.connection is not None:
                self._send_away(seat.connection, reason)
            self.seating.free(seat)
        self.settle()

    def send_away_spectator(self, name: str) -> bool:
        """False if nobody of that name only watches."""
        for connection in (windows := self.seating.bar_spectator(name)):
            self._send_away(connection, unseat_reasons.removed())
        if windows:
            self.settle()
        return bool(windows)

    # The match

    def start(self) -> None:
        """Deal to whoever is seated. The free seats go, and a rematch starts once all want it."""
        self._dealer.check_allowance()
        self.seating.make_ready(self.settings.kind.seat_range[0])
        self._dealer.deal_when_allowed()
        self.settle()

    def begin(self, opening: Opening) -> None:
        self._dealer.charge()
        self.results.latest = None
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
        self.seating.restore(stored)
        self._notes.restore(stored.notes)
        self.live = self._new_match(opening)
        self.live.replay(stored)
        self.first_match = opening.table_number
        self.settle()

    def go_back(self, stored: UnfinishedMatch) -> None:
        """Go on from an earlier moment of the match in play. Any bot's search is dropped."""
        self._stop_timers()
        self.live = self._new_match(stored.opening)
        self.live.replay(stored)
        self.settle(newcomers=self.seating.audience)

    def carry_on(self) -> None:
        """After a time in which nobody could play, whatever was being timed starts again."""
        self._stop_timers()
        for connection in self.seating.audience:
            self.announcer.old_clients.tell_again(connection)
        self.settle(newcomers=self.seating.audience)

    def resign(self, connection: Connection, live: LiveMatch, number: int) -> None:
        """If the others play on, a bot takes the seat, and its player only watches."""
        seat = self.seating.seats[number]
        log.info("%s resigned at '%s'", seat.name, self.name)
        if (dealt := live.terms.seats[number]).is_bot:
            # By the terms it is a bot's seat, and no client would take a bot's resignation.
            live.hand_over(number, None)
            self.seating.hand_over(seat, None, dealt.name)
        else:
            live.resign(number)
            if self.live is live:
                self.seating.resign(seat)
        if self.live is live:
            self.seating.attach(connection, None)
            self.announcer.seated(connection)
            self.settle(newcomers=[connection])

    def end(self, finished: FinishedMatch) -> None:
        self.results.add(finished)
        self._notes.discard(finished.summary.match)
        self._dealer.refund(finished)
        self._stop_timers()
        self.live = None
        self.seating.after_match()
        settings, rules = self.settings, finished.transcript.terms.rules
        if not settings.tournament and (
            rules == settings.kind.version or settings.fit_newest_rules()
        ):
            self.settle()
        else:
            self.close(unseat_reasons.closed())

    def set_aside(self, error: Exception) -> None:
        log_bug(f"The match at '{self.name}' hit a bug and was set aside", error)
        self._abandon(MatchStatus.SET_ASIDE)

    def call_off(self, reason: NopError) -> None:
        """Close it, and end any match in play with no result."""
        if self.live is not None:
            self._journal.abandon(self.live.terms.match, MatchStatus.CALLED_OFF)
        self.close(reason)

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
            self._dealer.deal_when_allowed()
        live, agreed = self.live, self.polls.review()
        self._absences.review(seats, live.match if live else None, live.pause if live else None)
        self._tell_listeners()
        self.announcer.table(self.seating.audience, self._progress())
        if live is not None:
            self._notes.save(live)
            behind = self.seating.audience if live.review_timers() or agreed else newcomers
            self.announcer.snapshots(behind, live)

    def _tell_listeners(self) -> None:
        for listener in self.on_change:
            listener(self)

    def _show(self, connection: Connection) -> None:
        self.announcer.table([connection], self._progress())
        if self.live is not None:
            self.announcer.snapshots([connection], self.live)

    def _progress(self) -> Progress:
        live, tally = self.live, self.results.tally.lines(self._clock.wall_time())
        handovers = tuple(handover for handover, _ in live.handovers) if live else ()
        pause, holding_up = live.pause if live else None, self._dealer.holding_up
        return Progress(self.phase, tally, pause, self.polls.info, handovers, holding_up)

    def _new_match(self, opening: Opening) -> LiveMatch:
        game, seats = self.settings.loaded.game(opening.terms), self.seating.seats
        search, on_bug = self._services.bot_search, self.set_aside
        timers = partial(TurnTimers, opening, seats, self._in_turn, search, on_bug)
        parts = self._services, self.announcer, timers, self._absences
        return LiveMatch(game, opening, *parts, self.end, on_bug, self._stop_endless)

    def give_up(self, seat: Seat) -> None:
        """Wait no longer for someone who is away."""
        if self.live is None:
            self._dealer.call_off()
            self.seating.free(seat)
        else:
            log.info("A bot stands in for %s at '%s'", seat.name, self.name)
            seat.stand_in = True
        self.settle()

    def _expire(self) -> None:
        log.info("The match at '%s' expired", self.name)
        self._abandon(MatchStatus.EXPIRED)

    def _stop_endless(self) -> None:
        log.info("The match at '%s' had too many moves, and was stopped", self.name)
        self._abandon(MatchStatus.TOO_LONG)

    def _abandon(self, status: MatchStatus) -> None:
        if self.live is not None:
            self._journal.abandon(self.live.terms.match, status)
        self.close(unseat_reasons.abandoned(status))

    def _stop_timers(self) -> None:
        self._dealer.call_off()
        self._absences.stop()
        self._head_count.stop()
        self.polls.close()
        if self.live is not None:
            self.live.turn_timers.stop()

    def _send_away(self, connection: Connection, reason: NopError) -> None:
        self._detach(connection)
        self.announcer.unseated(connection, reason)

    def _detach(self, connection: Connection) -> None:
        self.seating.detach(connection)
        self.announcer.old_clients.forget(connection)
        del self._whereabouts[connection]
