"""How long a table waits for people who are away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from nopserver.delivery.timers import StartTimer, Timer
from nopserver.limits import Limits
from nopserver.table.seating import Seat


@dataclass(eq=False)
class AbsenceTimers:
    """Times each absent player's grace, and the expiry of a match that all have left.

    Grace runs only while somebody waits.
    """

    _later: StartTimer
    _limits: Limits
    _on_grace_over: Callable[[Seat], None]
    _on_expiry: Callable[[], None]

    def __post_init__(self) -> None:
        self._graces: dict[Seat, Timer] = {}
        self._expiry: Timer | None = None

    def review(self, seats: Sequence[Seat], playing: bool) -> None:
        """Start the timers that these seats need, and cancel the others."""
        deserted = playing and not any(seat.connection for seat in seats)
        if deserted and self._expiry is None:
            self._expiry = self._later(self._limits.expiry_seconds, self._on_expiry)
        elif not deserted and self._expiry is not None:
            self._expiry.cancel()
            self._expiry = None
        missed = [s for s in seats if s.away and not (deserted or s.stand_in or s.reserved)]
        for seat in [seat for seat in self._graces if seat not in missed]:
            self._graces.pop(seat).cancel()
        for seat in missed:
            if seat not in self._graces:
                give_up = partial(self._on_grace_over, seat)
                self._graces[seat] = self._later(self._limits.grace_seconds, give_up)

    def stop(self) -> None:
        self.review((), playing=False)
