"""Making a seed that nobody chose: first every pledge, then every share."""

from typing import TYPE_CHECKING

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import AskPledge, Proposed
from nopcore.protocol.requests import Pledge, Reveal
from nopcore.record import Party, Terms, pledge_of
from nopcore.text import N_
from nopserver.delivery.players import Seat
from nopserver.store.rows import Opening

if TYPE_CHECKING:
    from nopserver.table.table import Table


class Deal:
    """It is for these people on these connections. If any of that changes, it is called off."""

    def __init__(self, table: "Table") -> None:
        context = table.context
        self._table = table
        self._match = context.journal.new_match_id()
        self._secret = context.random_bytes(32).hex()
        self._people = {seat: seat.connection for seat in table.seats if seat.connection}
        self._pledges: dict[Seat, str] = {}
        self._shares: dict[Seat, str] = {}
        self._terms: Terms | None = None
        self._timer = context.post.later(context.limits.deal_seconds, self._give_up)
        context.post.send_all(self._people.values(), AskPledge(self._match))

    def cancel(self) -> None:
        self._timer.cancel()

    def take(self, seat: Seat, step: Pledge | Reveal) -> bool:
        """False for a repeat, or for a step of a deal that was called off."""
        if step.match != self._match:
            return False
        if isinstance(step, Pledge) and seat not in self._pledges:
            self._pledges[seat] = step.pledge
            if len(self._pledges) == len(self._people):
                self._propose()
            return True
        if isinstance(step, Reveal) and self._terms is not None and seat not in self._shares:
            if pledge_of(step.share) != self._pledges[seat]:
                raise NopError(N_("That share does not fit your pledge."), code=ErrorCode.UNFAIR)
            self._shares[seat] = step.share
            if len(self._shares) == len(self._people):
                self._close(self._terms)
            return True
        return False

    def _propose(self) -> None:
        table, loaded = self._table, self._table.settings.loaded
        self._terms = Terms(
            self._match,
            table.name,
            loaded.kind.name,
            loaded.kind.version,
            loaded.deck.digest,
            table.settings.options,
            tuple(Party(seat.name, self._pledges.get(seat)) for seat in table.seats),
            pledge_of(self._secret),
        )
        table.context.post.send_all(self._people.values(), Proposed(self._terms))

    def _close(self, terms: Terms) -> None:
        self.cancel()
        seats = self._table.seats
        shares = tuple(self._shares.get(seat) for seat in seats)
        keys = tuple(seat.player.key if seat.player else None for seat in seats)
        self._table.begin(Opening(terms, self._secret, shares, keys, self._table.code))

    def _give_up(self) -> None:
        answered = self._pledges if self._terms is None else self._shares
        reason = NopError(N_("Your program did not answer during the deal."), code=ErrorCode.DEAL)
        self._table.dismiss([seat for seat in self._people if seat not in answered], reason)
