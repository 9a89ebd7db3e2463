"""What each of an admin's acts does."""

import logging

import pytest

from nopcore.protocol import admin
from nopcore.protocol.chat import Chat, Invite, RecentChat, SayTo, ServerLine
from nopcore.protocol.replies import Ratings, Refused
from nopcore.protocol.requests import AskRatings, Browse, Join, Say
from nopcore.protocol.table import AskTable


def comes_back(window):
    """As a client does by itself. Gives the code of the refusal, if any."""
    window.failure = None
    window.connect()
    window.world.settle()
    return window.failure and window.failure.code


def told(window):
    return [line.message for line in window.heard(ServerLine)]


def test_a_kicked_client_is_told_why_and_stays_out_until_it_is_started_anew(world):
    bo, other_window = world.arrive("Bo"), world.arrive("Bo")
    world.nopadmin(admin.Kick("bo"))
    assert not world.nopadmin(admin.AskWho()).players
    assert [comes_back(window) for window in (bo, bo, other_window)] == ["kicked"] * 3
    assert world.arrive("Bo").session.online


@pytest.mark.parametrize("act", [admin.Kick, admin.Ban])
def test_the_match_of_someone_sent_off_goes_on_at_once(world, act):
    anna, _ = world.seat("Anna", "Bo", pace=0)
    world.nopadmin(act("Bo"))
    assert anna.view.seats[1].stand_in
    world.play([anna])
    assert anna.finished.doubt is None


@pytest.mark.parametrize("names", [("Anna", "Bo"), ("Bo", "Anna")])
def test_before_the_match_their_seat_is_freed(world, names):
    anna = world.seat(*names, seats=3)[names.index("Anna")]
    world.nopadmin(admin.Kick("Bo"))
    assert [seat.name for seat in anna.table.seats] == ["Anna"]


def agree_to(world, question):
    anna, bo = world.seat("Anna", "Bo", pace=0)
    for window in (bo, anna):
        assert window.ask(AskTable(anna.match, question)) is None
    return anna, bo


def test_whoever_is_banned_cannot_hold_a_match_paused(world):
    anna, _ = agree_to(world, "pause")
    world.nopadmin(admin.Ban("Bo"))
    assert anna.ask(AskTable(anna.match, "play-on")) is None
    world.play([anna])
    assert anna.finished


def test_an_adjourned_match_outlasts_a_ban(world):
    agree_to(world, "adjourn")
    for act in (admin.Ban, admin.Unban):
        assert isinstance(world.nopadmin(act("Bo")), admin.Done)
    (bo := world.arrive("Bo")).ask(Join("T"))
    assert bo.view.seat == 1


def test_a_table_that_was_theirs_alone_closes(world):
    world.seat("Bo", seats=3)
    world.nopadmin(admin.Ban("Bo"))
    assert world.table() is None


def test_a_ban_is_of_the_key_and_outlasts_a_restart(world):
    bo, anna = world.arrive("Bo"), world.arrive("Anna")
    world.nopadmin(admin.Ban("Bo"))
    world.restart()
    assert comes_back(bo) == "banned" and anna.session.online
    assert world.arrive("Bobby", key=bo.key, address="10.0.0.9").failure.code == "banned"
    assert world.nopadmin(admin.AskWho()).banned == ("Bo",)
    world.nopadmin(admin.Unban("BO"))
    world.restart()
    assert comes_back(bo) is None


def test_a_banned_address_keeps_out_all_but_admins(world):
    bo, twin, admin_there = (world.arrive(n, address="10.0.0.6") for n in ("Bo", "Twin", "Ada"))
    world.nopadmin(admin.Grant("Ada"))
    bo.drop()
    assert "also shuts out Twin" in world.nopadmin(admin.Ban("Bo", address=True)).message
    assert not twin.session.online
    world.restart()
    assert world.arrive("New", address="10.0.0.6").failure.code == "banned"
    assert admin_there.session.online and world.arrive("Anna").session.online
    assert admin_there.ask(admin.Unban("Bo")) is None and comes_back(twin) is None


def test_the_address_can_be_added_to_a_ban(world):
    world.arrive("Bo")
    world.nopadmin(admin.Ban("Bo"))
    world.nopadmin(admin.Ban("Bo", address=True))
    assert world.arrive("New").failure.code == "banned"


def test_the_servers_own_address_is_never_banned(world):
    bo = world.arrive("Bo", address="127.0.0.1")
    assert "without the address" in world.nopadmin(admin.Ban("Bo", address=True)).message
    assert bo.session.online


def test_someone_banned_under_one_name_twice_is_let_in_by_that_name(world):
    for key in ("first", "second"):
        world.arrive("Bo", key=key)
        world.nopadmin(admin.Ban("Bo"))
    world.restart()
    world.nopadmin(admin.Unban("Bo"))
    assert not world.nopadmin(admin.AskWho()).banned


def test_a_muted_player_reaches_nobody_in_any_way_and_still_plays(world):
    (anna, bo), cy = world.seat("Anna", "Bo"), world.arrive("Cy")
    world.nopadmin(admin.Mute("Bo"))
    assert told(bo) == ["An admin has muted you. You can still play."]
    world.restart()
    ways = Say("hi"), Say("/msg Cy hi"), SayTo("Cy", "hi"), Invite("Cy")
    assert {bo.ask(way).code for way in ways} == {"muted"}
    assert bo.move() is None and not anna.heard(Chat) and len(cy.received) == 2
    world.nopadmin(admin.Unmute("Bo"))
    assert bo.ask(Say("sorry")) is None and anna.heard(Chat)[0].text == "sorry"


