"""A door's guests count as coming from their own addresses."""

import logging

import pytest

from nopcore.protocol import VERSION
from nopcore.protocol.chat import AskPeople, People
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.replies import LobbyInfo, Welcome
from nopcore.protocol.requests import Browse, Hello, Relay

TOKEN = "the door's token"


def greet(world, address, token=TOKEN, password=""):
    """The server's answer to a new guest."""
    window = world.window(f"Guest {len(world.windows)}", address="127.0.0.1").connect()
    window.up.clear()
    hello = Hello(VERSION, window.session.name, password, relay=Relay(token, address))
    world.dispatcher.receive(window.connection, pack(hello))
    world.dispatcher.flush()
    return read_reply(window.down.popleft())


@pytest.mark.parametrize(
    ("given", "logged"),
    [("10.0.0.7", "10.0.0.7"), ("::ffff:10.0.0.7", "10.0.0.7"), ("FE80::0:1%\x1b", "fe80::1")],
)
def test_the_log_has_the_guests_address(make_world, caplog, given, logged):
    caplog.set_level(logging.INFO, "nopserver")
    assert isinstance(greet(make_world(door_token=TOKEN), given), Welcome)
    assert caplog.messages == [f"Guest 0 connected from {logged}"]


def test_each_guests_address_has_its_own_limit_until_they_go(make_world):
    world = make_world(door_token=TOKEN, connections_per_address=1)
    assert isinstance(greet(world, "10.0.0.7"), Welcome)
    assert greet(world, "10.0.0.7").code == "busy"
    assert isinstance(greet(world, "10.0.0.8"), Welcome)
    for window in world.windows:
        window.drop()
    assert not world.server.roster.per_address


def test_one_guests_wrong_passwords_make_no_other_wait(make_world):
    world = make_world(door_token=TOKEN, password="sesame")
    for _ in range(5):
        greet(world, "10.0.0.7", password="wrong")
    assert "Too many" in greet(world, "10.0.0.7", password="sesame").message
    assert isinstance(greet(world, "10.0.0.8", password="sesame"), Welcome)


@pytest.mark.parametrize(
    ("ours", "token", "address", "why"),
    [
        (TOKEN, "another", "10.0.0.7", "own door"),
        (TOKEN, "è", "10.0.0.7", "own door"),
        (TOKEN, "", "10.0.0.7", "own door"),
        ("", "", "10.0.0.7", "own door"),
        (TOKEN, TOKEN, "attic", "IP address"),
        (TOKEN, TOKEN, "", "IP address"),
    ],
)
def test_a_wrong_token_or_address_is_refused(make_world, ours, token, address, why):
    world = make_world(door_token=ours)
    refusal = greet(world, address, token)
    assert refusal.code == "hello" and why in refusal.message
    assert world.server.roster.per_address == {"127.0.0.1": 1}


def test_a_big_screen_is_not_among_the_people_who_are_here(make_world):
    world = make_world(door_token=TOKEN)
    screen = world.arrive("Big screen 1000", relay=Relay(TOKEN, "10.0.0.7", screen=True))
    anna = world.arrive("Anna", relay=Relay(TOKEN, "10.0.0.8"))
    assert screen.ask(Browse()) is anna.ask(Browse()) is anna.ask(AskPeople()) is None
    lobby, people = anna.heard(LobbyInfo)[-1], anna.heard(People)[-1]
    assert (lobby.players, lobby.player_count) == (("Anna",), 1)
    assert ([one.name for one in people.players], people.online) == (["Anna"], 1)
