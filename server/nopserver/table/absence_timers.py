"""How long a table waits for people who are away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from nopcore.match import Match
from nopcore.protocol.table import PauseInfo
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.limits import Limits
from nopserver.table.seating import Seat


@dataclass(eq=False)
class AbsenceTimers:
    """Times each absent player's grace, and the expiry of a match that all have left.

    Grace runs only while somebody waits: in a match, for an open decision of that seat, and not
    during a pause.
    """

    _later: StartTimer
    _limits: Limits
    _wall_time: Callable[[], float]
    _on_grace_over: Callable[[Seat], None]
    _on_expiry: Callable[[], None]

    def __post_init__(self) -> None:
        self._graces: dict[Seat, Timer] = {}
        self._expiry: Timer | None = None
        self._seats: Sequence[Seat] = ()
        self.needed = False
        """Whether a move can start or end a grace."""

    def review(
        self, seats: Sequence[Seat], match: Match | None, pause: PauseInfo | None = None
    ) -> None:
        """Start the timers that these seats need, and cancel the others."""
        deserted = match is not None and not any(seat.connection for seat in seats)
        if deserted and self._expiry is None:
            adjourned = pause.until - self._wall_time() if pause else 0
            self._expiry = self._later(max(self._limits.expiry_seconds, adjourned), self._on_expiry)
        elif not deserted and self._expiry is not None:
            self._expiry.cancel()
            self._expiry = None
        missed = [
            s for s in seats if s.away and not (deserted or pause or s.stand_in or s.reserved)
        ]
        self._seats, self.needed = seats, bool(missed)
        if match is not None:
            missed = [seat for seat in missed if seats.index(seat) in match.to_act]
        for seat in [seat for seat in self._graces if seat not in missed]:
            self._graces.pop(seat).cancel()
        for seat in missed:
            if seat not in self._graces:
                give_up = partial(self._on_grace_over, seat)
                self._graces[seat] = self._later(self._limits.grace_seconds, give_up)

    def moved(self, number: int, match: Match) -> None:
        """Each decision has a grace of its own."""
        if grace := self._graces.pop(self._seats[number], None):
            grace.cancel()
        self.review(self._seats, match)

    def stop(self) -> None:
        self.review((), None)
