"""The players who have one name, or names that look alike, and how they are told apart."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from nopcore.protocol.lookalikes import NamesInUse
from nopserver.store.players import KnownPlayer


@dataclass(eq=False, slots=True)
class Namesakes:
    """All who go by a name: stored players in the order in which they took it, then visitors."""

    name: str
    stored: dict[KnownPlayer, None] = field(default_factory=dict)
    visitors: list[KnownPlayer] = field(default_factory=list)

    def __iter__(self) -> Iterator[KnownPlayer]:
        return chain(self.stored, self.visitors)

    def __len__(self) -> int:
        return len(self.stored) + len(self.visitors)

    @property
    def owner(self) -> KnownPlayer | None:
        return next(iter(self.stored), None)

    @property
    def next_number(self) -> int:
        return next(reversed(self.stored)).number + 1 if self.stored else 1

    def number(self, player: KnownPlayer) -> int:
        """The owner's is 1. Other stored players keep theirs, whoever comes or goes."""
        if player is self.owner:
            return 1
        return player.number or self.next_number + self.visitors.index(player)


class NameIndex:
    """Finds the players of a name by any name that could be taken for it."""

    def __init__(self) -> None:
        self._names = NamesInUse()
        self._by_name: dict[str, Namesakes] = {}
        self._by_player: dict[KnownPlayer, Namesakes] = {}

    def like(self, name: str) -> Namesakes:
        found = self._names.like(name)
        return Namesakes(name) if found is None else self._by_name[found]

    def of(self, player: KnownPlayer) -> Namesakes:
        return self._by_player[player]

    def add(self, player: KnownPlayer, stored: bool) -> None:
        """A stored player comes after all who have the name already."""
        namesakes = self._by_player[player] = self.like(player.name)
        if not namesakes:
            self._names.add(namesakes.name)
            self._by_name[namesakes.name] = namesakes
        if stored:
            player.number = max(player.number, namesakes.next_number)
            namesakes.stored[player] = None
        else:
            namesakes.visitors.append(player)

    def merge(self, old: KnownPlayer, kept: KnownPlayer) -> None:
        """Of two namesakes who become one, the earlier place is kept."""
        namesakes = self.of(old)
        self.remove(old)
        if kept in namesakes.stored and 0 < old.number < kept.number:
            kept.number = old.number
            namesakes.stored = dict.fromkeys(sorted(namesakes.stored, key=lambda one: one.number))

    def remove(self, player: KnownPlayer) -> None:
        namesakes = self._by_player.pop(player)
        if player.number:
            del namesakes.stored[player]
        else:
            namesakes.visitors.remove(player)
        if not namesakes:
            self._names.remove(namesakes.name)
            del self._by_name[namesakes.name]
