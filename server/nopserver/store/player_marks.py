"""Who is an admin, banned or muted. All of it is held in memory, as every hello asks."""

from enum import StrEnum
from typing import NamedTuple

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_
from nopserver.store.journal import Journal

MOST_MARKED = 2000
"""Of each kind."""


class Mark(StrEnum):
    """What an admin has made of a player. The values are stored."""

    ADMIN = "admin"
    BANNED = "banned"
    MUTED = "muted"


class Marked(NamedTuple):
    """A player with a mark. Only a ban may have `addresses`."""

    key: str
    name: str
    addresses: tuple[str, ...] = ()


class PlayerMarks:
    """The players who have each mark, by their key, which is the same on all their devices."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._marked: dict[str, dict[str, Marked]] = {mark: {} for mark in Mark}
        for mark, key, name, addresses in journal.db.execute("SELECT * FROM marks"):
            self._marked[mark][key] = Marked(key, name, tuple(addresses.split()))
        self._gather_addresses()

    def has(self, mark: Mark, key: str) -> bool:
        return key in self._marked[mark]

    def get(self, mark: Mark, key: str) -> Marked | None:
        return self._marked[mark].get(key)

    def all(self, mark: Mark) -> list[Marked]:
        return list(self._marked[mark].values())

    def add(self, mark: Mark, who: Marked) -> None:
        if not self.has(mark, who.key) and len(self._marked[mark]) >= MOST_MARKED:
            raise NopError(
                N_("That list is full, at {most} players: take someone off it first."),
                code=ErrorCode.LIMIT,
                most=MOST_MARKED,
            )
        self._marked[mark][who.key] = who
        row = mark, who.key, who.name, " ".join(who.addresses)
        self._journal.write("INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)", *row)
        self._gather_addresses()

    def remove(self, mark: Mark, key: str) -> None:
        del self._marked[mark][key]
        self._journal.write("DELETE FROM marks WHERE mark = ? AND key = ?", mark, key)
        self._gather_addresses()

    def merge(self, old: str, kept: str) -> None:
        for mark in Mark:
            if who := self.get(mark, old):
                self.remove(mark, old)
                self.add(mark, who._replace(key=kept))

    def _gather_addresses(self) -> None:
        banned = self._marked[Mark.BANNED].values()
        self.addresses = {address for who in banned for address in who.addresses}
        """Those that are banned."""
