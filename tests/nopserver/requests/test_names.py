"""Which names a server takes, for players and for tables."""

import pytest

from nopcore.protocol.requests import Create, Join, Remove, Setup
from nopserver.lobby import lobby
from nopserver.requests import hello

ORDINARY = [
    *(
        "Zoë 李",
        "Anna 2",
        "O'Neil 🎬",
        "J.-P. (Jr.)",
        "[b]x[/]",
        "Anna ❤\ufe0f",
        "1\ufe0f\u20e3",
        ":-)",
    ),
    *("Иван", "Ελένη", "مُحَمَّد", "שָׂרָה", "लक्ष्मी", "น้ำผึ้ง", "Nguyễn", "བསྒྲུབས", "ကျော်", "Hawaiʻi"),
    *("山田たろうー", "김민준", "DJ소다", "Ivan-Иван", "葛\U000e0100城", "Bot Lol", "Botticelli"),
]
ILLEGIBLE = [
    *("\u3164", "\uffa0", "\u115f\u1160", "\u2800", "\ufe0f", "\u0301", "\ue000", "\U000e0100"),
    *("Anna\ufe0f", "An\u034fna", "Anna \u3164", "\u0410nna", "Ann\u03b1", "x" + "\u0344" * 8),
]
ALIKE = [
    ("Coco", "\u0421\u043e\u0441\u043e"),
    ("coco", "\u0421\u043e\u0441\u043e"),
    ("BOB", "\u0412\u041e\u0412"),
    ("Bill", "BiII"),
    ("Anna 2", "Anna 2\ufe0f"),
    ("Anna ❤", "Anna ❤\ufe0f"),
    ("O'Neil", "O’Neil"),
    ("Anna", "𝐀nna"),
    ("علي", "عل\u200cي"),
]


def create(world, host, table):
    return world.arrive(host).ask(Create(table, Setup("nop")))


def test_ordinary_names_in_any_script_are_taken_as_they_are(world):
    for name in [*ORDINARY, "Ian", "Lan", "Zoe", "Zoë"]:
        window = world.arrive(name, address="127.0.0.1")
        assert (window.failure, window.session.name) == (None, name)
        assert window.ask(Create(name, Setup("nop"))) is None


@pytest.mark.parametrize("name", ILLEGIBLE, ids=ascii)
def test_a_name_that_is_not_what_it_seems_is_refused(world, name):
    assert world.arrive(name).failure.code == "name"
    assert create(world, "Bo", name).code == "table"


@pytest.mark.parametrize("name", ["B0t 2", "Bot I", "\u0412\u043e\U0001d42d 2"], ids=ascii)
def test_nobody_passes_for_a_bot(world, name):
    assert "bots" in str(world.arrive(name).failure)


@pytest.mark.parametrize("name", ["[server]", "[SERVER]"])
def test_nobody_passes_for_the_server(world, name):
    assert "kept for the server" in str(world.arrive(name).failure)


@pytest.mark.parametrize(("first", "second"), ALIKE, ids=ascii)
def test_a_name_that_looks_like_one_in_use_is_refused_until_that_is_free(world, first, second):
    owner = world.arrive(first)
    assert f"already called {first}." in str(world.arrive(second).failure)
    owner.drop()
    assert world.arrive(second).failure is None

    assert create(world, "Cy", first) is None
    assert create(world, "Di", second).values == {"name": first}


def test_a_table_named_after_its_host_avoids_one_that_looks_the_same(world):
    create(world, "Cy", "BiII")
    assert create(world, "Bill", "") is None and world.table("Bill 2")


@pytest.fixture
def any_name(monkeypatch):
    """Until it is undone, the server takes names as release 1.0.0 did."""
    with monkeypatch.context() as patch:
        patch.setattr(hello, "new_player_name", str)
        patch.setattr(lobby, "new_table_name", str)
        yield patch


def test_names_that_are_now_refused_keep_their_seats_their_table_and_their_history(world, any_name):
    names, table = ("\u0410nna", "\u3164"), "T\ufe0f"
    for window in world.seat(*names, table=table, target=3):
        window.drop()
    any_name.undo()
    world.restart()

    players = [world.arrive(name) for name in names]
    assert [window.ask(Join(table)) for window in players] == [None, None]
    world.play(players)
    assert all(window.finished for window in players)
    for window in players:
        window.drop()
    world.restart()

    assert world.arrive(names[0], key="a newcomer").failure.code == "name"
    assert world.arrive("B\u043e", key=players[0].key).failure.code == "name"
    assert world.arrive(names[0]).failure is None


def test_a_name_that_was_piled_with_accents_can_be_removed(world, any_name):
    host, other = world.seat("Anna", "x" + "\u0344" * 8, seats=3)
    assert host.ask(Remove(other.session.name)) is None
    assert [seat.name for seat in host.table.seats] == ["Anna"]
