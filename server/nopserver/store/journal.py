"""Writes to the database. They gather until `commit`, and are kept if it fails."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from nopcore.errors import ErrorCode, NopError
from nopcore.files import sync_to_disk
from nopcore.games.deck import Deck
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import PastMatch, Result
from nopcore.text import N_
from nopserver.damage import check_pages, is_damage
from nopserver.store.archive import Archive
from nopserver.store.reserve import Reserve
from nopserver.store.rows import MatchStatus, Opening, Skill, TableNotes
from nopserver.store.schema import migrate

ROWS_A_STATEMENT = 24
_ADD_MOVES = {
    rows: "INSERT OR REPLACE INTO moves VALUES " + ", ".join(["(?, ?, ?, ?, ?)"] * rows)
    for rows in range(1, ROWS_A_STATEMENT + 1)
}
"""One statement for many rows costs less than `executemany`, and alone it needs no `BEGIN`."""


class StorageError(NopError):
    """The journal could not be written."""

    code = ErrorCode.PAUSED


class Journal:
    """The open database, and the writes that wait for its next commit."""

    def __init__(
        self, path: Path, sync_always: bool = False, reserve: Reserve | None = None
    ) -> None:
        # SQLite gives its side files the mode of this one.
        path.touch(mode=0o600)
        self._path, self._log_path = str(path), f"{path}-wal"
        self._reserve, self._reserve_spent = reserve, False
        # A reader, such as a backup, never holds a lock that we need; so do not wait for one.
        self.db = sqlite3.connect(path, isolation_level=None, timeout=0.1)
        self.db.execute("PRAGMA page_size = 1024")
        self.db.execute("PRAGMA journal_mode = WAL")
        self.db.execute("PRAGMA wal_autocheckpoint = 16000")
        self.db.execute(f"PRAGMA synchronous = {'FULL' if sync_always else 'NORMAL'}")
        self.db.execute("PRAGMA fullfsync = ON")
        check_pages(self.db)
        migrate(self.db)
        self._file = path.stat()
        self.archive = Archive(self.db)
        self.unsynced = False
        self.moves_made = self.matches_finished = 0
        self._cursor = self.db.cursor()
        self._last_id: int = self.db.execute("SELECT max(id) FROM matches").fetchone()[0] or 0
        self._decks: set[str] = set()
        self._moves: list[tuple[int, int, int, bytearray, int]] = []
        self._writes: list[tuple[str, tuple[Any, ...]]] = []
        self._skills: dict[tuple[str, str], Skill] = {}

    def close(self) -> None:
        self.db.close()

    def new_match_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def begin(self, opening: Opening, deck: Deck) -> None:
        match = opening.terms.match
        if deck.digest not in self._decks:
            self._decks.add(deck.digest)
            self.write("INSERT OR IGNORE INTO decks VALUES (?, ?)", deck.digest, pack(deck))
        self.write(
            "INSERT OR REPLACE INTO matches (id, status, listed, opening) VALUES (?, ?, ?, ?)",
            *(match, MatchStatus.RUNNING, not opening.code, pack(opening)),
        )
        for key in filter(None, opening.keys):
            self.add_player(match, key)

    def add_player(self, match: int, key: str) -> None:
        self.write("INSERT OR IGNORE INTO seats (key, match) VALUES (?, ?)", key, match)

    def set_notes(self, match: int, notes: TableNotes) -> None:
        if notes == TableNotes():
            self.write("DELETE FROM table_notes WHERE match = ?", match)
        else:
            self.write("INSERT OR REPLACE INTO table_notes VALUES (?, ?)", match, pack(notes))

    def add_move(self, match: int, seq: int, seat: int, move: bytes, by_bot: int = 0) -> None:
        # sqlite3 binds a bytearray at once. For bytes, it first looks for an adapter.
        self._moves.append((match, seq, seat, bytearray(move), by_bot))
        self.moves_made += 1

    def take_back(self, opening: Opening, kept: int) -> None:
        """Forget all of a match's moves but the first `kept`."""
        match = opening.terms.match
        self.write("DELETE FROM moves WHERE match = ? AND seq > ?", match, kept)
        self.write("UPDATE matches SET opening = ? WHERE id = ?", pack(opening), match)

    def resign(self, match: int, resigned: tuple[int, ...]) -> None:
        self.write("UPDATE matches SET resigned = ? WHERE id = ?", pack(resigned), match)

    def finish(self, summary: PastMatch, result: Result, keys: Iterable[str | None]) -> None:
        """The result holds the moves, so their table stays as small as the running matches."""
        self.write(
            "UPDATE matches SET status = ?, summary = ?, result = ? WHERE id = ?",
            *(MatchStatus.FINISHED, pack(summary), pack(result), summary.match),
        )
        for key in filter(None, keys):
            self.write(
                "UPDATE seats SET finished = 1 WHERE key = ? AND match = ?", key, summary.match
            )
        self.write("DELETE FROM moves WHERE match = ?", summary.match)
        self.matches_finished += 1

    def amend(self, summary: PastMatch) -> None:
        self.write("UPDATE matches SET summary = ? WHERE id = ?", pack(summary), summary.match)

    def abandon(self, match: int, status: MatchStatus) -> None:
        self.write("UPDATE matches SET status = ? WHERE id = ?", status, match)
        if status is MatchStatus.TOO_LONG:
            self.write("DELETE FROM moves WHERE match = ?", match)

    def skill(self, game: str, key: str) -> Skill | None:
        return self._skills.get((game, key)) or self.archive.skill(game, key)

    def set_skill(self, game: str, key: str, name: str, skill: Skill) -> None:
        """One that rests on no match is deleted."""
        self._skills[game, key] = skill
        if skill.matches <= 0:
            self.write("DELETE FROM ratings WHERE game = ? AND key = ?", game, key)
            return
        self.write(
            "INSERT OR REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(game, key, name, skill.rating, *skill),
        )

    def commit(self) -> None:
        if not self._moves and not self._writes:
            return
        if not self._is_in_place():
            raise StorageError(
                N_("Play is paused: the server's data was moved or deleted. Tell its host.")
            )
        try:
            self._store()
        except sqlite3.Error as error:
            if is_damage(error):
                raise StorageError(
                    N_("Play is paused: the server's database is damaged. Tell its host.")
                ) from None
            self._store_after_making_room()
        self._moves.clear()
        self._writes.clear()
        self._skills.clear()
        self.unsynced = True
        if self._reserve_spent and self._reserve is not None:
            self._reserve_spent = False
            self._reserve.take()

    def sync(self) -> None:
        """Push commits to the disk, which SQLite does only at checkpoints. For another thread."""
        descriptor = os.open(self._log_path, os.O_RDWR)
        try:
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)

    def _is_in_place(self) -> bool:
        """SQLite would go on writing to files that no restart can find."""
        try:
            same = os.path.samestat(os.stat(self._path), self._file)  # noqa: PTH116
        except OSError:
            return False
        return same and os.access(self._log_path, os.F_OK)

    def _store_after_making_room(self) -> None:
        """SQLite's log grows to 16 MB, nearly all of which a checkpoint gives back."""
        if self._reserve is not None:
            self._reserve_spent = True
            self._reserve.release()
        with suppress(sqlite3.Error):
            self.db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        try:
            self._store()
        except sqlite3.Error as error:
            raise StorageError(
                N_("Play is paused until the server can save again ({why}). Tell its host."),
                why=error,
            ) from None

    def _store(self) -> None:
        moves, writes, cursor = self._moves, self._writes, self._cursor
        try:
            if len(moves) <= ROWS_A_STATEMENT and not writes:
                cursor.execute(_ADD_MOVES[len(moves)], [*chain(*moves)])
            else:
                cursor.execute("BEGIN")
                for start in range(0, len(moves), ROWS_A_STATEMENT):
                    rows = moves[start : start + ROWS_A_STATEMENT]
                    cursor.execute(_ADD_MOVES[len(rows)], [*chain(*rows)])
                for statement, values in writes:
                    cursor.execute(statement, values)
                cursor.execute("COMMIT")
        except sqlite3.Error:
            self.db.rollback()
            raise

    def write(self, statement: str, *values: object) -> None:
        """A statement for the next commit."""
        self._writes.append((statement, values))
