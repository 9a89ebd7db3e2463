"""Reads from the database. A private table's match is shown only to those who played it.

Each query goes by an index straight to the rows that it gives, so none slows as history grows.
"""

import sqlite3
from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec.msgpack import decode
from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.protocol.codec import pack
from nopcore.protocol.limits import REPLY_BYTES
from nopcore.protocol.message import type_of
from nopcore.protocol.replies import Archived, PastMatch
from nopcore.record import FORMAT, Terms
from nopcore.text import N_
from nopserver.store.rows import (
    MatchStatus,
    Opening,
    Skill,
    StoredMatch,
    TableNotes,
    UnfinishedMatch,
)

T = TypeVar("T")

PAGE = 50
_LARGEST_ID = 2**63 - 1
_PLAYED = "EXISTS (SELECT 1 FROM seats WHERE key = :key AND match = id)"
_OWN_PAGE = (
    "SELECT match FROM seats INDEXED BY own_history WHERE key = :key AND finished"
    f" AND match < :before ORDER BY match DESC LIMIT {PAGE}"
)
_PUBLIC_PAGE = (
    "SELECT id FROM matches INDEXED BY public_history WHERE listed AND status = 'finished'"
    f" AND id < :before ORDER BY id DESC LIMIT {PAGE}"
)
_ENVELOPE_BYTES = 1024
"""More than a record's own keys, its framing and its encryption take."""


class _PackedResult(msgspec.Struct):
    """A stored result with its transcript left packed, as unpacking every move is slow."""

    transcript: msgspec.Raw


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
            "SELECT seat, move, by_bot FROM moves WHERE match = ? ORDER BY seq", (match,)
        ).fetchall()
        seats = decode(resigned, type=tuple[int, ...]) if resigned else ()
        row = self._db.execute("SELECT notes FROM table_notes WHERE match = ?", (match,)).fetchone()
        notes = decode(row[0], type=TableNotes) if row else TableNotes()
        return UnfinishedMatch(decode(opening, type=Opening), moves, seats, notes)

    def deck(self, digest: str, name: str) -> Deck:
        (data,) = self._db.execute("SELECT deck FROM decks WHERE digest = ?", (digest,)).fetchone()
        return replace(decode(data, type=Deck), name=name)

    def deck_of(self, terms: Terms) -> Deck:
        return self.deck(terms.deck, str(terms.options["deck"]))

    def find(self, match: int, key: str) -> StoredMatch | None:
        row = self._db.execute(
            f"SELECT status, opening, {_PLAYED} FROM matches WHERE id = :match",
            {"match": _within_range(match), "key": key},
        ).fetchone()
        if row is None:
            return None
        status, opening, played = row
        return StoredMatch(MatchStatus(status), _read(opening, Opening), bool(played))

    def result(self, match: int) -> bytes:
        """The packed `Result` of a finished match."""
        data = self._result_within(match, REPLY_BYTES)
        _read(data, _PackedResult)
        return data

    def archived(self, match: int, key: str) -> bytes:
        """The packed `Archived` that has a finished match's record."""
        stored = self.find(match, key)
        finished = stored is not None and stored.status is MatchStatus.FINISHED
        if stored is None or not finished or (stored.opening.code and not stored.played):
            raise NopError(N_("There is no such finished match."), code=ErrorCode.MATCH)
        deck = msgspec.Raw(pack(self.deck_of(stored.opening.terms)))
        result = _read(self._result_within(match, REPLY_BYTES - len(deck)), _PackedResult)
        record = {"format": FORMAT, "transcript": result.transcript, "deck": deck}
        return pack({"type": type_of(Archived), "record": record})

    def _result_within(self, match: int, room: int) -> bytes:
        """Version 1.0.0 let a match grow until no client would take its result."""
        row = self._db.execute(
            "SELECT result FROM matches WHERE id = ? AND ifnull(length(result), 0) <= ?",
            (match, room - _ENVELOPE_BYTES),
        ).fetchone()
        if row is None:
            raise NopError(N_("That match is too long to send."), code=ErrorCode.LIMIT)
        data: bytes = row[0]
        return data

    def history(self, key: str, mine: bool, before: int | None) -> tuple[PastMatch, ...]:
        pages = [_OWN_PAGE] if mine else [_OWN_PAGE, _PUBLIC_PAGE]
        matches = " UNION ALL ".join(f"SELECT * FROM ({page})" for page in pages)
        rows = self._db.execute(
            f"SELECT summary FROM matches WHERE id IN ({matches}) ORDER BY id DESC LIMIT {PAGE}",
            {"key": key, "before": _LARGEST_ID if before is None else _within_range(before)},
        )
        return tuple(decode(summary, type=PastMatch) for (summary,) in rows)

    def summary(self, match: int) -> PastMatch | None:
        """None unless that match is finished."""
        query = "SELECT summary FROM matches WHERE id = ? AND status = 'finished'"
        row = self._db.execute(query, (_within_range(match),)).fetchone()
        return None if row is None else _read(row[0], PastMatch)

    def is_playing(self, key: str) -> bool:
        """Whether a player is in a match that is not over, even one that they resigned."""
        query = f"SELECT 1 FROM matches WHERE status = 'running' AND {_PLAYED}"
        return self._db.execute(query, {"key": key}).fetchone() is not None

    def visible(self, matches: Sequence[int], key: str) -> set[int]:
        """Those of them that a player may see."""
        listed = ", ".join(map(str, matches))
        query = f"SELECT id FROM matches WHERE id IN ({listed}) AND (listed OR {_PLAYED})"
        return {match for (match,) in self._db.execute(query, {"key": key})}

    def every_match(self, before: int | None) -> tuple[PastMatch, ...]:
        """A page of finished matches, with those of private tables: only for the host."""
        rows = self._db.execute(
            "SELECT summary FROM matches WHERE status = 'finished' AND id < ?"
            f" ORDER BY id DESC LIMIT {PAGE}",
            (_LARGEST_ID if before is None else _within_range(before),),
        )
        return tuple(decode(summary, type=PastMatch) for (summary,) in rows)

    def skill(self, game: str, key: str) -> Skill | None:
        row = self._db.execute(
            "SELECT mu, sigma, matches, wins FROM ratings WHERE game = ? AND key = ?", (game, key)
        ).fetchone()
        return None if row is None else Skill(*row)

    def standings(self, game: str) -> list[tuple[str, str, int, int, int]]:
        """The best players' keys, names when last rated, ratings, matches and wins."""
        return self._db.execute(
            "SELECT key, name, rating, matches, wins FROM ratings WHERE game = ?"
            f" ORDER BY rating DESC LIMIT {PAGE}",
            (game,),
        ).fetchall()


def _read(data: bytes, kind: type[T]) -> T:
    try:
        return decode(data, type=kind)
    except (ValueError, TypeError):
        raise NopError(N_("That match is damaged in the server's journal.")) from None


def _within_range(number: int) -> int:
    return max(0, min(number, _LARGEST_ID))
