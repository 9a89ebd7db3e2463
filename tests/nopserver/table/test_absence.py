"""Nobody stalls a table, and nobody loses by being away while nobody waits."""

import pytest

from nopclient.connection.events import Offline, Online
from nopcore.protocol.replies import LobbyInfo, Refused, Unseated
from nopcore.protocol.requests import AddBot, Browse, Join, Leave, Pledge, Setup
from nopserver.table.absence_timers import AbsenceTimers


def test_others_see_who_is_away_and_who_is_back(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.drop()
    world.settle()
    assert anna.view.seats[1].away
    bo.connect()
    world.settle()
    assert not anna.view.seats[1].away
    assert bo.view.legal
    assert (len(bo.heard(Offline)), len(bo.heard(Online))) == (1, 1)


def test_a_connection_that_falls_silent_counts_as_away(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.drop(noticed=False)
    world.wait(14)
    assert not anna.view.seats[1].away
    world.wait(3)
    assert anna.view.seats[1].away


def test_after_the_grace_a_bot_stands_in_and_hands_the_seat_back(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.drop()
    world.wait(59)
    assert anna.view.answered == (0, 0)
    world.wait(3)
    assert anna.view.seats[1].stand_in and anna.view.answered == (0, 1)
    bo.connect()
    world.settle()
    world.play([anna, bo], moves=4)
    seq = anna.view.seq
    world.wait(100)
    assert not anna.view.seats[1].stand_in and anna.view.seq == seq


def until_only_one_is_to_act(world, *windows):
    """Gives the one who is to act, and the other."""
    while len(world.table().live.match.to_act) > 1:
        world.play(windows, moves=1)
    return sorted(windows, key=lambda window: not window.view.legal)


def test_the_grace_runs_only_once_the_absent_seat_has_a_decision(world):
    mover, sleeper = until_only_one_is_to_act(world, *world.seat("Anna", "Bo"))
    seat = sleeper.view.seat
    sleeper.drop()
    world.wait(500)
    assert mover.view.seats[seat].away and not mover.view.seats[seat].stand_in
    while seat not in mover.view.to_act:
        mover.move()
    world.wait(59)
    assert not mover.view.seats[seat].stand_in
    world.wait(2)
    assert mover.view.seats[seat].stand_in


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_each_decision_has_a_grace_of_its_own(world, game):
    anna, bo = world.seat("Anna", "Bo", game=game, clock=40)
    bo.drop()
    while anna.view.answered[1] < 6:
        anna.move() if anna.view.legal else world.wait(10)
        assert not anna.view.seats[1].stand_in


def test_the_moves_of_others_do_not_prolong_a_grace(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.drop()
    world.wait(40)
    assert anna.move() is None
    world.wait(21)
    assert anna.view.seats[1].stand_in


def test_a_move_does_no_work_for_the_grace_while_nobody_is_away(world, monkeypatch):
    anna, bo = world.seat("Anna", "Bo")
    bo.drop()
    bo.connect()
    world.settle()
    monkeypatch.setattr(AbsenceTimers, "review", lambda *_: pytest.fail("reviewed"))
    world.play([anna, bo], moves=6)
    assert anna.view.seq == 6


def test_when_a_clock_runs_out_a_move_is_made_and_a_late_one_is_reported(world):
    anna, bo = world.seat("Anna", "Bo", clock=10)
    assert anna.view.deadlines == {0: 10, 1: 10}
    world.wait(4)
    bo.move()
    assert bo.view.deadlines == {0: 10}
    live = world.table().live
    while live.match.answered[0] == 0:
        world.clock.ring_next(11)
    made = live.match.moves[-1][1]
    assert anna.move(next(move for move in anna.view.legal if move != made)).code == "stale"
    assert list(anna.view.deadlines.values()) == [20]


def test_a_move_that_the_clock_overtook_is_reported_even_if_the_next_is_already_sent(world):
    (anna,) = world.seat("Anna", bots=1, clock=10, pace=0)
    live = world.table().live
    while live.match.answered[0] == 0 or 0 not in live.match.to_act:
        world.clock.ring_next(11)
    made = next(move for seat, move in live.match.moves if seat == 0)
    anna.session.play(next(move for move in anna.view.legal if move != made))
    while anna.down:
        anna.pull()
    anna.move()
    assert [(refusal.code, refusal.decision) for refusal in anna.heard(Refused)] == [("stale", 0)]


def test_the_refusal_of_something_else_does_not_stop_a_client_on_its_way_to_a_table(world):
    anna = world.arrive("Anna")
    anna.session.request(AddBot())
    anna.session.request(Join("T", setup=Setup("nop")))
    anna.up.pop()
    world.settle()
    assert anna.heard(Refused)[-1].request == "add-bot"
    anna.connect()
    world.settle()
    assert anna.table.name == "T"


def test_a_table_with_nobody_left_waits_and_expires_after_the_stated_time(make_world):
    world = make_world(expiry_seconds=600)
    (anna,) = world.seat("Anna", bots=1, clock=5)
    anna.drop()
    world.wait(590)
    anna.connect()
    world.settle()
    assert anna.view.seq == 0
    anna.drop()
    world.wait(601)
    anna.connect()
    world.settle()
    assert "expired" in anna.heard(Unseated)[-1].reason.message
    assert not world.server.tables.by_name


def test_time_while_the_server_is_down_counts_against_nobody(world):
    anna, bo = world.seat("Anna", "Bo", clock=10)
    world.wait(9)
    world.restart(down_for=10**6)
    world.wait(9)
    assert anna.view.seq == 0 and not bo.view.seats[0].stand_in
    world.wait(2)
    assert anna.view.seq == 2


def test_leaving_keeps_the_seat_and_a_new_client_is_told_of_it(world):
    anna, _ = world.seat("Anna", "Bo")
    hand = anna.view.private
    anna.ask(Leave())
    anna.drop()
    again = world.arrive("Anna")
    assert (again.session.welcome.tables, again.session.welcome.elsewhere) == (("T",), False)
    again.ask(Join("T"))
    assert again.view.private == hand


def test_a_second_window_takes_the_seat_and_the_first_is_told(world):
    first, _ = world.seat("Anna", "Bo")
    second = world.arrive("Anna")
    assert second.session.welcome.elsewhere
    second.ask(Join("T"))
    assert first.heard(Unseated)[-1].reason.code == "taken-over"
    assert second.move() is None


def test_a_window_that_wakes_does_not_take_the_seat_back(world):
    first, _ = world.seat("Anna", "Bo")
    first.drop()
    second = world.arrive("Anna")
    second.ask(Join("T"))
    first.connect()
    world.settle()
    assert first.heard(Unseated)[-1].reason.code == "taken-over"
    assert second.view.legal


def test_a_window_that_watches_its_own_player_never_takes_the_seat(world):
    fan = world.arrive("Anna")
    anna, bo = world.seat("Anna", "Bo", target=3)
    fan.ask(Join("T", watch=True))
    world.restart()
    assert (fan.view.seat, anna.view.seat) == (None, 0)
    world.play([anna, bo])
    assert fan.finished.doubt is anna.finished.doubt is None


def test_the_lobby_does_not_list_whoever_resigned_as_seated(world):
    anna, *_ = world.seat("Anna", "Bo", "Cy")
    anna.session.resign()
    anna.ask(Browse())
    assert anna.heard(LobbyInfo)[-1].tables[0].players == ("Bo", "Cy")


def test_a_match_that_ended_meanwhile_still_gives_its_result(world):
    anna, bo = world.seat("Anna", "Bo", target=3)
    bo.drop()
    world.wait(61)
    world.play([anna])
    anna.ask(Leave())
    world.restart()
    bo.connect()
    world.settle()
    assert (bo.finished.view.winners, bo.finished.doubt) == (anna.finished.view.winners, None)


def test_resigning_a_duel_ends_it(world):
    anna, bo = world.seat("Anna", "Bo", game="vaticano")
    anna.session.resign()
    world.settle()
    assert [(w.finished.view.winners, w.finished.doubt) for w in (anna, bo)] == [((1,), None)] * 2


def test_whoever_resigns_from_a_larger_table_watches_and_sees_that_hand_no_more(world):
    anna, *others = world.seat("Anna", "Bo", "Cy", target=3)
    anna.session.resign()
    world.settle()
    since = len(anna.received)
    world.restart()
    assert anna.ask(Join("T")).code == "full"
    anna.ask(Join("T", watch=True))
    world.play(others)
    assert not any(data.startswith(b"\x95") for data in anna.received[since:])
    assert anna.finished.doubt is None
    assert 0 not in anna.finished.view.winners


def test_a_waiting_table_keeps_a_lost_seat_briefly_and_does_not_start_without_it(world):
    anna, bo = world.seat("Anna", "Bo", seats=3)
    bo.drop()
    world.arrive("Cy").ask(Join("T"))
    assert anna.table.phase == "waiting"
    world.wait(61)
    assert [seat.name for seat in anna.table.seats] == ["Anna", "Cy"]


def test_a_waiting_table_is_set_up_again_after_a_restart(world):
    anna, bo = world.seat("Anna", "Bo", bots=1, seats=4, private="on", target=5)
    before = anna.table
    world.restart()
    assert anna.table == bo.table == before


def test_a_client_that_stalls_the_deal_loses_its_seat(world):
    (anna,) = world.seat("Anna", seats=2)
    eve = world.arrive("Eve")
    write = eve.session._write
    eve.session._write = lambda data: None if b"reveal" in data else write(data)
    eve.ask(Join("T", setup=Setup("nop")))
    assert anna.table.phase == "dealing"
    assert eve.send_raw(Pledge(1, "0" * 64)) == []
    world.wait(21)
    assert (anna.table.phase, len(anna.table.seats), anna.heard(Refused)) == ("waiting", 1, [])
    assert eve.heard(Unseated)[-1].reason.code == "deal"


def test_a_slow_bot_is_replaced_by_normal_and_a_late_answer_is_dropped(world):
    (anna,) = world.seat("Anna", bots=1, level="hard", pace=0)
    world.wait(0.1)
    game, sight, late = world.searches.pop()
    anna.drop()
    anna.connect()
    world.wait(0.1)
    late(game.legal(sight.public, sight.private, sight.seat)[0])
    world.wait(0.1)
    assert anna.view.seq == 0
    world.searches.pop()[2](None)
    world.wait(0.1)
    assert anna.view.answered == (0, 1)


def test_a_result_counts_each_seats_own_moves_and_its_stand_ins_across_a_restart(world):
    anna, bob = world.seat("Anna", "Bob", target=3, pace=0)
    world.play([anna, bob], moves=6)
    sent = bob.view.answered[bob.view.seat]
    bob.drop()
    while anna.view.answered[1] < sent + 2:
        anna.move() if anna.view.legal else world.wait(61)
    world.restart()
    results = []
    world.table().on_result.append(results.append)
    world.play([anna])
    made = anna.view.answered
    assert results[0].own_moves == (made[0], sent)
    assert results[0].stand_in_moves == (0, made[1] - sent)
    assert not results[0].taken_over
