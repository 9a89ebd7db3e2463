"""A record's review comes a part at a time, or a sentence says why it cannot."""

import pytest
from msgspec.structs import replace

from nopcore.errors import NopError
from nopcore.record import Handover
from nopcore.review.analysis import Analysis
from tests.nopcore.bots.play import usual
from tests.nopcore.records import honest_record
from tests.nopcore.review.matches import recorded
from tests.nopcore.review.whole import review_of

pytestmark = pytest.mark.usefixtures("short_search")


def changed(record, **changes):
    return replace(record, transcript=replace(record.transcript, **changes))


@pytest.fixture(scope="module")
def record():
    return recorded(usual("nop", 3, target=3), ["easy"] * 3, 0)


def test_the_chart_comes_first_then_the_luck_then_each_decision(record):
    chart, lucky, *judged = parts = list(Analysis(record, [1]).run())
    assert [part.done for part in parts] == list(range(chart.total + 1))
    assert [part.complete for part in parts] == [False] * chart.total + [True]
    assert len(chart.chances) == len(record.transcript.moves) + 1
    assert all(sum(row) == pytest.approx(1) for row in chart.chances)
    assert chart.chances[-1][record.transcript.winners[0]] == 1
    assert [seat.luck for seat in chart.seats] == [None] * 3
    assert sum(seat.luck for seat in lucky.seats) == pytest.approx(0, abs=0.001)
    whole = judged[-1]
    assert {decision.seat for decision in whole.decisions} == {1}
    loss = pytest.approx(sum(decision.loss for decision in whole.decisions))
    assert [seat.loss for seat in whole.seats] == [None, loss, None]


def test_whoever_took_a_seat_over_is_judged_from_then_on(record):
    review = review_of(changed(record, handovers=(Handover(1, 9, "Zoë"),)), [1])
    assert review.seats[1].name == "Zoë"
    assert min(decision.seq for decision in review.decisions) >= 9


def test_a_match_that_a_resignation_ended_is_reviewed_up_to_there():
    whole = honest_record()
    record = changed(whole, moves=whole.transcript.moves[:8], resigned=(0,), winners=(1,))
    review = review_of(record, [0])
    assert review.decisions and review.chances[-1] == (0, 1)


def test_a_record_that_cannot_be_reviewed_names_the_cause(record):
    moves, terms = record.transcript.moves, record.transcript.terms
    for faulty, seat, cause in [
        (changed(record, moves=moves[:7]), 0, "unfinished: its record stops after move 7"),
        (changed(record, moves=(), winners=()), 0, "unfinished"),
        (changed(record, moves=moves[:5] + moves[4:]), 0, "Move 6 is illegal"),
        (changed(record, winners=(0, 1, 2)), 0, "result does not follow"),
        (changed(record, secret="00" * 32), 0, "secret does not fit"),
        (changed(record, terms=replace(terms, game="chess")), 0, "no game 'chess'"),
        (changed(record, terms=replace(terms, rules=9)), 0, "version 9 of the rules"),
        (changed(record, moves=moves * 500), 0, "a review takes at most 3000"),
        (record, 3, "no seat 3. Its seats are 0 to 2"),
        (record, -1, "no seat -1"),
    ]:
        with pytest.raises(NopError, match=cause):
            Analysis(faulty, [seat])
