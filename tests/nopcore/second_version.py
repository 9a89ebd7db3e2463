"""A second version of NOP's rules, for tests that old matches outlive a change of rules.

Import the fixture `second_version`, or use `second_version_registered` for part of a test.
Either registers it in this process alone.
"""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from nopcore.games import GAMES, VERSIONS, register
from nopcore.games.deck_schema import Column, DeckSchema, read_name, whole_number
from nopcore.games.nop.cards import Face
from nopcore.games.nop.game import Nop
from nopcore.options import Option


class CreditedFace(Face, frozen=True, kw_only=True):
    """A card that may name who drew it."""

    artist: str = ""


class SecondNop(Nop):
    """Hands pass to the next seat after the deal, and all but the first player start with points.

    Its targets stop at 8 and its Projects at 9 points, so it refuses some of version 1's terms.
    """

    version = 2
    options = (
        Option("target", 5, "Target", "Points to win.", bounds=(3, 8)),
        Option("head-start", 1, "Head start", "Points for those who wait.", bounds=(0, 2)),
        *(option for option in Nop.options if option.name != "target"),
    )
    row_type = CreditedFace
    deck_schema = DeckSchema(
        (
            *(column for column in Nop.deck_schema.columns if column.name != "points"),
            Column("points", whole_number(0, 9, empty=0)),
            Column("artist", read_name, required=False),
        ),
        Nop.deck_schema.settle,
    )

    def start(self, seed):
        state, events = super().start(seed)
        state.hands = state.hands[-1:] + state.hands[:-1]
        points, first = self.values["head-start"], state.board.first
        state.board.scores = tuple(0 if seat == first else points for seat in range(self.seats))
        return state, events


@contextmanager
def second_version_registered():
    with patch.dict(VERSIONS), patch.dict(GAMES):
        register(SecondNop)
        yield SecondNop


@pytest.fixture
def second_version():
    """`SecondNop`, registered as the newest NOP."""
    with second_version_registered() as kind:
        yield kind
