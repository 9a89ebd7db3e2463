"""Reads from the database. A private table's match is shown only to those who played it."""

import sqlite3
from collections import Counter

from msgspec.msgpack import decode
from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.protocol.replies import PastMatch, Result, Standing
from nopcore.record import FORMAT, Record, Terms
from nopcore.text import N_
from nopserver.store.rows import MatchStatus, Opening, Skill, StoredMatch, UnfinishedMatch

PAGE = 50
_LARGEST_ID = 2**63 - 1
_PLAYED = "EXISTS (SELECT 1 FROM seats WHERE key = :key AND match = id)"


class Archive:
    """Answers questions about stored matches, decks and ratings."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def running(self) -> list[int]:
        rows = self._db.execute("SELECT id FROM matches WHERE status = 'running' ORDER BY id")
        return [match for (match,) in rows]

    def unfinished(self, match: int) -> UnfinishedMatch:
        opening, resigned = self._db.execute(
            "SELECT opening, resigned FROM matches WHERE id = ?", (match,)
        ).fetchone()
        moves = self._db.execute(
            "SELECT seat, move FROM moves WHERE match = ? ORDER BY seq", (match,)
        ).fetchall()
        seats = decode(resigned, type=tuple[int, ...]) if resigned else ()
        return UnfinishedMatch(decode(opening, type=Opening), moves, seats)

    def deck(self, digest: str, name: str) -> Deck:
        (data,) = self._db.execute("SELECT deck FROM decks WHERE digest = ?", (digest,)).fetchone()
        return replace(decode(data, type=Deck), name=name)

    def deck_of(self, terms: Terms) -> Deck:
        return self.deck(terms.deck, str(terms.options["deck"]))

    def find(self, match: int, key: str) -> StoredMatch | None:
        row = self._db.execute(
            f"SELECT status, opening, result, {_PLAYED} FROM matches WHERE id = :match",
            {"match": _within_range(match), "key": key},
        ).fetchone()
        if row is None:
            return None
        status, data, result, played = row
        try:
            opening = decode(data, type=Opening)
            ending = decode(result, type=Result) if result else None
        except (ValueError, TypeError):
            raise NopError(N_("That match is damaged in the server's journal.")) from None
        return StoredMatch(MatchStatus(status), opening, bool(played), ending)

    def record(self, match: int, key: str) -> Record:
        stored = self.find(match, key)
        if stored is None or stored.result is None or (stored.opening.code and not stored.played):
            raise NopError(N_("There is no such finished match."), code=ErrorCode.MATCH)
        return Record(FORMAT, stored.result.transcript, self.deck_of(stored.opening.terms))

    def history(self, key: str, mine: bool, before: int | None) -> tuple[PastMatch, ...]:
        source = (
            "seats JOIN matches ON id = match WHERE key = :key AND match < :before"
            if mine
            else f"matches WHERE id < :before AND (listed OR {_PLAYED})"
        )
        order = "match" if mine else "id"
        rows = self._db.execute(
            f"SELECT summary FROM {source} AND status = 'finished'"
            f" ORDER BY {order} DESC LIMIT {PAGE}",
            {"key": key, "before": _LARGEST_ID if before is None else _within_range(before)},
        )
        return tuple(decode(summary, type=PastMatch) for (summary,) in rows)

    def last_name(self, key: str) -> str | None:
        """The name under which a key played its latest match."""
        (match,) = self._db.execute("SELECT max(match) FROM seats WHERE key = ?", (key,)).fetchone()
        if match is None or (stored := self.find(match, key)) is None:
            return None
        return stored.opening.terms.seats[stored.opening.keys.index(key)].name

    def skill(self, game: str, key: str) -> Skill | None:
        row = self._db.execute(
            "SELECT mu, sigma, matches, wins FROM ratings WHERE game = ? AND key = ?", (game, key)
        ).fetchone()
        return None if row is None else Skill(*row)

    def standings(self, game: str) -> tuple[Standing, ...]:
        """Two keys that have played under one name are told apart by a number."""
        rows = self._db.execute(
            "SELECT name, rating, matches, wins FROM ratings WHERE game = ?"
            f" ORDER BY rating DESC LIMIT {PAGE}",
            (game,),
        )
        seen: Counter[str] = Counter()
        standings = []
        for name, *figures in rows:
            seen[name] += 1
            shown = name if seen[name] == 1 else f"{name} ({seen[name]})"
            standings.append(Standing(shown, *figures))
        return tuple(standings)


def _within_range(number: int) -> int:
    return max(0, min(number, _LARGEST_ID))
