"""This player's part in a fair deal: a share of the seed, and the check when the match is over."""

from collections.abc import Callable, Sequence
from typing import Protocol

from nopclient.mirror import Mirror, Seen
from nopcore.match import Match
from nopcore.protocol.replies import TableInfo
from nopcore.record import Record, Terms, Unfair, pledge_of, replay
from nopcore.text import N_


class Notebook(Protocol):
    """Where agreed terms outlast the process."""

    def keep_terms(self, pledge: str, terms: Terms) -> None: ...
    def kept_terms(self, pledge: str) -> Terms | None: ...
    def drop_terms(self, pledge: str) -> None: ...


class Witness:
    def __init__(self, notebook: Notebook, random_bytes: Callable[[int], bytes]) -> None:
        self._notebook = notebook
        self._random_bytes = random_bytes
        self._share: str | None = None
        self._agreed: tuple[str, Terms] | None = None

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
        self._agreed = pledge, terms
        self._notebook.keep_terms(pledge, terms)
        return share

    def check(self, record: Record, seat: int | None, mirror: Mirror | None) -> Match:
        """The match as it ended, or `Unfair` with the cause."""
        terms = record.transcript.terms
        unchecked = list(reversed(mirror.seen)) if mirror else []
        for match in replay(record):
            while unchecked and unchecked[-1].seq == len(match.moves):
                if not _agrees(unchecked.pop(), match):
                    raise _not_what_was_seen()
        if unchecked or (mirror and mirror.terms != terms):
            raise _not_what_was_seen()
        if seat is not None and self._recall(terms, seat) != terms:
            raise Unfair(N_("The deal is not one that you took part in from this machine."))
        return match

    def _recall(self, terms: Terms, seat: int) -> Terms | None:
        pledge = terms.seats[seat].pledge or ""
        kept = self._notebook.kept_terms(pledge)
        self._notebook.drop_terms(pledge)
        if self._agreed and self._agreed[1].match == terms.match:
            return self._agreed[1] if self._agreed[0] == pledge else None
        return kept


def _agrees(seen: Seen, match: Match) -> bool:
    private = None if seen.seat is None else match.private(seen.seat)
    latest: Sequence[object] = match.events[len(match.events) - len(seen.events) :]
    return (seen.public, seen.private, seen.events) == (match.public, private, tuple(latest))


def _not_what_was_seen() -> Unfair:
    return Unfair(N_("The match that the seed gives is not the one that you saw."))
