"""Lists the unfinished matches in some data folders, and changes none of them.

`nopclient solo` runs `python -m nopserver.store.survey FOLDER...`, to learn which of its folders
holds the match to resume. It prints a JSON object a line.
"""

import json
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from msgspec.msgpack import decode

from nopserver.store.folder import DATABASE, in_use
from nopserver.store.rows import MatchStatus, Opening
from nopserver.store.schema import look_into


def survey(folder: Path) -> Iterator[dict[str, object]]:
    """What cannot be read is left out: the server that opens the folder will say what is wrong."""
    with suppress(OSError, sqlite3.Error), closing(look_into(folder / DATABASE)) as db:
        busy = in_use(folder)
        query = "SELECT opening FROM matches WHERE status = ? ORDER BY id"
        for (opening,) in db.execute(query, (MatchStatus.RUNNING,)).fetchall():
            with suppress(ValueError, TypeError):
                terms = decode(opening, type=Opening).terms
                players = [party.name for party in terms.seats if not party.is_bot]
                yield {
                    "folder": folder.name,
                    "in_use": busy,
                    "table": terms.table,
                    "players": players,
                }


if __name__ == "__main__":
    for path in sys.argv[1:]:
        for match in survey(Path(path)):
            print(json.dumps(match))
