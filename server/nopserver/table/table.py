"""The life of a table: waiting, dealing, playing, and waiting again for a rematch."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import ceil

from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import Result
from nopcore.text import N_
from nopserver.clock import Clock
from nopserver.delivery.backlog import JobLine
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.delivery.timers import StartQueuedTimer, StartTimer, Timer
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
from nopserver.table.match_allowance import MatchAllowance, was_played
from nopserver.table.seating import Seat, Seating
from nopserver.table.settings import TableSettings
from nopserver.table.turn_timers import TurnTimers

FEW_WATCHERS = 8
"""With more, telling everyone is costly."""
HEAD_COUNT_SECONDS = 1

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
    _queued: StartQueuedTimer
    _allowance: MatchAllowance
    _random_bytes: Callable[[int], bytes]
    settings: TableSettings

    def __post_init__(self) -> None:
        self.name = self.settings.name
        self.seating = Seating(self.name, self._roster)
        self.announcer = Announcer(self.settings, self.seating, self._outbox)
        self.on_change: list[Callable[[Table], None]] = []
        self.on_enter: list[Callable[[Connection], None]] = []
        self.on_result: list[Callable[[FinishedMatch], None]] = []
        self.deal: Deal | None = None
        self.live: LiveMatch | None = None
        self.result: Result | None = None
        """Of the last match, until the next begins."""
        self.first_match = 0
        """The number of its first match, if any. No other table ever has it, unlike a name."""
        self.closed = False
        self._absences = AbsenceTimers(self._later, self._limits, self.give_up, self._expire)
        self._in_turn: StartTimer = partial(self._queued, JobLine())
        self._head_count: Timer | None = None
        self._next_deal: Timer | None = None
        self._charged: dict[int, Connection] = {}
        """By seat: whose allowance paid for the match in play."""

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
            self._spoil_deal(seat)
        self.seating.attach(connection, seat)
        self._whereabouts[connection] = self
        self.announcer.seated(connection)
        if seat is None and self._count_heads_later():
            self._show(connection)
        else:
            self.settle(newcomers=[connection])
        for listener in self.on_enter:
            listener(connection)

    def resync(self, connection: Connection, missed: bool) -> None:
        """No other spectator is told, unless what a seat `missed` may be a step of the deal."""
        self.announcer.seated(connection)
        if self.result is not None:
            self.announcer.result([connection], self.result)
        seat = self.seating.seat_at(connection)
        if missed and seat and self.deal and self.deal.awaits(seat):
            self._spoil_deal(seat)
            self.settle()
            return
        if seat is not None:
            # Version 1.0.0 told the other seats too.
            others = [s.connection for s in self.seating.seats if s.connection and s is not seat]
            self.announcer.table(others, self.phase)
        self._show(connection)

    def leave(self, connection: Connection, on_purpose: bool) -> None:
        """During a match the seat is kept. Before one, it is kept briefly for a lost connection."""
        seat = self.seating.seat_at(connection)
        self._detach(connection)
        if seat is None and self._count_heads_later():
            return
        if seat is not None and self.live is None:
            self._spoil_deal(seat)
            if self.deal is None and (on_purpose or not seat.ready):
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
        if seconds := self._wait_for_allowance():
            raise NopError(
                N_("Too many matches were begun and not played. Try again in {seconds} s."),
                code=ErrorCode.RATE,
                seconds=ceil(seconds),
            )
        self.seating.make_ready(self.settings.kind.seat_range[0])
        self._start_deal()
        self.settle()

    def begin(self, opening: Opening) -> None:
        people = self.deal.people if self.deal else {}
        self._charged = {self.seating.seats.index(seat): who for seat, who in people.items()}
        for who in people.values():
            self._allowance.charge(who)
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

    def go_back(self, stored: UnfinishedMatch) -> None:
        """Go on from an earlier moment of the match in play. Any bot's search is dropped."""
        self._stop_timers()
        self.live = self._new_match(stored.opening)
        self.live.replay(stored.moves, stored.resigned)
        self.settle(newcomers=self.seating.audience)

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
            self.seating.attach(connection, None)
            self.announcer.seated(connection)
            self.settle(newcomers=[connection])

    def end(self, finished: FinishedMatch) -> None:
        summary = finished.summary
        winners = " and ".join(summary.players[seat] for seat in summary.winners)
        log.info("'%s' ended: won by %s", self.name, winners)
        for listener in self.on_result:
            try:
                listener(finished)
            except Exception as error:
                log_bug(f"A listener to the result at '{self.name}' hit a bug", error)
        notes = finished.unrated, finished.provisional, finished.absent
        self.result = Result(finished.transcript, finished.ratings, *notes)
        self._journal.finish(summary, self.result, finished.keys)
        self._refund_players(finished.transcript.resigned)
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
            self._deal_when_allowed()
        self._absences.review(seats, self.live.match if self.live else None)
        self._tell_listeners()
        self.announcer.table(self.seating.audience, self.phase)
        if self.live is not None:
            clocks_restarted = self.live.turn_timers.review()
            behind = self.seating.audience if clocks_restarted else newcomers
            self.announcer.snapshots(behind, self.live.snapshot)

    def _tell_listeners(self) -> None:
        for listener in self.on_change:
            listener(self)

    def _show(self, connection: Connection) -> None:
        self.announcer.table([connection], self.phase)
        if self.live is not None:
            self.announcer.snapshots([connection], self.live.snapshot)

    def _count_heads_later(self) -> bool:
        """For when a spectator comes or goes. True if there are too many to tell each time."""
        crowded = len(self.seating.watchers) > FEW_WATCHERS
        if crowded and self._head_count is None:
            self._head_count = self._in_turn(HEAD_COUNT_SECONDS, self._count_heads)
        return crowded

    def _count_heads(self) -> None:
        self._head_count = None
        self.settle()

    def _wait_for_allowance(self) -> float:
        return self._allowance.wait(s.connection for s in self.seating.seats if s.connection)

    def _deal_when_allowed(self) -> None:
        if self._next_deal is not None:
            self._next_deal.cancel()
        if seconds := self._wait_for_allowance():
            self._next_deal = self._in_turn(ceil(seconds), self.settle)
        else:
            self._start_deal()

    def _refund_players(self, resigned: tuple[int, ...]) -> None:
        live, charged, self._charged = self.live, self._charged, {}
        for seat, who in charged.items():
            if live and was_played(
                live.own_moves[seat], live.match.answered[seat], seat in resigned
            ):
                self._allowance.refund(who)

    def _start_deal(self) -> None:
        self.deal = Deal(
            self._journal.new_match_id(),
            self._random_bytes(32).hex(),
            self.settings,
            self.seating.seats,
            self._outbox,
            self._later,
            self._limits.deal_seconds,
            self.begin,
            lambda late: self.dismiss(late, unseat_reasons.silent_in_deal()),
        )

    def _new_match(self, opening: Opening) -> LiveMatch:
        game, seats = self.settings.loaded.game(opening.terms), self.seating.seats
        journal, on_bug = self._journal, self.set_aside
        timers = partial(TurnTimers, opening, seats, self._in_turn, self._bot_search, on_bug)
        return LiveMatch(
            game,
            opening,
            journal,
            self.announcer,
            self._clock,
            timers,
            self._absences,
            _on_end=self.end,
            _on_bug=on_bug,
            _most_moves=self._limits.match_moves,
            _on_too_long=self._stop_endless,
        )

    def _spoil_deal(self, seat: Seat) -> None:
        if self.deal is not None and self.deal.needs(seat):
            self._call_off_deal(seat)

    def _call_off_deal(self, spoiler: Seat | None = None) -> None:
        if self.deal is not None:
            self.deal.call_off(spoiler)
        self.deal = None

    def give_up(self, seat: Seat) -> None:
        """Wait no longer for someone who is away."""
        if self.live is None:
            self._call_off_deal()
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
        self._call_off_deal()
        self._absences.stop()
        for timer in filter(None, (self._head_count, self._next_deal)):
            timer.cancel()
        self._head_count = self._next_deal = None
        if self.live is not None:
            self.live.turn_timers.stop()

    def _send_away(self, connection: Connection, reason: NopError) -> None:
        self._detach(connection)
        self.announcer.unseated(connection, reason)

    def _detach(self, connection: Connection) -> None:
        self.seating.detach(connection)
        del self._whereabouts[connection]
