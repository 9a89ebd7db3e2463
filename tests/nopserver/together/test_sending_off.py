"""Bans, kicks and mutes beside pauses, adjourned matches, tournaments and names."""

import pytest

from nopcore.protocol.admin import Ban, Kick, Mute, Unban
from nopcore.protocol.players import Rename
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Join, Leave, Remove
from nopcore.protocol.table import ADJOURN, PAUSE, PLAY_ON
from nopcore.protocol.tournaments import SetEntrant
from nopserver.tournaments import tournament
from tests.nopserver.table.polling import agree, ask, spectator, take_over
from tests.nopserver.tournaments.evening import Evening


def adjourned(world):
    anna, bo = world.seat("Anna", "Bo")
    agree(ADJOURN, anna, bo)
    bo.drop()
    return anna, bo


@pytest.mark.parametrize("restart", [False, True])
def test_an_adjourned_match_can_be_played_on_without_a_banned_player(world, restart):
    anna, _ = adjourned(world)
    world.wait(100)
    world.nopadmin(Ban("Bo"))
    if restart:
        world.restart()
    assert ask(anna, PLAY_ON) is None
    world.wait(61 * restart)
    assert anna.table.pause is None
    world.play([anna])
    assert anna.finished


def test_it_waits_again_for_one_whose_ban_was_lifted(world):
    anna, _ = adjourned(world)
    world.nopadmin(Ban("Bo"))
    world.nopadmin(Unban("Bo"))
    assert "Wait for Bo" in ask(anna, PLAY_ON).message


def test_a_seat_kept_for_someone_does_not_make_them_online(world):
    adjourned(world)
    assert world.nopadmin(Kick("Bo")).message == "Bo is not online."


@pytest.mark.parametrize("gone", [False, True])
def test_a_banned_players_seat_in_a_paused_match_can_be_taken_at_once(world, gone):
    anna, bo = world.seat("Anna", "Bo")
    agree(PAUSE, anna, bo)
    if gone:
        bo.ask(Leave())
    world.nopadmin(Ban("Bo"))
    assert take_over(world, "Cy", 1, anna).table.pause


@pytest.mark.parametrize("kind", ["knockout", "league"])
def test_no_tournament_waits_for_a_banned_entrant(world, kind):
    cup = Evening(world, ["Anna", "Bo"], kind)
    cup["Bo"].comes = False
    cup.start().do(Ban("Bo"))
    assert cup.report.listing.winner == "Anna"


def test_a_banned_entrants_match_in_play_is_finished_by_a_stand_in(world):
    cup = Evening(world, ["Anna", "Bo"], "knockout", options={"pace": "0"}).start()
    cup.do(Ban("Bo"))
    world.play([cup["Anna"].window])
    ((final,),) = cup.report.rounds
    assert final.match and final.places == (1, 2)


def test_a_banned_player_is_not_entered(world):
    cup = Evening(world, ["Anna", "Bo", "Cy"])
    cup.do(Ban("Bo"))
    assert "banned" in world.nopadmin(SetEntrant("Cup", "Bo", True)).message
    assert cup.start().round(1) == [("Anna", "Cy")]


def test_a_muted_player_cannot_speak_through_new_names(world):
    bo = world.arrive("Bo")
    world.nopadmin(Mute("Bo"))
    assert "muted" in bo.ask(Rename("Anna cheats")).message


def test_a_spectator_who_takes_a_new_name_can_still_be_sent_away(world):
    anna, _ = world.seat("Anna", "Bo")
    cy = spectator(world, "Cy")
    cy.ask(Rename("Di"))
    world.wait(1)
    assert anna.ask(Remove(*anna.table.spectators)) is None
    assert "removed" in cy.heard(Unseated)[-1].reason.message
    world.restart()
    assert "removed" in cy.ask(Join("T", watch=True)).message


def test_banned_entrants_leave_their_places_to_others_before_the_start(world, monkeypatch):
    monkeypatch.setattr(tournament, "MOST_ENTRANTS", 2)
    cup = Evening(world, ["Anna", "Bo"])
    assert "is full" in cup.enter("Cy").message
    cup.do(Ban("Bo"))
    assert cup.enter("Di") is None
    cup.do(Unban("Bo"))
    assert "is full" in world.nopadmin(SetEntrant("Cup", "Bo", True)).message
