"""Whose each line of the log is, and which lines stand out."""

import pytest

from nopclient.model.table.log import Log
from nopcore.games.nop.moves import AddComponent, CauseProblem
from nopcore.games.vaticano.moves import Attacked
from tests.nopclient.games.test_nop_text import view_of
from tests.nopclient.tui.local_match import deal, play_until
from tests.nopclient.tui.nop.scenes import scene


def latest(match, reader, lines=1):
    return [(x.seat, x.mark) for x in Log(view_of(match, reader)).backwards()][:lines]


@pytest.mark.parametrize(("reader", "mark"), [(0, "block"), (1, "at-you"), (None, "block")])
def test_a_block_is_marked_and_more_so_for_its_victim(reader, mark):
    match = scene(["Flat Battery"], ["Unboxing"], ["Western"])
    match.play(0, CauseProblem(match.private(0).cards[0], match.public.projects[1][0].card))
    assert latest(match, reader, 2) == [(0, mark), (None, "")]


def test_a_claim_is_marked_and_the_card_that_led_to_it_is_not():
    match = scene(["Diva"], ["Unboxing: Camera"], ["Western"])
    match.play(0, AddComponent(match.private(0).cards[0], match.public.projects[0][0].card))
    assert latest(match, 1, 2) == [(0, "claim"), (0, "")]


@pytest.mark.parametrize(
    ("fell", "marks"), [(True, ("claim", "at-you", "claim")), (False, ("block",) * 3)]
)
def test_a_fall_is_a_claim_and_a_stopped_attack_a_block(fell, marks):
    def reached(match):
        last = match.events[-1]
        return isinstance(last, Attacked) and (last.stopped_by is None) == fell

    match = play_until(deal(game="vaticano"), reached)
    attacker = match.events[-1].seat
    for reader, mark in zip((attacker, 1 - attacker, None), marks, strict=True):
        assert latest(match, reader) == [(attacker, mark)]
