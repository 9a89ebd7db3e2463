"""Functions that let a migration's SQL read the blobs. Each gives NULL for a damaged one."""

import sqlite3
from contextlib import suppress

from msgspec.msgpack import decode

from nopcore.protocol.lookalikes import skeleton
from nopcore.text import fold
from nopserver.store.rows import Opening


def add_functions(db: sqlite3.Connection) -> None:
    db.create_function("seat_name", 2, _seat_name, deterministic=True)
    db.create_function("name_look", 1, lambda name: skeleton(fold(name)), deterministic=True)


def _seat_name(data: bytes, key: str) -> str | None:
    with suppress(ValueError, TypeError, IndexError):
        opening = decode(data, type=Opening)
        return opening.terms.seats[opening.keys.index(key)].name
    return None
