"""Each rated match, in the order in which they ended: what a rating is worked out again from."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec.msgpack import decode

from nopcore.protocol.replies import PastMatch
from nopserver.store.journal import Journal
from nopserver.store.rows import Opening, Skill

NOBODY = ""
"""The key of a seat that no longer counts, as its player turned out to have had another too."""


class RatedSeat(NamedTuple):
    """One seat of a rated match, with its player's estimate before and after.

    `serial` numbers the matches as they ended. `model` names what rated the match.
    """

    serial: int
    seat: int
    match: int
    game: str
    model: str
    key: str
    place: int
    won: bool
    mu_before: float
    sigma_before: float
    mu: float
    sigma: float

    @property
    def before(self) -> Skill:
        return Skill(self.mu_before, self.sigma_before)

    @property
    def after(self) -> Skill:
        return Skill(self.mu, self.sigma)

    def between(self, before: Skill, after: Skill) -> "RatedSeat":
        return self._replace(
            mu_before=before.mu, sigma_before=before.sigma, mu=after.mu, sigma=after.sigma
        )


class _Resignations(msgspec.Struct):
    """A stored transcript without its moves, which are slow to unpack."""

    resigned: tuple[int, ...]


class _ToldRatings(msgspec.Struct):
    """As much of a stored result as its rating depended on."""

    transcript: _Resignations
    ratings: tuple[tuple[int, int], ...] = ()


class EarlierMatch(NamedTuple):
    """A match that was rated before there was a ledger. `ratings` are what its seats were told."""

    summary: PastMatch
    keys: tuple[str, ...]
    resigned: tuple[int, ...]
    ratings: tuple[tuple[int, int], ...]


class LedgerRows:
    """Reads and journals the table `rated_seats`. A read does not see what waits for a commit."""

    def __init__(self, journal: Journal) -> None:
        self._db, self._write = journal.db, journal.write
        self._last: int = self._db.execute("SELECT max(serial) FROM rated_seats").fetchone()[0] or 0

    def new_serial(self) -> int:
        self._last += 1
        return self._last

    def save(self, seat: RatedSeat) -> None:
        self._write(
            "INSERT OR REPLACE INTO rated_seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *seat
        )

    def delete(self, serial: int) -> None:
        self._write("DELETE FROM rated_seats WHERE serial = ?", serial)

    def of_match(self, match: int) -> list[RatedSeat]:
        """Empty if it is not rated."""
        query = "serial = (SELECT serial FROM rated_seats WHERE match = ? AND seat = 0)"
        return next(self._matches(query, match), [])

    def after(self, serial: int, game: str) -> Iterator[list[RatedSeat]]:
        return self._matches("serial > ? AND game = ?", serial, game)

    def of_player(self, key: str, game: str, most: int = -1) -> list[list[RatedSeat]]:
        """The seats of each of their latest matches, oldest first."""
        own = "SELECT serial FROM rated_seats WHERE key = ? AND game = ? ORDER BY serial DESC"
        return list(self._matches(f"serial IN ({own} LIMIT ?)", key, game, most))

    def _matches(self, where: str, *values: object) -> Iterator[list[RatedSeat]]:
        query = f"SELECT * FROM rated_seats WHERE {where} ORDER BY serial, seat"
        seats = map(RatedSeat._make, self._db.execute(query, values))
        return (list(match) for _, match in groupby(seats, lambda seat: seat.serial))

    def take_earlier(self) -> list[EarlierMatch]:
        """The rated matches that the ledger lacks, as they ended. They are given only once."""
        if not self._db.execute("SELECT 1 FROM matches_before_ledger").fetchone():
            return []
        self._write("DELETE FROM matches_before_ledger")
        query = "SELECT opening, summary, result FROM matches WHERE id IN matches_before_ledger"
        found = _read_earlier(self._db.execute(query))
        return sorted(found, key=lambda one: (one.summary.ended, one.summary.match))


def _read_earlier(rows: Iterable[tuple[bytes, bytes, bytes]]) -> Iterator[EarlierMatch]:
    """A damaged match is left out. The ratings keep what it did to them."""
    for opening, summary, result in rows:
        try:
            keys = tuple(filter(None, decode(opening, type=Opening).keys))
            past, told = decode(summary, type=PastMatch), decode(result, type=_ToldRatings)
        except (ValueError, TypeError):
            continue
        if len(keys) == len(told.ratings) == len(past.scores):
            yield EarlierMatch(past, keys, told.transcript.resigned, told.ratings)
