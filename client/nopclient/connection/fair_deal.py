"""This player's part in a fair deal: a share of the seed, and the check when the match is over."""

from collections.abc import Callable, Sequence
from typing import Protocol

from nopclient.connection.match_replica import MatchReplica, Seen
from nopcore.errors import ErrorCode
from nopcore.match import Match
from nopcore.protocol.replies import TableInfo
from nopcore.record import Record, Terms, Unfair, pledge_of, replay
from nopcore.text import N_

MOST_CALLED_OFF = 3
"""How many deals may be called off after our share was revealed, before that raises a doubt.

A lost connection calls one off too, but seldom twice in a row.
"""


class TermsStore(Protocol):
    """Where agreed terms outlast the process."""

    def keep_terms(self, pledge: str, terms: Terms) -> None: ...
    def kept_terms(self, pledge: str) -> Terms | None: ...
    def drop_terms(self, pledge: str) -> None: ...


class FairDeal:
    """One player's part in a fair deal: the pledge, the share, and the final check.

    It forgets only when its player moves on or a match is checked, never at a server's word.
    """

    def __init__(self, store: TermsStore, random_bytes: Callable[[int], bytes]) -> None:
        self._store = store
        self._random_bytes = random_bytes
        self._share: str | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        self._agreed: tuple[str, Terms] | None = None
        self._called_off = 0
        self._played: list[MatchReplica] = []

    def pledge(self) -> str:
        self._share = self._random_bytes(32).hex()
        return pledge_of(self._share)

    def reveal(self, terms: Terms, table: TableInfo, deck: str, name: str) -> str | None:
        """Our share, once only: a server that knows it must not get to change the terms."""
        share, self._share = self._share, None
        if share is None:
            return None
        pledge = pledge_of(share)
        shown = (table.game, deck, table.options, [(s.name, s.bot) for s in table.seats])
        offered = (terms.game, terms.deck, terms.options, [(p.name, p.is_bot) for p in terms.seats])
        if shown != offered or (name, pledge) not in [(p.name, p.pledge) for p in terms.seats]:
            raise Unfair(N_("The server offered a deal that is not the one at this table."))
        if self._agreed is not None:
            self._called_off += 1
            self._store.drop_terms(self._agreed[0])
        self._agreed = pledge, terms
        self._store.keep_terms(pledge, terms)
        return share

    def follow(self, replica: MatchReplica) -> None:
        """Remember a match in which this player has a seat. Call it after each snapshot."""
        if replica.seat is None or replica in self._played:
            return
        self._played.append(replica)
        # Read now: the first of this player's windows to hear the result drops the note.
        pledge = replica.terms.seats[replica.seat].pledge or ""
        dealt_here = self._agreed is not None and self._agreed[1].match == replica.terms.match
        if not dealt_here and (kept := self._store.kept_terms(pledge)):
            self._agreed = pledge, kept
        if self._agreed is None:
            # It proves nothing, but by it a door knows that its guest has a match unfinished.
            self._store.keep_terms(replica.terms.pledge, replica.terms)

    def check(self, record: Record, replica: MatchReplica | None) -> tuple[Match, Unfair | None]:
        """The match as it ended, and any doubt that is left. Raises `Unfair` if it is untrue."""
        agreed, called_off, played = self._agreed, self._called_off, self._played
        self.start_afresh()
        terms = record.transcript.terms
        if agreed is not None or played:
            self._store.drop_terms(agreed[0] if agreed else terms.pledge)
        replicas = played if replica is None or replica in played else [*played, replica]
        unchecked = [seen for each in replicas for seen in each.seen][::-1]
        seats = {seen.seat for seen in unchecked if seen.seat is not None}
        if agreed is None:
            # Whoever took a seat over had no part in the deal.
            seats -= {handover.seat for handover in record.transcript.handovers}
        for match in replay(record):
            while unchecked and unchecked[-1].seq == len(match.moves):
                if not _agrees(unchecked.pop(), match):
                    raise _not_what_was_seen()
        if unchecked or any(each.terms != terms for each in replicas):
            raise _not_what_was_seen()
        if agreed is None and seats:
            # Most often the match began on another of the player's devices.
            return match, Unfair(
                N_("The moves were checked, but the cards were not dealt with this device."),
                code=ErrorCode.DEALT_ELSEWHERE,
            )
        if (agreed and agreed[1] != terms and not replicas) or any(
            agreed != (terms.seats[seat].pledge, terms) for seat in seats
        ):
            raise Unfair(N_("The deal is not one that you took part in from this machine."))
        if called_off > MOST_CALLED_OFF:
            return match, Unfair(
                N_("{count} deals were called off before this one, so it may have been picked."),
                code=ErrorCode.CALLED_OFF,
                count=called_off,
            )
        return match, None


def _agrees(seen: Seen, match: Match) -> bool:
    private = None if seen.seat is None else match.private(seen.seat)
    latest: Sequence[object] = match.events[len(match.events) - len(seen.events) :]
    return (seen.public, seen.private, seen.events) == (match.public, private, tuple(latest))


def _not_what_was_seen() -> Unfair:
    return Unfair(N_("The match that the seed gives is not the one that you saw."))
