from math import inf
from unittest.mock import patch

import pytest

from nopcore.protocol.replies import LobbyInfo, Unseated
from nopcore.protocol.requests import Browse, Join, Leave, Resign
from nopcore.protocol.table import (
    ADJOURN,
    PAUSE,
    PLAY_ON,
    Adjournments,
    AskTable,
    PollFailed,
    Vote,
)
from tests.nopserver.table.polling import agree, ask, spectator, vote

DAY = 24 * 3600


def sleep_for(world, seconds):
    """With nobody connected, and without the ticks of each second, which stop until a restart."""
    world.wait(2)
    for alarm in world.clock.alarms:
        if alarm.when <= world.clock.now + 1:
            alarm.cancel()
    end = world.clock.now + seconds
    with patch("nopserver.clock.FREEZE_SECONDS", inf):
        while world.clock.ring_next(end):
            world.settle()
        world.clock.now = end
        world.server.backlog._clock.time()


def test_a_pause_stops_bots_clocks_and_stand_ins_and_outlasts_a_restart(world):
    anna, bo, cy = world.seat("Anna", "Bo", "Cy", bots=1, clock=10)
    assert ask(anna, PAUSE) is None
    assert (bo.table.poll.asker, bo.table.poll.awaited, bo.view.paused) == ("Anna", (2, 3), False)
    vote(bo), vote(cy)
    seq = anna.view.seq
    cy.drop()
    world.wait(100)
    world.restart()
    world.wait(100)
    assert anna.view.paused
    assert (anna.view.seq, anna.view.legal, anna.view.deadlines) == (seq, [], {})
    assert not any(seat.stand_in for seat in anna.table.seats)
    agree(PLAY_ON, bo, anna)
    world.wait(11)
    assert anna.view.seq > seq


def test_a_clock_goes_on_from_where_it_stopped(world):
    anna, bo = world.seat("Anna", "Bo", clock=60)
    world.wait(40)
    agree(PAUSE, anna, bo)
    world.wait(100)
    agree(PLAY_ON, bo, anna)
    assert {round(end - world.clock.now) for end in anna.view.deadlines.values()} == {20}
    world.wait(19)
    assert anna.view.seq == 0
    world.wait(2)
    assert anna.view.seq > 0


def test_a_move_that_crosses_the_pause_is_refused_and_can_be_made_afterwards(world):
    windows = world.seat("Anna", "Bo")
    mover, other = sorted(windows, key=lambda window: not window.view.legal)
    move = mover.view.legal[0]
    agree(PAUSE, other, mover)
    assert mover.move(move).code == "paused"
    agree(PLAY_ON, other, mover)
    assert mover.move(move) is None
    assert other.view.seq == 1


def test_one_no_stops_a_pause_and_its_asker_must_wait_to_ask_again(world):
    anna, bo = world.seat("Anna", "Bo")
    ask(anna, PAUSE)
    stale = Vote(bo.table.poll.id, True)
    vote(bo, False)
    assert anna.heard(PollFailed) == [PollFailed(PAUSE, "Bo")]
    assert ask(anna, PAUSE).code == "rate"
    world.wait(31)
    assert ask(anna, PAUSE) is None
    bo.ask(stale)
    assert not anna.view.paused


def test_silence_agrees_to_a_pause_even_if_its_asker_has_gone(world):
    anna, bo = world.seat("Anna", "Bo")
    ask(anna, PAUSE)
    anna.drop()
    world.wait(21)
    assert bo.view.paused


def test_nobody_can_keep_a_pause_going_against_another(world):
    anna, bo = world.seat("Anna", "Bo")
    agree(PAUSE, anna, bo)
    ask(bo, PLAY_ON)
    assert vote(anna, False).code == "poll"
    world.wait(61)
    assert not anna.view.paused


def test_a_spectator_has_no_say_and_bad_questions_are_refused(world):
    anna, _ = world.seat("Anna", "Bo")
    dora = spectator(world, "Dora")
    assert ask(dora, PAUSE).code == "seat"
    assert ask(anna, "nap").code == "malformed"
    assert anna.ask(AskTable(anna.match + 1, PAUSE)).code == "stale"
    ask(anna, PAUSE)
    assert vote(dora, False).code == "seat"
    assert ask(anna, ADJOURN).code == "poll"
    assert anna.table.poll.question == PAUSE


def test_a_resignation_ends_a_paused_match_and_leaves_no_notes(world):
    anna, bo = world.seat("Anna", "Bo")
    agree(PAUSE, anna, bo)
    bo.ask(Resign(bo.match))
    assert (anna.finished.view.winners, anna.table.pause) == ((0,), None)
    assert not world.journal.db.execute("SELECT * FROM table_notes").fetchall()


def adjourned(world, **options):
    anna, bo = world.seat("Anna", "Bo", target=3, **options)
    world.play([anna, bo], 4)
    agree(ADJOURN, anna, bo)
    for window in (anna, bo):
        window.ask(Leave())
        window.drop()


@pytest.mark.parametrize("private", ["on", "off"])
def test_an_adjourned_match_is_found_again_weeks_later_and_ends_rated_and_fair(world, private):
    adjourned(world, private=private)
    sleep_for(world, 30 * DAY)
    world.restart(20 * DAY)
    sleep_for(world, 30 * DAY)
    world.restart()
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    (match,) = anna.session.welcome.adjourned
    assert (match.table, match.players, match.present) == ("T", ("Anna", "Bo"), ())
    assert anna.session.welcome.waiting_tables == []
    anna.ask(Join("T"))
    assert bo.heard(Adjournments)[-1].matches[0].present == ("Anna",)
    assert "Wait for Bo" in ask(anna, PLAY_ON).message
    bo.ask(Join("T"))
    agree(PLAY_ON, anna, bo)
    assert bo.heard(Adjournments)[-1].matches == ()
    world.play([anna, bo])
    assert anna.finished.doubt is None
    assert anna.finished.ratings


def test_an_adjourned_match_expires_on_its_day_however_often_the_server_restarts(world):
    adjourned(world)
    world.restart(85 * DAY)
    sleep_for(world, 4 * DAY)
    assert world.table()
    sleep_for(world, 2 * DAY)
    assert world.table() is None
    assert world.arrive("Anna").session.welcome.adjourned == ()


def test_a_match_that_is_only_paused_expires_as_any_other(world):
    anna, bo = world.seat("Anna", "Bo")
    agree(PAUSE, anna, bo)
    anna.drop(), bo.drop()
    sleep_for(world, DAY + 1)
    assert world.table() is None


def test_adjourning_takes_a_yes_from_everyone_and_more_than_half_of_the_players(world):
    anna, bo = world.seat("Anna", "Bo")
    ask(anna, ADJOURN)
    world.wait(61)
    assert anna.heard(PollFailed) == [PollFailed(ADJOURN, "")]
    world.wait(31)
    ask(anna, ADJOURN)
    bo.drop()
    world.wait(61)
    assert ask(anna, ADJOURN).code == "poll"
    assert anna.table.pause is None


def test_the_lobby_lists_adjourned_tables_last_and_the_server_keeps_only_so_many(make_world):
    world = make_world(adjourned=1)
    (cy,) = world.seat("Cy", table="Older", bots=1)
    adjourned(world)
    assert ask(cy, ADJOURN).code == "limit"
    dora = world.arrive("Dora")
    dora.ask(Browse())
    listed = [(table.name, table.adjourned) for table in dora.heard(LobbyInfo)[-1].tables]
    assert listed == [("Older", False), ("T", True)]
    assert "adjourned" in dora.ask(Join("T")).message
    assert not dora.heard(Unseated)
