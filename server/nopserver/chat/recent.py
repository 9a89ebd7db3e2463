"""The lines that were lately said in the lobby and at each table. They are never stored."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from nopcore.protocol.chat import Chat
from nopserver.latest import Latest
from nopserver.table.table import Table

LINES_KEPT = 20
SECONDS_KEPT = 3 * 3600
TABLES_KEPT = 500
"""Beyond that, the table that has been silent for longest loses its lines."""


class _Said(NamedTuple):
    """A line, with its speaker's id and its time."""

    line: Chat
    speaker: str
    at: float


class RecentLines:
    """The last lines of each place: a table, or with none the lobby."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._lobby = deque[_Said](maxlen=LINES_KEPT)
        self._tables = Latest[Table, deque[_Said]](TABLES_KEPT)

    def add(self, table: Table | None, speaker: str, line: Chat) -> None:
        said = self._lobby
        if table is not None:
            said = self._tables[table] = self._tables.get(table, deque(maxlen=LINES_KEPT))
        said.append(_Said(line, speaker, self._now()))

    def at(self, table: Table | None) -> list[Chat]:
        said = self._lobby if table is None else self._tables.get(table, ())
        return [one.line for one in said if self._now() - one.at < SECONDS_KEPT]

    def forget_speaker(self, key: str) -> None:
        for said in (self._lobby, *self._tables.values()):
            kept = [one for one in said if one.speaker != key]
            said.clear()
            said.extend(kept)

    def table_changed(self, table: Table) -> None:
        if table.closed:
            self._tables.pop(table, None)
