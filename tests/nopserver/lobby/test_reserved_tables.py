"""A table that the server makes by itself, and those who listen for its result."""

import pytest

from nopcore.errors import NopError
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Join, Leave, Remove, Setup
from nopserver.table import unseat_reasons

PEOPLE = {"key of Anna": "Anna", "key of Bo": "Bo"}


@pytest.fixture
def table(world):
    return world.server.lobby.reserve("Final", Setup("nop", options={"target": "3"}), PEOPLE)


def come(world, *names):
    windows = [world.arrive(name) for name in names]
    assert not any(window.ask(Join("Final")) for window in windows)
    return windows


def test_reserved_seats_wait_for_their_players_and_for_nobody_else(world, table):
    world.wait(200)
    assert world.arrive("Eve").ask(Join("Final")).code == "full"
    (anna,) = come(world, "Anna")
    assert anna.session.welcome.tables == ("Final",)
    assert "reserved" in anna.ask(Remove("Bo")).message
    anna.ask(Leave())
    world.wait(200)
    bo, anna = come(world, "Bo", "Anna")
    assert (anna.view.seat, bo.view.seat) == (0, 1)


def test_once_the_match_begins_they_are_seats_like_any_other(world, table):
    anna, bo = come(world, "Anna", "Bo")
    bo.drop()
    world.wait(61)
    world.play([anna])
    anna.ask(Leave())
    assert table.closed


def test_closing_a_reserved_table_lets_go_of_those_who_never_came(world, table):
    (anna,) = come(world, "Anna")
    table.close(unseat_reasons.closed())
    world.dispatcher.flush()
    world.settle()
    assert anna.heard(Unseated)[-1].reason.code == "closed"
    assert world.table("Final") is None and not world.server.roster.knows("key of Bo")


@pytest.mark.parametrize(("name", "bots", "code"), [("final", 0, "table"), ("Other", 1, "full")])
def test_a_taken_name_or_too_few_seats_reserves_nothing(world, table, name, bots, code):
    with pytest.raises(NopError) as refusal:
        world.server.lobby.reserve(name, Setup("nop", 2, bots), PEOPLE)
    assert (refusal.value.code, list(world.server.tables.by_name)) == (code, ["final"])


def test_a_listener_hears_the_result_once_even_if_another_hits_a_bug(world, table, caplog):
    heard = []
    table.on_result += [lambda finished: 1 / 0, heard.append]
    anna, _ = players = come(world, "Anna", "Bo")
    world.play(players)
    (finished,) = heard
    assert (finished.keys, finished.summary.winners) == (tuple(PEOPLE), anna.finished.view.winners)
    assert finished.ratings == anna.finished.ratings != ()
    assert "ZeroDivisionError" in caplog.text


def test_ratings_are_committed_with_the_result_or_not_at_all(world, table):
    players, statements = come(world, "Anna", "Bo"), []
    world.journal.db.set_trace_callback(statements.append)
    world.play(players)
    transaction = " ".join(statements[statements.index("BEGIN") : statements.index("COMMIT")])
    assert transaction.count("INTO ratings") == 2 and "'finished'" in transaction
