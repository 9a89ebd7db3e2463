"""Making a seed that nobody chose: first every pledge, then every share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import AskPledge, Proposed
from nopcore.protocol.requests import Pledge, Reveal
from nopcore.record import Party, Terms, pledge_of
from nopcore.text import N_
from nopserver.delivery.outbox import Outbox
from nopserver.store.rows import Opening
from nopserver.table.seating import Seat
from nopserver.table.settings import TableSettings


@dataclass(eq=False)
class Deal:
    """The exchange with a table's players that fixes the terms and the seed of one match.

    Its table calls it off if anyone comes or goes before it ends.
    """

    _match: int
    _secret: str
    _settings: TableSettings
    _seats: Sequence[Seat]
    _outbox: Outbox
    _on_dealt: Callable[[Opening], None]

    def __post_init__(self) -> None:
        self._people = {seat: seat.connection for seat in self._seats if seat.connection}
        self._pledges: dict[Seat, str] = {}
        self._shares: dict[Seat, str] = {}
        self._terms: Terms | None = None
        self._outbox.send_all(self._people.values(), AskPledge(self._match))

    @property
    def awaited(self) -> list[Seat]:
        """Those who have yet to answer the current step."""
        answered = self._pledges if self._terms is None else self._shares
        return [seat for seat in self._people if seat not in answered]

    def take(self, seat: Seat, step: Pledge | Reveal) -> bool:
        """False for a repeat, or for a step of a deal that was called off."""
        if step.match != self._match:
            return False
        if isinstance(step, Pledge) and seat not in self._pledges:
            self._pledges[seat] = step.pledge
            if not self.awaited:
                self._propose()
            return True
        if isinstance(step, Reveal) and self._terms is not None and seat not in self._shares:
            if pledge_of(step.share) != self._pledges[seat]:
                raise NopError(N_("That share does not fit your pledge."), code=ErrorCode.UNFAIR)
            self._shares[seat] = step.share
            if not self.awaited:
                self._close(self._terms)
            return True
        return False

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
        self._outbox.send_all(self._people.values(), Proposed(self._terms))

    def _close(self, terms: Terms) -> None:
        shares = tuple(self._shares.get(seat) for seat in self._seats)
        keys = tuple(seat.player.key if seat.player else None for seat in self._seats)
        self._on_dealt(Opening(terms, self._secret, shares, keys, self._settings.code))
