"""A client that comes back finds its own match, whichever table has that name or code by now."""

import pytest

from nopcore.protocol.limits import TABLE_NAME_CHARS
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Join, Leave, Rematch, Setup

PRIVATE = Setup("nop", options={"target": "3", "private": "on"})


def sit(world, *names, table="Friday", code=""):
    setup = PRIVATE if code else Setup("nop", options={"target": "3"})
    windows = [world.arrive(name) for name in names]
    assert not any(window.ask(Join(table, code, setup=setup)) for window in windows)
    return windows


def watch(world, name, table="Friday", code=""):
    fan = world.arrive(name)
    assert fan.ask(Join(table, code, watch=True)) is None
    return fan


def set_aside(world, table="Friday"):
    world.table(table).set_aside(RuntimeError())
    world.dispatcher.flush()
    world.settle()


def restart_with_what_was_set_aside(world):
    """As docs/hosting.md says."""
    world.journal.db.execute("UPDATE matches SET status = 'running' WHERE status = 'set-aside'")
    world.restart()


def reconnect(world, *windows):
    for window in windows:
        window.drop()
        window.connect()
    world.settle()


def rematch(players):
    assert not any(window.ask(Rematch()) for window in players)


@pytest.mark.parametrize("code", ["", "ABCDEF"])
@pytest.mark.parametrize("name", ["Friday", "F" * TABLE_NAME_CHARS])
def test_two_matches_stored_under_one_name_and_code_each_get_their_own_people(world, name, code):
    first = sit(world, "Anna", "Bo", table=name, code=code)
    set_aside(world, name)
    second = sit(world, "Cy", "Di", table=name, code=code)
    fan = watch(world, "Fan", name, code)
    restart_with_what_was_set_aside(world)
    reconnect(world, *second, fan)
    assert [(w.match, w.view.seat) for w in (*second, fan)] == [(2, 0), (2, 1), (2, None)]
    assert not any(window.heard(Unseated) for window in (*second, fan))
    assert fan.table.name.endswith(" 2") and len(fan.table.name) <= TABLE_NAME_CHARS

    for window in first:
        window.ask(Join(name))
    assert [(window.match, window.view.seat) for window in first] == [(1, 0), (1, 1)]
    if code:
        assert watch(world, "Eve", "", code).match == 1
        assert watch(world, "Flo", "", fan.table.code).match == 2
    for players in (first, second):
        world.play(players)
        assert players[0].finished.doubt is None
    assert fan.finished.record == second[0].finished.record


def test_a_renamed_table_is_found_again_after_its_result_and_in_its_rematch(world):
    sit(world, "Anna", "Bo")
    set_aside(world)
    players = sit(world, "Cy", "Di")
    restart_with_what_was_set_aside(world)
    world.play(players)
    reconnect(world, players[0])
    assert [seat.name for seat in players[0].table.seats] == ["Di", "Cy"]
    rematch(players)
    world.restart()
    assert [(w.table.name, w.match, w.view.seat) for w in players] == [
        ("Friday 2", 3, 1),
        ("Friday 2", 3, 0),
    ]


@pytest.mark.parametrize("restart", [False, True])
def test_a_spectator_who_missed_the_result_gets_it_and_watches_the_rematch(world, restart):
    players = sit(world, "Anna", "Bo")
    fan = watch(world, "Fan")
    fan.drop()
    world.play(players)
    rematch(players)
    if restart:
        world.restart()
    reconnect(world, fan)
    assert (fan.finished.record.transcript.terms.match, fan.match) == (1, 2)


def test_whoever_missed_a_result_is_not_brought_to_a_later_table_of_that_name(world):
    anna, bo = sit(world, "Anna", "Bo")
    fan = watch(world, "Fan")
    for window in (anna, fan):
        window.drop()
    bo.session.resign()
    bo.ask(Leave())
    again = world.arrive("Anna")
    again.ask(Join("Friday", setup=Setup("nop", bots=1)))
    again.drop()
    reconnect(world, anna, fan)
    for window in (anna, fan):
        assert window.finished and window.table is None
        assert window.heard(Unseated)[-1].reason.code == "closed"
