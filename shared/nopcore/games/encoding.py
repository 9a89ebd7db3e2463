"""What a game adds for reinforcement learning: its moves and views as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Encoding(ABC):
    """Fixed actions and observations, whose sizes follow from the deck, options and seats.

    The order of both is public: see docs/rl.md.
    """

    actions: int

    @abstractmethod
    def action(self, sight: Any, move: Any) -> int | None:
        """A legal move's number, if it has one. Moves that come to the same may share it."""

    @abstractmethod
    def observe(self, sight: Any) -> dict[str, list[int]]:
        """A seat's `Sight` as named parts. No number is negative."""


def numbered(keys: Iterable[Key]) -> dict[Key, int]:
    """Each distinct key, with its place among them.

    >>> numbered("abac")
    {'a': 0, 'b': 1, 'c': 2}
    """
    return {key: place for place, key in enumerate(dict.fromkeys(keys))}


def counts(kinds: Mapping[Key, int], held: Iterable[Key]) -> list[int]:
    """How many there are of each of the `numbered` kinds."""
    counted = [0] * len(kinds)
    for key in held:
        counted[kinds[key]] += 1
    return counted
