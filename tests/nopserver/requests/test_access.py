"""Who gets in, and how much they may ask."""

import pytest

from nopcore.protocol import limits
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.lookalikes import NamesInUse
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import (
    AskRecord,
    Browse,
    Create,
    Hello,
    Join,
    Leave,
    Ping,
    Play,
    Rematch,
    Request,
    Resume,
    Say,
    Setup,
)


def test_a_name_is_taken_while_its_player_is_here_or_has_a_seat(world):
    anna, _ = world.seat("Anna", "Bo")
    anna.drop()
    assert world.arrive("ＡＮＮＡ", key="another").failure.code == "name"
    world.restart()
    assert world.arrive("anna", key="another").failure.code == "name"
    world.arrive("Cy").drop()
    assert world.arrive("Cy", key="a third").failure is None


@pytest.mark.parametrize("name", ["", " \u202e ", "x" * 21, "bot 2"])
def test_a_bad_name_is_refused(world, name):
    assert world.arrive(name).failure.code == "name"


def test_a_name_in_any_script_is_kept_without_its_control_characters(world):
    assert world.arrive("\x1bZoe\u0308 李 [b]").session.name == "Zoë 李 [b]"


def test_another_key_gets_nothing_from_a_match_that_is_not_its_own(world):
    anna, _ = world.seat("Anna", "Bo", private="on")
    match, move = anna.match, anna.view.legal[0]
    anna.drop()
    eve = world.arrive("Eve")
    for message in (Resume(match), Resume(match, True), Play(match, 0, move), AskRecord(match)):
        (reply,) = map(read_reply, eve.send_raw(message))
        assert (reply.reason if isinstance(reply, Unseated) else reply).code
    assert world.table().live.match.moves == []


def test_a_running_match_has_no_record_even_for_its_players(world):
    anna, _ = world.seat("Anna", "Bo")
    secret = world.table().live.opening.secret
    assert anna.ask(AskRecord(anna.match)).code == "match"
    anna.send_raw(Resume(anna.match))
    assert not any(secret.encode() in data for data in anna.received)


def test_another_protocol_version_and_a_missing_hello_are_refused(world):
    window = world.window("Anna").connect()
    window.up.clear()
    for message, code in ((Browse(), "hello"), (Hello(2, "Anna"), "version")):
        world.dispatcher.receive(window.connection, pack(message))
        world.dispatcher.flush()
        assert read_reply(window.down.pop()).code == code


def test_guesses_at_the_password_are_slowed_for_that_address_alone(make_world):
    world = make_world(password="caffè")
    anna = world.arrive("Anna", password="caffe\u0300")
    anna.ask(Create("T", Setup("nop", bots=1)))
    assert "needs its password" in str(world.arrive("Eve").failure)
    failures = [str(world.arrive("Eve", password=f"guess {n}").failure) for n in range(6)]
    assert "not the password" in failures[4] and "Too many" in failures[5]
    assert "Too many" in str(world.arrive("Eve", password="caffè").failure)
    assert world.arrive("Bo", password="caffè", address="10.0.0.2").failure is None
    anna.connect()
    world.settle()
    assert anna.session.online
    world.wait(1.1)
    assert world.arrive("Eve", password="caffè").failure is None


def test_size_nesting_and_chat_have_stated_limits(world):
    anna = world.arrive("Anna")
    assert str(limits.REQUEST_BYTES) in anna.ask(Say("x" * 5000)).message
    assert str(limits.CHAT_CHARS) in anna.ask(Say("x" * 301)).message
    for depth in (20, 3000):
        (reply,) = anna.send_raw(b"\x91" * depth + b"\x00")
        assert read_reply(reply).code in ("limit", "malformed")


def test_a_player_has_a_limited_number_of_tables(make_world):
    anna = make_world(tables_per_player=2).arrive("Anna")
    refusals = [anna.ask(Create(name, Setup("nop", bots=1))) for name in "ABC"]
    assert [refusal and refusal.code for refusal in refusals] == [None, None, "limit"]
    assert anna.table.name == "B"


def test_connections_are_limited_in_all_and_for_each_address(make_world):
    world = make_world(connections=4, connections_per_address=2)
    addresses = ["10.0.0.1"] * 3 + ["127.0.0.1"] * 3
    windows = [world.arrive(f"P{n}", address=address) for n, address in enumerate(addresses)]
    assert [bool(window.failure) for window in windows] == [False, False, True, False, False, True]


def test_a_flood_is_refused_and_then_cut_off(world):
    eve = world.arrive("Eve")
    while not (refusal := eve.ask(Ping())):
        pass
    assert refusal.code == "rate"
    world.wait(2)
    assert eve.ask(Browse()) is None
    for _ in range(600):
        eve.ask(Ping())
    assert eve.connection is None


def test_legal_moves_and_rematches_are_never_throttled(make_world):
    world = make_world(credit=40)
    players = world.seat("Anna", "Bo", target=3)
    for _ in range(25):
        world.play(players)
        assert [window.ask(Rematch()) for window in players] == [None, None]
    while not players[0].ask(Ping()):
        pass
    assert players[0].move() is None


def test_a_stalled_reader_holds_up_nobody_and_catches_up(world):
    players = world.seat("Anna", "Bo")
    fan = world.arrive("Fan")
    fan.ask(Join("T", watch=True))
    fan.stalled = True
    world.play(players, moves=10)
    assert (fan.view.seq, players[0].view.seq) == (0, 10)
    fan.stalled = False
    world.wait(1)
    assert fan.view.public == players[0].view.public
    fan.stalled = True
    world.wait(25)
    assert fan.connection is None


def test_nothing_is_kept_of_players_and_tables_that_have_gone(world):
    players = world.seat("Anna", "Bo", bots=1, target=3, clock=5)
    world.play(players)
    players[0].ask(Leave())
    for window in players:
        window.drop()
    world.wait(2)
    server = world.server
    kept = [server.lobby._whereabouts, server.lobby._feed.open]
    kept += [server.tables.by_name, server.tables.by_first_match]
    kept += [held for held in vars(server.roster).values() if isinstance(held, dict | NamesInUse)]
    kept += [server.tables.names]
    assert not any(kept)
    # The watchdog's, and the beat by which the clock notices a freeze.
    assert len([alarm for alarm in world.clock.alarms if alarm.ring]) == 2


def test_every_kind_of_request_has_a_handler_and_a_cost(world):
    assert world.server.registry.keys() == set(Request.__args__)
    assert all(handling.cost > 0 for handling in world.server.registry.values())
