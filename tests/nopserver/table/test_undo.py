"""Undo on a solo server, through the real session and journal."""

from contextlib import closing
from random import Random

import pytest

from nopclient.connection.events import Finished
from nopcore.protocol.codec import pack
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Rematch
from nopcore.protocol.undo import Undo
from nopcore.record import dump_record, load_record, verify
from tests.world import World


@pytest.fixture
def solo(tmp_path):
    world = World(tmp_path, solo=True)
    yield world
    world.journal.close()


def at_a_decision(world, window, moves=0):
    """Gives the view in which the player may move, after that many moves of their own."""
    while not (window.view.legal and window.view.decision >= moves):
        assert not window.view.winners, "the match ended too soon"
        window.move() if window.view.legal else world.wait(1.5)
    return window.view


def table_of(view):
    return view.public, view.private, view.events, view.answered


def undo(world, window):
    window.session.undo()
    world.settle()


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_each_undo_goes_back_to_before_one_more_decision(solo, game):
    (ann,) = solo.seat("Ann", game=game, bots=1)
    views = [at_a_decision(solo, ann, moves) for moves in range(6)]
    for view in reversed(views[:-1]):
        undo(solo, ann)
        assert table_of(ann.view) == table_of(view)
        assert ann.view.legal and ann.view.practice
    assert "no move to undo" in ann.ask(Undo(ann.match, -1)).message


def test_the_match_stays_practice_across_a_restart_and_in_its_record_but_a_rematch_counts(solo):
    (ann,) = solo.seat("Ann", bots=2, target=3)
    before = at_a_decision(solo, ann, 1)
    at_a_decision(solo, ann, 2)
    assert not ann.view.practice
    undo(solo, ann)
    solo.restart()
    assert table_of(ann.view) == table_of(before) and ann.view.practice
    solo.play([ann])
    record = load_record(dump_record(ann.notebook.records[-1]))
    assert ann.finished.doubt is None and record.transcript.practice and record.format == 1
    verify(record)
    ann.ask(Rematch())
    solo.play([ann])
    assert b"practice" not in dump_record(ann.notebook.records[-1])


@pytest.mark.parametrize("arrives", [False, True])
def test_an_undo_that_is_cut_off_takes_back_one_move_and_that_move_is_not_resent(solo, arrives):
    (ann,) = solo.seat("Ann", bots=1)
    before = at_a_decision(solo, ann, 2)
    ann.move()
    ann.session.undo()
    assert ann.view.locked
    if arrives:
        ann.push()
    ann.drop()
    ann.connect()
    solo.wait(5)
    assert table_of(ann.view) == table_of(before) and ann.view.legal


def test_an_undo_that_is_sent_twice_is_done_once_and_an_older_one_is_refused(solo):
    (ann,) = solo.seat("Ann", bots=1)
    at_a_decision(solo, ann, 4)
    assert ann.ask(Undo(ann.match, 1)).code == "stale"
    undo(solo, ann)
    assert ann.send_raw(Undo(ann.match, 3)) == []
    assert solo.table().live.match.answered[0] == 3


def test_a_move_sent_straight_after_an_undo_survives_a_restart(solo):
    (ann,) = solo.seat("Ann", bots=1)
    before = at_a_decision(solo, ann, 2)
    at_a_decision(solo, ann, 3)
    ann.up.extend(map(pack, [Undo(ann.match, 2), [ann.match, 2, before.legal[-1]]]))
    solo.settle()
    solo.restart(reconnect=False)
    assert solo.table().live.match.moves[before.seq :] == [(0, before.legal[-1])]


def test_a_search_that_an_undo_overtook_makes_no_move(solo):
    (ann,) = solo.seat("Ann", game="vaticano", bots=1, level="hard")
    ann.move()
    solo.wait(2)
    ((game, sight, done),) = solo.searches
    undo(solo, ann)
    done(game.legal(sight.public, sight.private, sight.seat)[0])
    solo.wait(0.5)
    assert ann.view.answered == (0, 0)


@pytest.mark.parametrize(("is_solo", "names"), [(False, ["Ann"]), (True, ["Ann", "Bob"])])
def test_a_move_stands_on_any_other_server_and_between_people(tmp_path, is_solo, names):
    world = World(tmp_path, solo=is_solo)
    with closing(world.journal):
        ann, *_ = world.seat(*names, bots=1)
        ann.move()
        undo(world, ann)
        assert "a move stands" in ann.heard(Refused)[-1].message
        assert ann.view.answered[0] == 1 and not (ann.view.locked or ann.view.practice)


def test_a_server_that_goes_back_unasked_fails_the_check_of_the_deal(solo):
    (ann,) = solo.seat("Ann", bots=1, target=6)
    at_a_decision(solo, ann, 3)
    for decision in (2, 1):
        ann.session._follower._last_move = None
        ann.send_raw(Undo(ann.match, decision))
    solo.play([ann])
    assert "not the one that you saw" in str(ann.finished.doubt)


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_moves_undos_and_faults_ends_in_a_fair_record(tmp_path, seed):
    world, rng = World(tmp_path, seed, solo=True), Random(seed)
    game, options = ("nop", {"target": 3}) if seed % 2 else ("vaticano", {})
    (ann,) = world.seat("Ann", game=game, bots=1, **options)
    at_a_decision(world, ann, 1)
    undo(world, ann)
    while not ann.heard(Finished):
        luck = rng.random()
        if luck < 0.15:
            ann.session.undo()
        elif ann.view.legal:
            ann.session.play(rng.choice(ann.view.legal))
        if rng.random() < 0.1:
            while ann.up and rng.random() < 0.5:
                ann.push()
            world.restart() if rng.random() < 0.3 else ann.connect()
        world.wait(rng.choice([0.1, 1.5]))
    world.journal.close()
    assert ann.failure is None and ann.finished.doubt is None
    assert ann.finished.record.transcript.practice
