"""Telling a damaged database from a bug, and from a disk that is full."""

import sqlite3


def is_damage(error: Exception) -> bool:
    """Python has a subclass for each of SQLite's errors but `CORRUPT` and `NOTADB`."""
    return type(error) is sqlite3.DatabaseError


def check_pages(db: sqlite3.Connection) -> None:
    """Read the whole database, and raise such an error if its structure is damaged."""
    if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise sqlite3.DatabaseError("database disk image is malformed")
