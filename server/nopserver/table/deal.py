"""Making a seed that nobody chose: first every pledge, then every share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import AskPledge, Proposed
from nopcore.protocol.requests import Pledge, Reveal
from nopcore.record import Party, Terms, pledge_of
from nopcore.text import N_
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.store.rows import Opening
from nopserver.table.seating import Seat
from nopserver.table.settings import TableSettings

SPOILING_SECONDS = 2
"""The least that spoiling a deal takes from a seat's time to answer."""


@dataclass(eq=False)
class Deal:
    """The exchange with a table's players that fixes the terms and the seed of one match.

    Its table calls it off if someone whom it needs comes or goes. A client that reveals its share
    in vain too often suspects the server. So those who have done it once are asked last, one at a
    time, when everyone else's share is in.
    """

    _match: int
    _secret: str
    _settings: TableSettings
    _seats: Sequence[Seat]
    _outbox: Outbox
    _later: StartTimer
    _seconds: float
    _on_dealt: Callable[[Opening], None]
    _on_silence: Callable[[list[Seat]], None]

    def __post_init__(self) -> None:
        self.people = {seat: seat.connection for seat in self._seats if seat.connection}
        self.closing = False
        """Only the shares of those who are asked last are missing."""
        self._pledges: dict[Seat, str] = {}
        self._shares: dict[Seat, str] = {}
        self._terms: Terms | None = None
        self._awaited: dict[Seat, Timer] = {}
        """Seats that have the same time to answer share a timer."""
        self._ask(list(self.people), AskPledge(self._match))

    def awaits(self, seat: Seat) -> bool:
        return seat in self._awaited

    def needs(self, seat: Seat) -> bool:
        """False if it goes on though this seat's player comes or goes."""
        return not (self.closing and seat in self._shares)

    def call_off(self, spoiler: Seat | None) -> None:
        if spoiler is not None:
            timer, lost = self._awaited.get(spoiler), spoiler.deal_seconds_lost
            waited = self._seconds - lost - timer.seconds_left if timer else 0
            spoiler.deal_seconds_lost += max(waited, SPOILING_SECONDS)
        for seat in (*self._shares, *self._awaited) if self._terms else ():
            seat.revealed_in_vain |= seat is not spoiler
        while self._awaited:
            self._awaited.popitem()[1].cancel()

    def take(self, seat: Seat, step: Pledge | Reveal) -> bool:
        """False for a repeat, or for a step of a deal that was called off."""
        if step.match != self._match or seat not in self._awaited:
            return False
        if isinstance(step, Pledge) and self._terms is None:
            self._pledges[seat] = step.pledge
        elif isinstance(step, Reveal) and self._terms is not None:
            if pledge_of(step.share) != self._pledges[seat]:
                raise NopError(N_("That share does not fit your pledge."), code=ErrorCode.UNFAIR)
            self._shares[seat] = step.share
        else:
            return False
        if (timer := self._awaited.pop(seat)) not in self._awaited.values():
            timer.cancel()
        if self._awaited:
            return True
        if self._terms is None:
            self._propose()
        else:
            self._ask_for_shares(self._terms)
        return True

    def _ask(self, seats: list[Seat], notice: AskPledge | Proposed) -> None:
        self._outbox.send_all([self.people[seat] for seat in seats], notice)
        timers = {
            lost: self._later(max(0, self._seconds - lost), partial(self._time_out, lost))
            for lost in sorted({seat.deal_seconds_lost for seat in seats})
        }
        self._awaited = {seat: timers[seat.deal_seconds_lost] for seat in seats}

    def _time_out(self, lost: float) -> None:
        """Those who had lost so many seconds are late, and so are any who had lost more."""
        late = [seat for seat in self._awaited if seat.deal_seconds_lost >= lost]
        for seat in late:
            seat.deal_seconds_lost = 0
        self._on_silence(late)

    def _ask_for_shares(self, terms: Terms) -> None:
        missing = [seat for seat in self.people if seat not in self._shares]
        if first := [seat for seat in missing if not seat.revealed_in_vain]:
            self._ask(first, Proposed(terms))
        elif missing:
            self.closing = True
            least_trusted = max(reversed(missing), key=lambda seat: seat.deal_seconds_lost)
            self._ask([least_trusted], Proposed(terms))
        else:
            self._close(terms)

    def _propose(self) -> None:
        settings, deck = self._settings, self._settings.loaded.deck
        self._terms = Terms(
            self._match,
            settings.name,
            settings.kind.name,
            settings.kind.version,
            deck.digest,
            settings.options,
            tuple(Party(seat.name, self._pledges.get(seat)) for seat in self._seats),
            pledge_of(self._secret),
        )
        self._ask_for_shares(self._terms)

    def _close(self, terms: Terms) -> None:
        shares = tuple(self._shares.get(seat) for seat in self._seats)
        keys = tuple(seat.player.key if seat.player else None for seat in self._seats)
        self._on_dealt(Opening(terms, self._secret, shares, keys, self._settings.code))
