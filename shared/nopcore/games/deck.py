"""A deck as it is sent, stored and hashed, and how large it may be."""

import hashlib
from functools import cached_property
from typing import Any

import msgspec

MOST_CARDS = 1000
"""The largest deck still fits in one message, and in a match record."""
NAME_CHARS = 40


class Deck(msgspec.Struct, frozen=True, dict=True):
    """The rows of a deck's table, keyed by column. The game gives them their types.

    Rows stay plain, so a column that this version does not know still counts in the digest.
    """

    game: str
    name: str
    cards: tuple[dict[str, Any], ...]

    @cached_property
    def digest(self) -> str:
        """SHA-256 of the rows as compact UTF-8 JSON with sorted keys."""
        return hashlib.sha256(msgspec.json.encode(self.cards, order="sorted")).hexdigest()
