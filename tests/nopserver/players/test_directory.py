"""Finding players by name, and renaming them."""

import shutil
from pathlib import Path

import pytest

from nopcore.errors import NopError
from nopcore.protocol.replies import History
from nopcore.protocol.requests import AskHistory, Join, Rematch, Setup
from tests.world import World

RELEASED = Path(__file__).parents[2] / "released" / "1.0.0" / "server"


def play_and_leave(world, name, key=None):
    window = world.arrive(name, key=key)
    window.ask(Join(f"Table {len(world.windows)}", setup=Setup("nop", 2, 1)))
    window.session.resign()
    world.settle()
    window.drop()
    return window


def test_a_player_is_found_by_name_whether_here_or_not(world):
    play_and_leave(world, "Anna")
    world.restart()
    world.arrive("Bo").drop()
    world.arrive("Cy")
    found = [world.server.players.find(name).key for name in ("anna", " BO ", "Cy")]
    assert found == ["key of Anna", "key of Bo", "key of Cy"]
    with pytest.raises(NopError, match="No player here is called Di"):
        world.server.players.find("Di")


def test_a_shared_name_needs_its_number_and_the_first_to_play_under_it_keeps_it(world):
    play_and_leave(world, "Anna", "first")
    play_and_leave(world, "anna", "second")
    world.restart()
    world.arrive("Anna", key="third")
    players, keys = world.server.players, ["first", "second", "third"]
    with pytest.raises(NopError, match=r"Anna \(1\), anna \(2\), Anna \(3\)"):
        players.find("Anna")
    assert [players.find(f"Anna ({n})").key for n in (1, 2, 3)] == keys
    assert [players.label(key) for key in keys] == ["Anna", "anna (2)", "Anna (3)"]
    assert players.find("Anna", here_first=True).key == "third"


def test_a_regular_gets_in_while_a_stranger_is_here_under_their_name(world):
    play_and_leave(world, "Anna", "first")
    stranger = world.arrive("Anna", key="second")
    regular = world.arrive("Anna", key="first")
    assert (stranger.session.name, regular.session.name) == ("Anna", "Anna (1)")
    stranger.drop()
    world.wait(1)
    assert regular.session.name == "Anna"


def test_a_new_name_outlasts_a_restart_and_keeps_the_history(world):
    play_and_leave(world, "Anna")
    world.server.players.rename("key of Anna", "Annie")
    world.dispatcher.flush()
    world.restart()
    anna = world.arrive("Anna")
    anna.ask(AskHistory())
    assert (anna.session.name, len(anna.heard(History)[-1].matches)) == ("Annie", 1)


@pytest.mark.parametrize("name", ["bo", "Cy", "Bo (2)", "Bot 1", "", "x" * 21])
def test_nobody_is_renamed_to_what_is_taken_or_no_name(world, name):
    play_and_leave(world, "Bo")
    world.arrive("Cy")
    anna = world.arrive("Anna")
    with pytest.raises(NopError):
        world.server.players.rename(anna.key, name)
    assert world.server.players.label(anna.key) == "Anna"


def test_a_match_in_play_ends_under_the_old_name_and_the_next_has_the_new(world):
    anna, bo = world.seat("Anna", "Bo", target=3)
    world.server.players.rename(anna.key, "Annie")
    world.wait(1)
    world.restart()
    assert anna.session.name == "Anna"
    world.play([anna, bo])
    assert anna.finished.doubt is None
    world.wait(1)
    assert [anna.ask(Rematch()), bo.ask(Rematch())] == [None, None]
    assert (anna.session.name, bo.view.seats[0].name, anna.view.seat) == ("Annie", "Annie", 0)


def test_the_first_releases_players_are_known(tmp_path):
    world = World(shutil.copytree(RELEASED, tmp_path / "data"))
    rated = world.journal.db.execute("SELECT name, key FROM ratings").fetchall()
    assert rated and all(world.server.players.find(name).key == key for name, key in rated)
    world.journal.close()
