"""Trying again from a replay, and undo in a practice match."""

from random import Random

import pytest

from nopclient.model.review.replay import ReplayModel
from nopclient.model.review.try_again import SeatPosition, TryAgainModel
from nopclient.model.table.timeline import Timeline
from nopcore.bots import choose, choosing
from nopcore.bots.search import finish
from nopcore.games import GAMES
from tests.nopclient.model.practice_tables import await_turn, play, press, stack_with, text_of
from tests.nopcore.records import honest_record


@pytest.fixture(scope="module", params=GAMES)
def timeline(request):
    names = ("Anna", "Zoë", "Ugo")[: 3 if request.param == "nop" else 2]
    return Timeline(honest_record(request.param, names))


def opened(timeline, step=8, seat=0, level="easy", seed=0):
    return stack_with(TryAgainModel(SeatPosition(timeline, step, seat), level, Random(seed))).front


def seen(view):
    return view.public, view.private, view.events, view.answered


def test_every_position_keeps_what_each_seat_saw_and_can_be_played_on(timeline):
    for step in range(min(timeline.last, 120)):
        for seat in range(timeline.game.seats):
            model = opened(timeline, step, seat, seed=step)
            assert seen(model.view) == seen(timeline.view(step, seat))
            assert play(model, 1).view.seq > step


def test_the_unseen_cards_are_dealt_afresh(timeline):
    real = timeline.view(2, 1).private
    hands = [opened(timeline, 2, seed=seed).match.private(1) for seed in range(8)]
    assert len(set(hands) - {real}) > 4


def test_a_replay_is_tried_again_to_the_end_and_once_more_at_another_level(timeline):
    panels = stack_with(replay := ReplayModel(timeline, "Zoë"))
    replay.seek(timeline.last)
    replay.try_again()
    assert panels.front is replay and "over here" in replay.prompt().text
    replay.seek(timeline.last - 5)
    replay.try_again()
    assert [seat.bot for seat in panels.front.view.seats][:2] == [True, False]
    play(panels.front).show_result()
    assert "In the real match: Anna" in text_of(panels.top)
    next(one for one in panels.top.controls() if one.id == "level").set("skilled")
    again = press(panels, "again")
    assert (again.view.seq, again.seating.level) == (timeline.last - 5, "skilled")
    assert again.ask_to_leave() is None and panels.front is replay


def test_undo_goes_back_a_decision_at_a_time_also_from_the_end(timeline):
    model, views = play(opened(timeline), 0), []
    while not model.over:
        views.append(model.view)
        play(model, 1)
    for view in reversed(views):
        assert model.ask_to_undo() is None
        assert seen(model.view) == seen(view) and model.view.legal
    model.ask_to_undo()
    assert "no move to undo" in model.prompt().text


@pytest.mark.parametrize("way_out", ["undo", "close"])
def test_a_search_ends_with_an_undo_or_with_the_table(timeline, way_out):
    model = play(opened(timeline), 0)
    while not model.bot_is_due:
        model.play(model.view.legal[0])
    model.bot_moves()
    assert model.thinking and not model.bot_is_due
    getattr(model, way_out)()
    moves = len(model.match.moves)
    await_turn(model)
    assert len(model.match.moves) == moves


def test_a_search_in_steps_makes_the_hard_bots_move(timeline):
    view = timeline.view(12, timeline.moves[12][0])
    asked = "hard", view.game, view.sight
    assert finish(choosing(*asked, Random(3))) == choose(*asked, Random(3))
