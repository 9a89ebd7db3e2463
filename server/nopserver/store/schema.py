"""The database's tables. Its `user_version` is the number of migrations that it has had."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from nopcore.errors import ErrorCode, NopError
from nopserver.store.migration_functions import add_functions

MIGRATIONS = (
    """
    CREATE TABLE decks (digest TEXT PRIMARY KEY, deck BLOB NOT NULL);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        status TEXT NOT NULL,
        listed INTEGER NOT NULL,
        opening BLOB NOT NULL,
        resigned BLOB,
        summary BLOB,
        result BLOB
    );
    CREATE INDEX running ON matches (id) WHERE status = 'running';
    CREATE TABLE seats (key TEXT, match INTEGER, PRIMARY KEY (key, match)) WITHOUT ROWID;
    CREATE TABLE moves (
        match INTEGER, seq INTEGER, seat INTEGER NOT NULL, move BLOB NOT NULL,
        PRIMARY KEY (match, seq)
    ) WITHOUT ROWID;
    CREATE TABLE ratings (
        game TEXT, key TEXT, name TEXT NOT NULL, rating INTEGER NOT NULL,
        mu REAL NOT NULL, sigma REAL NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL,
        PRIMARY KEY (game, key)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE seats ADD COLUMN finished INTEGER NOT NULL DEFAULT 0;
    UPDATE seats SET finished = 1 WHERE (SELECT status FROM matches WHERE id = match) = 'finished';
    CREATE INDEX own_history ON seats (key, match) WHERE finished;
    CREATE INDEX public_history ON matches (id) WHERE listed AND status = 'finished';
    CREATE INDEX standings ON ratings (game, rating DESC);
    """,
    """
    ALTER TABLE moves ADD COLUMN by_bot INTEGER NOT NULL DEFAULT 0;
    CREATE TABLE table_notes (match INTEGER PRIMARY KEY, notes BLOB NOT NULL);

    CREATE TABLE marks (
        mark TEXT, key TEXT, name TEXT NOT NULL, addresses TEXT NOT NULL, PRIMARY KEY (mark, key)
    ) WITHOUT ROWID;
    CREATE TABLE acts (
        id INTEGER PRIMARY KEY, at INTEGER NOT NULL, who TEXT NOT NULL, what TEXT NOT NULL
    );

    CREATE TABLE players (
        key TEXT PRIMARY KEY, name TEXT NOT NULL, number INTEGER NOT NULL,
        name_fixed INTEGER NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE devices (
        key TEXT PRIMARY KEY, player TEXT NOT NULL, label TEXT NOT NULL, seen INTEGER NOT NULL,
        code TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE merged_players (key TEXT PRIMARY KEY, player TEXT NOT NULL) WITHOUT ROWID;
    WITH used AS (
        SELECT key, seat_name(opening, key) AS name, min(id) AS first, max(id) AS last
        FROM seats JOIN matches ON id = match GROUP BY 1, 2 HAVING name IS NOT NULL
    ), latest AS (SELECT key, name, first, max(last) FROM used GROUP BY key)
    INSERT INTO players
        SELECT key, name, row_number() OVER (PARTITION BY name_look(name) ORDER BY first), 0
        FROM latest;
    INSERT INTO devices SELECT key, key, '', 0, '' FROM players;

    CREATE TABLE rated_seats (
        serial INTEGER, seat INTEGER, match INTEGER NOT NULL, game TEXT NOT NULL,
        model TEXT NOT NULL, key TEXT NOT NULL, place INTEGER NOT NULL, won INTEGER NOT NULL,
        mu_before REAL NOT NULL, sigma_before REAL NOT NULL, mu REAL NOT NULL, sigma REAL NOT NULL,
        PRIMARY KEY (serial, seat)
    ) WITHOUT ROWID;
    CREATE INDEX own_rated ON rated_seats (key, game, serial);
    CREATE INDEX rated_match ON rated_seats (match) WHERE seat = 0;
    CREATE TABLE matches_before_ledger (match INTEGER PRIMARY KEY);
    INSERT INTO matches_before_ledger SELECT id FROM matches WHERE status = 'finished';

    CREATE TABLE tournament_parts (
        tournament INTEGER, part INTEGER, data BLOB NOT NULL, PRIMARY KEY (tournament, part)
    );
    """,
)
"""Append to this; never change a script that has been released."""


def look_into(path: Path) -> sqlite3.Connection:
    """Open it without writing: even closing a database would fold its log into it."""
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)


def refuse_newer(path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
    if not path.exists():
        return
    with closing(look_into(path)) as db:
        if _version(db) > len(migrations):
            raise NopError(
                "{path} was written by a newer NOP. Upgrade, or choose another --data folder.",
                code=ErrorCode.VERSION,
                path=path,
            )


def migrate(db: sqlite3.Connection, migrations: Sequence[str] = MIGRATIONS) -> None:
    """Each step is made whole or not at all."""
    add_functions(db)
    for version in range(_version(db), len(migrations)):
        try:
            db.executescript(
                f"BEGIN; {migrations[version]}; PRAGMA user_version = {version + 1}; COMMIT"
            )
        finally:
            db.rollback()


def _version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    return version
