"""A request is charged for the work and the bytes that it causes, and waits its turn."""

import pytest
from msgspec.structs import replace

from nopcore.decks.builtin import builtin_deck
from nopcore.protocol import VERSION
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.replies import (
    Chat,
    History,
    Pong,
    Refused,
    Seated,
    Snapshot,
    TableInfo,
    Update,
    Welcome,
)
from nopcore.protocol.requests import (
    AskHistory,
    Browse,
    Create,
    Hello,
    Join,
    Leave,
    Ping,
    Resign,
    Resync,
    Say,
    Setup,
)


def crowd(world, size, request):
    windows = [world.arrive(f"Fan {number}") for number in range(size)]
    assert not any(window.ask(request) for window in windows)
    world.wait(5)
    return windows


def send(world, window, *requests):
    """They reach the server, and no time passes."""
    for request in requests:
        world.dispatcher.receive(window.connection, pack(request))
    world.dispatcher.flush()


def kinds(messages):
    return [type(read_reply(data)) for data in messages]


@pytest.fixture
def flooded(world):
    """Two at a table, while a hundred in the lobby have each said more than there is time for."""
    players, fans = world.seat("Anna", "Bo"), crowd(world, 100, Browse())
    for fan in fans:
        send(world, fan, Say("one"), Say("two"))
    assert len(world.server.backlog) > 90
    return players, fans


def test_a_spectators_resync_is_told_to_nobody_else(world):
    anna, _ = world.seat("Anna", "Bo")
    eve, fan = crowd(world, 2, Join("T", watch=True))
    before = len(anna.received), len(fan.received)
    assert kinds(eve.send_raw(Resync())) == [Seated, TableInfo, Snapshot]
    assert (len(anna.received), len(fan.received)) == before
    anna.ask(Resync())
    assert len(fan.received) == before[1]


def test_a_crowded_table_hears_once_a_second_of_spectators_who_come_and_go(world):
    anna, _ = world.seat("Anna", "Bo")
    fans = crowd(world, 30, Join("T", watch=True))
    before = len(anna.heard(TableInfo))
    for fan in fans[:10]:
        for request in (Leave(), Join("T", watch=True)) * 3:
            assert fan.ask(request) is None
        assert fan.view.public == anna.view.public
        fan.drop()
    world.wait(1)
    assert [table.watchers for table in anna.heard(TableInfo)[before:]] == [20]


def test_a_line_of_chat_costs_more_the_more_hear_it(world):
    alone = world.arrive("Alone")
    alone.ask(Create("T", Setup("nop")))
    eve, *_ = crowd(world, 80, Browse())
    for window in (alone, eve):
        window.connection.spent = 0
        window.ask(Say("hello"))
    assert (alone.connection.spent, eve.connection.spent) == (20, 31)


def test_a_request_costs_more_the_more_bytes_it_brings_but_never_cuts_its_sender_off(make_world):
    usual = builtin_deck("nop")
    cards = tuple(card | {"note": "x" * 60_000} for card in usual.cards)
    anna = make_world(decks=[replace(usual, name="Big", cards=cards)]).arrive("Anna")
    anna.connection.spent = 0
    anna.up.append(pack(Create("T", Setup("nop", options={"deck": "Big"}))))
    anna.push()
    assert anna.connection.spent == 105


def test_a_move_and_a_ping_do_not_wait_for_a_flood(world, flooded):
    (anna, _), _ = flooded
    send(world, anna, Ping(), Say("hello"))
    anna.session.play(anna.view.legal[0])
    anna.push()
    world.dispatcher.flush()
    assert kinds(anna.down) == [Pong, Update]


def test_a_quiet_players_requests_overtake_a_flood_and_keep_their_order(world, flooded):
    (anna, _), fans = flooded
    while any(len(fan.down) < 100 for fan in fans):
        world.clock.ring_next(world.clock.now + 1)
    anna.down.clear()
    send(world, anna, Say("hello"), AskHistory(), Ping())
    while len(anna.down) < 3:
        world.clock.ring_next(world.clock.now + 1)
    assert kinds(anna.down) == [Chat, History, Pong]
    assert len(world.server.backlog) > 90
    world.settle()
    assert len(fans[0].heard(Chat)) == 200


def test_a_first_hello_is_answered_at_once_and_a_second_waits_its_turn(world, flooded):
    (anna, _), _ = flooded
    anna.down.clear()
    send(world, anna, Hello(VERSION, "Anna"))
    assert not anna.down

    cy = world.window("Cy").connect()
    cy.up.clear()
    send(world, cy, Hello(VERSION, "Cy"))
    assert kinds(cy.down)[0] is Welcome


def test_work_that_kept_nobody_waiting_is_not_held_against_its_sender(world):
    anna, fans = world.arrive("Anna"), crowd(world, 100, Browse())
    for _ in range(10):
        anna.ask(Say("hello"))
    send(world, fans[0], Say("one"), Say("two"), Say("three"))
    send(world, anna, AskHistory())
    for fan in fans[1:]:
        send(world, fan, Say("one"))
    while History not in kinds(anna.down):
        world.clock.ring_next(world.clock.now + 1)
    assert len(world.server.backlog) > 90


def test_whoever_resigns_and_hangs_up_during_a_flood_has_resigned(world, flooded):
    (anna, bo), _ = flooded
    send(world, anna, Resign(anna.match))
    assert world.table().live
    anna.drop()
    world.settle()
    assert bo.finished.record.transcript.resigned == (0,)


def test_only_so_much_may_wait_for_one_connection(world, flooded):
    (anna, _), _ = flooded
    send(world, anna, *[Say("x" * 4000)] * 6)
    (refusal,) = map(read_reply, anna.down)
    assert isinstance(refusal, Refused) and refusal.code == "rate"


def test_a_bots_move_waits_its_turn_and_is_not_made_once_the_match_is_over(world):
    (anna,) = world.seat("Anna", bots=1, pace=30)
    fans = crowd(world, 100, Browse())
    world.wait(29.5 - world.clock.now)
    world.clock.now = 29.999
    for fan in fans:
        send(world, fan, Say("one"))
    match = world.table().live.match
    while world.clock.ring_next(30.0001):
        pass
    assert match.moves == []
    send(world, anna, Resign(anna.match))
    anna.drop()
    world.wait(5)
    assert match.moves == []
