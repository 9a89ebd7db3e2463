"""A player who spoils deals loses the seat, and cannot make the others suspect the server."""

import pytest

from nopcore.protocol.codec import read_reply
from nopcore.protocol.replies import AskPledge, Proposed, Unseated
from nopcore.protocol.requests import AddBot, Join, Leave, Remove, Resync


def deafen(window, kind):
    """Its client never hears notices of that kind, and so never answers them."""
    receive = window.session.receive
    window.session.receive = lambda data: isinstance(read_reply(data), kind) or receive(data)
    return window


def eve_joins(world, deaf_to, name="Eve"):
    eve = deafen(world.arrive(name), deaf_to)
    assert eve.ask(Join("T")) is None
    return eve


def reconnect(eve):
    eve.connect()
    eve.world.settle()


def stall(eve):
    eve.stalled = True
    eve.ask(Resync())
    eve.stalled = False


TRICKS = {
    "resync": lambda eve: eve.ask(Resync()),
    "join again": lambda eve: eve.ask(Join("T")),
    "reconnect": reconnect,
    "stall": stall,
}
each_step = pytest.mark.parametrize("deaf_to", [AskPledge, Proposed])


def finish(world, players):
    assert players[0].ask(AddBot()) is None
    world.play(players)
    assert [window.finished.doubt for window in players] == [None] * len(players)


@each_step
@pytest.mark.parametrize("trick", TRICKS)
def test_nothing_gives_a_silent_player_more_time(world, deaf_to, trick):
    players = world.seat("Anna", "Bo", seats=3, target=3)
    eve = eve_joins(world, deaf_to)
    for _ in range(4):
        world.wait(4)
        TRICKS[trick](eve)
    world.wait(4.5)
    assert eve.heard(Unseated)[-1].reason.code == "deal"
    finish(world, players)


@each_step
def test_the_host_can_remove_a_player_who_holds_up_the_deal(world, deaf_to):
    players = world.seat("Anna", "Bo", seats=3, target=3)
    eve = eve_joins(world, deaf_to)
    assert players[0].ask(Remove("Eve")) is None
    assert eve.ask(Join("T")).code == "removed"
    finish(world, players)


def test_strangers_who_pledge_and_leave_again_and_again_cast_no_doubt_on_the_server(world):
    players = world.seat("Anna", "Bo", seats=3, target=3)
    for number in range(8):
        eve_joins(world, Proposed, f"Eve {number}").ask(Leave())
    assert [sum(b"proposed" in data for data in each.received) for each in players] == [1, 1]
    finish(world, players)


def test_nor_does_one_who_leaves_between_its_own_share_and_the_others(world):
    (anna,) = world.seat("Anna", seats=2, target=3)
    eve_joins(world, Proposed).ask(Leave())
    eve = world.arrive("Eva")
    eve.session.request(Join("T"))
    while not (world.table().deal and world.table().deal.closing):
        for window in (anna, eve):
            while window.down:
                window.pull()
            while window.up:
                window.push()
        world.dispatcher.flush()
        world.clock.ring_next(world.clock.now + 0.01)
    eve.drop()
    world.settle()
    assert world.table().live
    world.play([anna])
    assert anna.finished.doubt is None


def test_a_late_pledge_does_not_take_from_the_others_time_to_reveal(world):
    (anna,) = world.seat("Anna", seats=2)
    deafen(anna, Proposed)
    eve = eve_joins(world, AskPledge)
    world.wait(19.5)
    del eve.session.receive
    eve.session.receive(next(data for data in eve.received if b"ask-pledge" in data))
    world.settle()
    world.wait(19)
    assert not anna.heard(Unseated)
    world.wait(2)
    assert anna.heard(Unseated)[-1].reason.code == "deal"
