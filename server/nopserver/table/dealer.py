"""Starting a table's deals, calling them off, and paying for them from the players' allowance."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_
from nopserver.delivery.roster import Connection
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.store.rows import Opening
from nopserver.table import unseat_reasons
from nopserver.table.deal import Deal
from nopserver.table.live_match import FinishedMatch
from nopserver.table.match_allowance import was_played
from nopserver.table.seating import Seat, Seating
from nopserver.table.services import TableServices
from nopserver.table.settings import TableSettings

SLOW_SECONDS = 3
"""After this long, the table is told whom its deal waits for."""


@dataclass(eq=False)
class Dealer:
    """Owns a table's deal. It calls `_settle` when a wait of its own is over."""

    _services: TableServices
    _settings: TableSettings
    _seating: Seating
    _later: StartTimer
    _on_dealt: Callable[[Opening], None]
    _dismiss: Callable[[list[Seat], NopError], None]
    _settle: Callable[[], None]

    def __post_init__(self) -> None:
        self._allowance = self._services.allowance
        self.deal: Deal | None = None
        self._timer: Timer | None = None
        self._slow = False
        self._charged: dict[int, Connection] = {}
        """By seat: whose allowance paid for the match in play."""

    @property
    def holding_up(self) -> tuple[int, ...]:
        """The seats that a slow deal waits for."""
        if self.deal is None or not self._slow:
            return ()
        return tuple(n for n, seat in enumerate(self._seating.seats) if self.deal.awaits(seat))

    def check_allowance(self) -> None:
        if seconds := self._wait_for_allowance():
            raise NopError(
                N_("Too many matches were begun and not played. Try again in {seconds} s."),
                code=ErrorCode.RATE,
                seconds=ceil(seconds),
            )

    def deal_when_allowed(self) -> None:
        self.call_off()
        if seconds := self._wait_for_allowance():
            self._timer = self._later(ceil(seconds), self._settle)
        else:
            self.deal = self._new_deal()
            self._timer = self._later(SLOW_SECONDS, self._tell_of_delay)

    def spoil(self, seat: Seat) -> None:
        """That seat's player has come, gone or missed a step."""
        if self.deal is not None and self.deal.needs(seat):
            self.call_off(seat)

    def call_off(self, spoiler: Seat | None = None) -> None:
        if self.deal is not None:
            self.deal.call_off(spoiler)
        if self._timer is not None:
            self._timer.cancel()
        self.deal, self._timer, self._slow = None, None, False

    def charge(self) -> None:
        """The deal is done, and its match begins."""
        people = self.deal.people if self.deal else {}
        self._charged = {self._seating.seats.index(seat): who for seat, who in people.items()}
        for who in people.values():
            self._allowance.charge(who)
        self.call_off()

    def refund(self, finished: FinishedMatch) -> None:
        charged, self._charged = self._charged, {}
        for seat, who in charged.items():
            own, others = finished.own_moves[seat], finished.stand_in_moves[seat]
            if was_played(own, own + others, seat in finished.transcript.resigned):
                self._allowance.refund(who)

    def _new_deal(self) -> Deal:
        services = self._services
        return Deal(
            services.journal.new_match_id(),
            services.random_bytes(32).hex(),
            self._settings,
            self._seating.seats,
            services.outbox,
            services.later,
            services.limits.deal_seconds,
            self._on_dealt,
            lambda late: self._dismiss(late, unseat_reasons.silent_in_deal()),
        )

    def _wait_for_allowance(self) -> float:
        return self._allowance.wait(s.connection for s in self._seating.seats if s.connection)

    def _tell_of_delay(self) -> None:
        self._slow, self._timer = True, self._later(SLOW_SECONDS, self._tell_of_delay)
        self._settle()
