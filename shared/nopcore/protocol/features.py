"""What was added to the protocol after 1.0.0, by name.

A `Hello` and a `Welcome` each list the features that their sender has.
"""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache


class Feature(StrEnum):
    """A part of the protocol that an older client or server lacks. The values are public."""

    CHAT = "chat"
    LEGAL = "legal"
    PLAYERS = "players"
    SKILLED = "skilled"
    TABLE_TOOLS = "table-tools"
    TOURNAMENTS = "tournaments"
    UNDO = "undo"


OWN_FEATURES = tuple(feature for feature in Feature if feature is not Feature.LEGAL)
"""What our own client asks for. It works its legal moves out by itself."""


def known_features(names: Iterable[str]) -> frozenset[Feature]:
    """The named features that this version knows. A newer program may name more."""
    return _shared(frozenset(Feature).intersection(names))


@lru_cache(16)
def _shared(features: frozenset[Feature]) -> frozenset[Feature]:
    """Thousands of connections have the same set, and need only one copy."""
    return features