@pytest.mark.parametrize("act", [admin.Mute, admin.Ban])
def test_their_lines_are_not_repeated_to_latecomers(world, act):
    for name in ("Anna", "Bo"):
        world.arrive(name).ask(Say(f"I am {name}"))
    world.nopadmin(act("Bo"))
    (late := world.arrive("Cy")).ask(Browse())
    assert [line.text for line in late.heard(RecentChat)[0].lines] == ["I am Anna"]


def test_an_announcement_reaches_everyone_once_and_latecomers_for_a_while(world):
    (anna, _), idler = world.seat("Anna", "Bo", private="on"), world.arrive("Idler")
    world.nopadmin(admin.Announce("Pizza {name}\x1b[2J"))
    (late := world.arrive("Late")).ask(Browse())
    for window in (anna, idler, late):
        comes_back(window)
        assert told(window) == ["Announcement: Pizza {name}[2J"]
    world.wait(15 * 60)
    (later := world.arrive("Later")).ask(Browse())
    assert not told(later)


def test_a_planned_stop_is_announced_until_it_comes(world):
    stops, anna = [], world.arrive("Anna")
    world.server.announcements.on_stop.append(lambda: stops.append(world.clock.now))
    world.nopadmin(admin.PlanStop(6))
    world.wait(150)
    (late := world.arrive("Late")).ask(Browse())
    world.wait(215)
    minutes = [[line.values["minutes"] for line in one.heard(ServerLine)] for one in (anna, late)]
    assert minutes == [["6", "5", "1"], ["4", "1"]] and stops == [pytest.approx(360, abs=1)]


def test_or_is_called_off(world):
    stops, anna = [], world.arrive("Anna")
    world.server.announcements.on_stop.append(lambda: stops.append(True))
    world.nopadmin(admin.PlanStop(1))
    world.nopadmin(admin.PlanStop(None))
    world.wait(70)
    (late := world.arrive("Late")).ask(Browse())
    assert told(anna)[-1] == "The planned stop is called off." and not stops and not told(late)


def test_a_renamed_player_keeps_their_mark(world):
    bo = world.arrive("Rude Name")
    world.nopadmin(admin.Mute("Rude Name"))
    world.nopadmin(admin.RenamePlayer("rude name", "Bo"))
    world.wait(1)
    world.restart()
    assert bo.session.name == "Bo" and world.nopadmin(admin.AskWho()).muted == ("Bo",)


def test_a_private_match_is_listed_for_the_host_who_can_void_it(world):
    anna, _ = both = world.seat("Anna", "Bo", private="on", target=3)
    world.play(both)
    (match,) = world.nopadmin(admin.AskMatches()).matches
    anna.ask(AskRatings("nop"))
    assert "Anna, Bo is void" in world.nopadmin(admin.VoidMatch(match.match)).message
    anna.ask(AskRatings("nop"))
    assert [len(told.standings) for told in anna.heard(Ratings)] == [2, 0]
    assert not world.nopadmin(admin.AskMatches(before=match.match)).matches


def test_each_act_is_logged_with_who_did_it(world, caplog):
    caplog.set_level(logging.INFO, "nopserver")
    anna, _ = world.arrive("Anna"), world.arrive("Bo")
    world.nopadmin(admin.Grant("Anna"))
    acts = [admin.Mute("Bo"), admin.Unmute("Bo"), admin.Announce("Hi"), admin.Kick("Bo")]
    acts += [admin.Ban("Bo"), admin.Unban("Bo"), admin.RenamePlayer("Bo", "Bob")]
    assert not any(map(anna.ask, acts))
    world.restart()
    logged = world.nopadmin(admin.AskActs(50)).acts
    assert [act.who for act in logged] == ["nopadmin", *["admin Anna"] * len(acts)]
    assert all(f"By {act.who}: {act.what}" in caplog.messages for act in logged)


def test_what_cannot_be_done_gets_one_sentence_and_changes_nothing(world):
    anna, _ = world.arrive("Anna"), world.arrive("Gone").drop()
    named = admin.Kick, admin.Ban, admin.Unban, admin.Mute, admin.Unmute, admin.Grant, admin.Revoke
    wrong = [kind(name) for kind in named for name in ("Nobody", "", "x" * 3000)]
    wrong += [admin.Kick("Gone"), admin.Unban("Anna"), admin.Unmute("Anna"), admin.Revoke("Anna")]
    wrong += [admin.RenamePlayer("Nobody", "New"), admin.RenamePlayer("Gone", "Anna")]
    wrong += [admin.RenamePlayer("Anna", ""), admin.Announce(" "), admin.Announce("x" * 301)]
    wrong += [admin.VoidMatch(7), admin.VoidMatch(2**64 - 1), admin.VoidMatch(-1)]
    wrong += [admin.PlanStop(None), admin.PlanStop(-1), admin.PlanStop(10**6)]
    before = list(world.journal.db.iterdump())
    for request in wrong:
        refusal = world.nopadmin(request)
        assert isinstance(refusal, Refused) and refusal.code != "bug" and len(refusal.message) < 100
    assert list(world.journal.db.iterdump()) == before and len(anna.received) == 1


def test_with_a_full_disk_the_host_still_sees_who_is_here_but_no_ban_is_claimed(world):
    anna, bo = world.seat("Anna", "Bo")
    world.fill_disk()
    anna.move()
    assert world.nopadmin(admin.AskWho()).online == 2
    assert world.nopadmin(admin.Ban("Bo")).code == "paused" and bo.session.online
