"""Which decisions a program is offered when its answers are late, wrong or missing."""

from types import SimpleNamespace

import pytest

from nopclient.jsonl.turns import Turns
from nopcore.errors import NopError
from tests.world import World


@pytest.fixture
def offered_twice(tmp_path):
    """The clock has taken the first decision that was offered, and the second is open."""
    world = World(tmp_path)
    (anna,) = world.seat("Anna", bots=1, clock=10, pace=0)
    lines = []
    turns = Turns(SimpleNamespace(session=anna.session), lines.append)
    turns.show(anna.match, anna.view, ())
    world.wait(11)
    turns.show(anna.match, anna.view, ())
    assert [line["legal"][0]["decision"] for line in lines] == [0, 1]
    yield turns, lines
    world.journal.close()


def refuse(turns, item):
    with pytest.raises(NopError):
        turns.answer(item)
    turns.offer_again()


def test_a_late_answer_does_not_repeat_an_offer_that_is_still_unanswered(offered_twice):
    turns, lines = offered_twice
    refuse(turns, lines[0]["legal"][0])
    assert len(lines) == 2


def test_a_wrong_answer_is_offered_again_even_if_an_earlier_offer_was_skipped(offered_twice):
    turns, lines = offered_twice
    refuse(turns, {"decision": 1, "type": "cheat"})
    assert lines[2:] == [lines[1]]
