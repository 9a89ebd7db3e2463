"""Every table on the server, by name, by code and by number."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from nopcore.protocol.limits import TABLE_NAME_CHARS
from nopcore.protocol.lookalikes import NamesInUse
from nopcore.text import fold
from nopserver.delivery.roster import Connection
from nopserver.table.live_match import FinishedMatch
from nopserver.table.settings import TableSettings
from nopserver.table.table import Table

CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"
"""With no I, O, 0 or 1, which are misread."""
CODE_LENGTH = 6


@dataclass(eq=False)
class TableDirectory:
    """Opens tables, each with a name and a code of its own, and finds them until they close.

    Those in `on_change`, `on_enter` and `on_result` listen to every table that it opens.
    """

    _new_table: Callable[[TableSettings], Table]
    _random_bytes: Callable[[int], bytes]

    def __post_init__(self) -> None:
        self.on_change: list[Callable[[Table], None]] = []
        self.on_enter: list[Callable[[Connection], None]] = []
        self.on_result: list[Callable[[FinishedMatch], None]] = []
        self.by_name: dict[str, Table] = {}
        """Names are folded."""
        self.names = NamesInUse()
        self.by_code: dict[str, Table] = {}
        self.by_first_match: dict[int, Table] = {}

    def open(self, settings: TableSettings) -> Table:
        """An empty table. If its name or its code is taken, it gets another."""
        if fold(settings.name) in self.by_name:
            settings.name = self.free_name(settings.name)
        settings.code = self._free_code(settings.code) if settings.options["private"] else ""
        table = self.by_name[fold(settings.name)] = self._new_table(settings)
        self.names.add(settings.name)
        if settings.code:
            self.by_code[settings.code] = table
        table.on_change += [self._index, *self.on_change]
        table.on_enter = self.on_enter
        table.on_result += self.on_result
        return table

    def free_name(self, wanted: str) -> str:
        endings = (f" {number}" if number > 1 else "" for number in count(1))
        names = (wanted[: TABLE_NAME_CHARS - len(end)].rstrip() + end for end in endings)
        return next(name for name in names if self.names.like(name) is None)

    def _free_code(self, code: str) -> str:
        while not re.fullmatch(f"[{CODE_LETTERS}]{{{CODE_LENGTH}}}", code) or code in self.by_code:
            drawn = self._random_bytes(CODE_LENGTH)
            code = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in drawn)
        return code

    def _index(self, table: Table) -> None:
        if table.closed:
            if gone := self.by_name.pop(fold(table.name), None):
                self.names.remove(gone.name)
            self.by_code.pop(table.settings.code, None)
            self.by_first_match.pop(table.first_match, None)
        elif table.first_match:
            self.by_first_match[table.first_match] = table
