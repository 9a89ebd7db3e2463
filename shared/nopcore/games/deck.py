"""A deck as it is sent, stored and hashed, and how large it may be."""

import hashlib
from functools import cached_property
from typing import Any

import msgspec

from nopcore.text import clean, without_joiners

MOST_CARDS = 1000
"""The largest deck still fits in one message, and in a match record."""
NAME_CHARS = 40
NAME_COLUMNS = ("name", "name_it")


class Deck(msgspec.Struct, frozen=True, dict=True, omit_defaults=True):
    """A deck as it is sent and stored."""

    game: str
    """The game that it is for."""
    name: str
    """The deck's own name."""
    cards: tuple[dict[str, Any], ...]
    """Its rows, each a map from column to value. A column that a program does not know still counts
    in the digest."""
    spellings: tuple[str, ...] = ()
    """The names that have U+200D or U+200C in them, as they are shown. `cards` has them without
    those characters, because 1.0.0 drops them before it works out the digest."""

    @cached_property
    def spelled_cards(self) -> tuple[dict[str, Any], ...]:
        """The rows, with each name as its author wrote it."""
        if not self.spellings:
            return self.cards
        spelled = {without_joiners(name): clean(name) for name in self.spellings}
        return tuple(
            card | {c: spelled.get(card[c], card[c]) for c in NAME_COLUMNS if _is_text(card, c)}
            for card in self.cards
        )

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the rows as compact UTF-8 JSON with sorted keys."""
        return hashlib.sha256(msgspec.json.encode(self.cards, order="sorted")).hexdigest()


def _is_text(card: dict[str, Any], column: str) -> bool:
    return isinstance(card.get(column), str)
