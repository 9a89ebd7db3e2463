"""A server that stands still holds it against nobody, and one that stops does nothing more."""

import pytest

from nopclient.connection.events import Offline
from nopcore.protocol.replies import Paused, Refused, Unseated
from nopcore.protocol.requests import Join
from nopserver.clock import THAW_SECONDS


@pytest.mark.parametrize("seconds", [2, 21, 3600])
def test_a_move_sent_in_time_is_made_though_the_timers_wake_first(world, seconds):
    anna, _ = world.seat("Anna", "Bo", clock=10)
    world.wait(9.9)
    anna.session.play(anna.view.legal[-1])
    world.freeze(seconds)
    assert not world.table().live.match.moves
    world.settle()
    assert anna.view.answered == (1, 0) and not anna.heard(Refused)


def test_so_is_one_whose_client_gave_up_and_has_to_connect_again(make_world):
    world = make_world(grace_seconds=1)
    anna, bo = world.seat("Anna", "Bo", clock=10)
    world.wait(9.9)
    anna.session.play(anna.view.legal[-1])
    world.freeze(21)
    anna.drop()
    world.wait(THAW_SECONDS - 1)
    assert not bo.view.seats[0].stand_in
    anna.connect()
    world.settle()
    assert anna.view.answered == (1, 0) and not anna.heard(Refused)


def test_a_clock_goes_on_from_where_it_was(world):
    anna, _ = world.seat("Anna", "Bo", clock=30)
    world.wait(10)
    world.freeze(100)
    assert world.table().live.turn_timers.clocks() == pytest.approx({0: 20, 1: 20}, abs=0.6)
    world.wait(19)
    assert anna.view.seq == 0
    world.wait(2)
    assert anna.view.answered == (1, 1)


def test_so_does_grace(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.drop()
    world.freeze(100)
    world.wait(58)
    assert not anna.view.seats[1].stand_in
    world.wait(3)
    assert anna.view.seats[1].stand_in


def test_so_does_expiry(make_world):
    world = make_world(expiry_seconds=60)
    for window in world.seat("Anna", "Bo"):
        window.drop()
    world.freeze(100)
    world.wait(58)
    assert world.table()
    world.wait(3)
    assert not world.table()


def test_a_deal_outlasts_a_freeze(world):
    anna, bo = world.seat("Anna", seats=2)[0], world.arrive("Bo")
    bo.session.request(Join("T"))
    bo.push()
    world.dispatcher.flush()
    assert world.table().phase == "dealing"
    world.freeze(21)
    world.settle()
    assert anna.view.playing and not anna.heard(Unseated)


def test_a_freeze_is_not_a_clients_silence(world):
    anna = world.arrive("Anna")
    while world.clock.ring_next(15):
        pass
    world.freeze(21)
    while world.clock.ring_next(15 + 21 + 3):
        pass
    assert not anna.heard(Offline)
    while world.clock.ring_next(15 + 21 + THAW_SECONDS + 2):
        pass
    assert anna.heard(Offline)


def test_a_machine_that_slept_gives_its_players_time_to_come_back(make_world, monkeypatch):
    monkeypatch.setattr("tests.world.Clock.wall_time", lambda clock: clock.now + sum(sleeps))
    sleeps = []
    anna, _ = (world := make_world()).seat("Anna", "Bo", clock=10)
    world.wait(9)
    sleeps.append(600)
    world.wait(THAW_SECONDS - 1)
    assert anna.view.seq == 0
    world.wait(3)
    assert anna.view.answered == (1, 1)


def test_time_passes_on_a_server_that_stalls_again_and_again(world):
    anna, _ = world.seat("Anna", "Bo", clock=10)
    for _ in range(4):
        world.freeze(1.5)
        world.wait(3)
    assert anna.view.seq >= 2


@pytest.mark.parametrize("disk_full", [False, True])
def test_a_server_that_stops_tells_everyone_and_its_bots_move_no_more(world, disk_full):
    (anna,), idler = world.seat("Anna", bots=3, pace=0), world.arrive("Idler")
    world.fill_disk(disk_full)
    anna.move()
    world.server.close(tell_clients=True)
    world.journal.close()
    world.wait(5)
    assert [window.heard(Paused)[-1].reason.code for window in (anna, idler)] == ["stopped"] * 2
    assert len(world.table().live.match.moves) == 1
