"""Tournaments on a server: calls, no-shows, withdrawals, corrections and restarts."""

import pytest

from nopclient.connection.events import Finished
from nopcore.errors import NopError
from nopcore.protocol import requests
from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import RenamePlayer
from nopcore.protocol.replies import Chat, Refused, Unseated
from nopserver.tournaments.pairing import pair
from tests.nopserver.tournaments.evening import Evening

FOUR = "Anna", "Bo", "Cy", "Di"
EIGHT = (*FOUR, "Ed", "Flo", "Gus", "Hal")


def why_unseated(player):
    return player.window.heard(Unseated)[-1].reason.message


def test_a_knockout_calls_its_players_round_by_round_to_a_winner(world):
    cup = Evening(world, FOUR, "knockout").start()
    table = cup["Anna"].window.table
    assert (table.name, table.tournament, table.phase) == ("Cup 1.1", "Cup", "playing")
    assert (table.host, table.options["hints"], table.options["clock"]) == (None, False, 120)
    cup.lose("Anna", "Cy")
    assert cup.round(2) == [("Di", "Bo")] and cup["Anna"].entry.done and not cup["Bo"].entry.done
    cup.lose("Bo")
    assert list(cup.points) == ["Di", "Bo", "Anna", "Cy"]
    assert (cup.report.listing.stage, cup.report.listing.winner) == ("finished", "Di")
    assert not world.server.tables.by_name


def test_nop_gives_points_by_place_and_hints_if_they_are_allowed(world):
    cup = Evening(world, FOUR, "round-robin", "nop", options={"target": "3", "Hints": "on"}).start()
    windows = [cup[name].window for name in FOUR]
    assert windows[0].view.hints
    world.play(windows)
    cup.wait()
    view = windows[0].finished.view
    assert sum(cup.points.values()) == 24 and cup.points[FOUR[view.winners[0]]] == 12


def test_whoever_does_not_come_forfeits_and_after_twice_is_withdrawn(world):
    cup = Evening(world, FOUR, "round-robin")
    cup["Di"].comes = False
    cup.start().lose("Cy")
    cup.wait(55)
    assert cup.points["Anna"] == 0
    cup.wait(5)
    assert cup.points["Anna"] == 1 and "forfeit" in why_unseated(cup["Anna"])
    cup.lose("Anna")
    cup.wait(60)
    assert cup["Di"].entry.withdrawn
    cup.lose("Anna")
    last = cup.report.standings[-1]
    assert cup.report.listing.stage == "finished"
    assert (last.name, last.points, last.played, last.missed) == ("Di", 0, 0, 3)


def test_the_rest_of_a_nop_table_play_without_a_no_show_also_after_a_restart(world):
    cup = Evening(world, FOUR, "knockout", "nop")
    cup["Bo"].comes = False
    cup.start().wait(30)
    cup.restart()
    cup.wait(55)
    assert cup["Anna"].window.table.phase == "waiting"
    cup.wait(5)
    assert [seat.name for seat in cup["Anna"].window.view.seats] == ["Anna", "Cy", "Di"]
    assert cup["Bo"].window.ask(requests.Join("Cup 1.1")).code == "full"
    cup.restart()
    cup.lose("Anna")
    assert cup["Anna"].entry.table == ""
    cup.lose("Cy")
    assert cup.points == {"Di": 12, "Anna": 6, "Cy": 6, "Bo": 0}


def test_a_tournament_to_which_nobody_comes_ends_with_no_winner(world):
    cup = Evening(world, EIGHT, "swiss", "nop")
    for player in cup.players.values():
        player.window.drop()
    cup.start().wait(125)
    assert (cup.report.listing.stage, cup.report.listing.winner) == ("finished", "")


def test_a_result_is_stored_with_its_match_and_what_follows_is_worked_out_again(world):
    cup = Evening(world, FOUR, "knockout").start()
    cup.lose("Di")
    statements = []
    world.journal.db.set_trace_callback(statements.append)
    cup["Cy"].window.session.resign()
    world.settle()
    transaction = " ".join(statements[statements.index("BEGIN") : statements.index("COMMIT")])
    assert "tournament_parts" in transaction and "'finished'" in transaction
    assert len(cup.report.rounds) == 1
    cup.restart()
    assert cup.round(2) == [("Anna", "Bo")] and cup["Bo"].window.table.phase == "playing"


def test_a_result_that_was_never_stored_is_not_counted(world):
    cup = Evening(world, FOUR[:2]).start()
    world.fill_disk()
    cup.lose("Bo")
    cup.restart()
    assert cup.points == {"Anna": 0, "Bo": 0} and not cup["Bo"].window.heard(Finished)
    cup.lose("Anna")
    assert cup.points == {"Bo": 1, "Anna": 0}


def test_a_match_that_expires_is_called_again(make_world):
    cup = Evening(make_world(expiry_seconds=10), FOUR[:2]).start()
    for player in cup.players.values():
        player.window.drop()
    cup.wait(11)
    (fixture,) = cup.report.rounds[0]
    assert (fixture.table, fixture.match, fixture.places) == ("Cup 1.1", 0, ())


def test_a_latecomer_joins_a_swiss_for_half_its_rounds_and_a_withdrawal_forfeits(world):
    cup = Evening(world, FOUR[:3], rounds=3).start()
    assert cup.round(1) == [("Anna", "Bo"), ("Cy",)] and cup.points["Cy"] == 1
    assert cup.enter("Di") is None
    cup["Di"].comes = False
    cup.lose("Bo")
    assert cup.round(2) == [("Anna", "Cy"), ("Bo", "Di")]
    assert "takes no more" in cup.enter("Ed").message
    cup["Di"].window.ask(asks.LeaveTournament("cup"))
    assert cup.points["Bo"] == 1 and cup["Di"].entry.done


def test_one_whom_an_organiser_withdrew_needs_one_to_come_back(world):
    cup = Evening(world, FOUR)
    cup.do(asks.SetEntrant("Cup", "bo", False))
    assert "withdrawn you" in cup["Bo"].window.ask(asks.EnterTournament("Cup")).message
    cup.do(asks.SetEntrant("Cup", "bo", True))
    assert cup.report.listing.entrants == 4


def test_a_league_match_begins_when_both_are_ready_in_any_order_and_never_by_forfeit(world):
    cup = Evening(world, FOUR, "league").start()
    for name in "Cy", "Di":
        cup[name].window.drop()
    cup.restart()
    cup.wait(100)
    assert (cup["Anna"].entry.opponents, cup["Anna"].entry.table) == (("Bo",), "")
    cup["Anna"].calls.wait_for("Cup")
    cup.wait()
    assert cup["Bo"].entry.ready == ("Anna",)
    cup["Bo"].comes = False
    cup["Bo"].calls.wait_for("Cup")
    cup.wait()
    cup.wait(61)
    assert "another time" in why_unseated(cup["Anna"]) and not any(cup.points.values())
    cup["Bo"].comes = True
    for name in "Anna", "Bo":
        cup[name].calls.wait_for("Cup")
    cup.wait()
    assert cup["Anna"].window.table.name == "Cup 3.1"
    cup.lose("Bo")
    assert cup["Anna"].entry.opponents == ()
    cup.do(asks.EndTournament("Cup"))
    assert cup.report.listing.winner == "Anna"


def test_nobody_is_called_to_two_tables_by_two_tournaments(world):
    cup = Evening(world, FOUR[:2]).start()
    cup.do(asks.CreateTournament("Plate", "vaticano", "knockout"))
    for name in FOUR[:2]:
        cup.do(asks.SetEntrant("Plate", name, True))
    cup.do(asks.StartTournament("Plate"))
    assert list(world.server.tables.by_name) == ["cup 1.1"]
    cup.lose("Bo")
    assert list(world.server.tables.by_name) == ["plate 1.1"]


def test_in_a_pause_nobody_forfeits_and_no_round_begins(world):
    cup = Evening(world, FOUR)
    cup["Anna"].comes = False
    cup.start().do(asks.PauseTournament("Cup", True))
    cup.wait(100)
    cup["Anna"].comes = True
    cup.wait()
    cup.lose("Cy", "Di")
    assert len(cup.report.rounds) == 1 and cup.points["Anna"] == 1
    cup.do(asks.PauseTournament("Cup", False))
    assert cup.round(2) == [("Anna", "Bo"), ("Cy", "Di")]


def test_a_corrected_knockout_result_sends_the_other_player_on(world):
    cup = Evening(world, FOUR, "knockout").start()
    cup.lose("Di", "Cy")
    cup.do(asks.SetResult("Cup", 1, ("Cy",)))
    assert cup.round(2) == [("Anna", "Cy")] and "called that match off" in why_unseated(cup["Bo"])
    cup.lose("Anna")
    before = cup.report
    assert "gone on" in world.nopadmin(asks.SetResult("Cup", 1, ("Bo",))).message
    assert cup.report == before
    cup.do(asks.ReplayFixture("Cup", 2, "Cy"))
    cup.do(asks.SetResult("Cup", 1, ("Bo",)))
    cup.restart()
    cup.lose("Anna")
    assert cup.report.listing.winner == "Bo" and not world.journal.archive.running()


def test_a_round_is_paired_again_if_the_entrants_change_while_it_is_worked_out(world):
    cup, jobs = Evening(world, FOUR[:3], rounds=3), []
    world.server.tournaments._background = lambda job, done: jobs.append((job, done))
    cup.start().enter("Di")
    while jobs:
        job, done = jobs.pop()
        assert job.func is pair
        done(job())
        cup.wait()
    assert cup.round(1) == [("Anna", "Cy"), ("Bo", "Di")]


def test_a_client_from_before_tournaments_is_called_in_chat(world):
    cup, old = Evening(world, ["Anna"]), world.arrive("Old")
    old.connection.features = frozenset()
    cup.do(asks.SetEntrant("Cup", "Old", True))
    cup.start()
    assert "join 'Cup 1.1'" in old.heard(Chat)[-1].text
    for request in requests.AddBot(), requests.Start(), requests.Remove("Old"):
        assert "no host" in cup["Anna"].window.ask(request).message


def create(name="New", game="nop", kind="swiss", **how):
    return asks.CreateTournament(name, game, kind, **how)


REFUSED = {
    "no tournament called Cop": asks.StartTournament("Cop"),
    "Cup has already started": asks.StartTournament("cup"),
    "Few needs at least 3 entrants, and has 0": asks.StartTournament("Few"),
    "already a tournament called Cup": create("CUP"),
    "1 to 22 characters": create("x" * 23),
    "Choose a format": create(kind="ladder"),
    "chess": create(game="chess"),
    "as many rounds as it needs": create(kind="knockout", rounds=2),
    "1 to 130 rounds": create(rounds=0),
    "seat 3 to 5, not 6": create(seats=6),
    "waits for 1 to": create(wait=0),
    "Did you mean target": create(options={"targt": "3"}),
    "cannot be private": create(options={"private": "on"}),
    "Few has not started": asks.EndTournament("Few"),
    "end it first": asks.DeleteTournament("Cup"),
    "not paused": asks.PauseTournament("Cup", False),
    "No player here is called Zed": asks.SetEntrant("Cup", "Zed", True),
    "already in Cup": asks.SetEntrant("Cup", "Bo", True),
    "Nobody in Cup is called Zed": asks.SetResult("Cup", 1, ("Anna", "Zed")),
    "that one has Anna, Cy": asks.SetResult("Cup", 1, ("Anna", "Bo")),
    "each once": asks.SetResult("Cup", 1, ("Anna", "Anna")),
    "no match in round 2": asks.ReplayFixture("Cup", 2, "Anna"),
}


def test_a_mistake_gets_one_sentence_and_changes_nothing(world):
    cup = Evening(world, FOUR).start()
    cup.do(create("Few"))
    before = list(world.journal.db.iterdump()), cup.report
    for words, request in REFUSED.items():
        answer = world.nopadmin(request)
        assert isinstance(answer, Refused) and words in answer.message, words
        cup.wait()
    assert (list(world.journal.db.iterdump()), cup.report) == before


@pytest.mark.parametrize("ended", [False, True])
def test_a_deleted_tournament_stays_deleted(world, ended):
    cup = Evening(world, FOUR)
    if ended:
        cup.start().do(asks.EndTournament("Cup"))
    cup.do(asks.DeleteTournament("Cup"))
    cup.restart()
    assert world.nopadmin(asks.AskTournaments()).tournaments == ()
    assert not world.server.tables.by_name


def test_a_table_for_which_the_server_has_no_room_is_opened_once_it_has(make_world):
    cup = Evening(make_world(tables=1), FOUR).start()
    assert [fixture.table for fixture in cup.report.rounds[0]] == ["Cup 1.1", ""]
    cup.lose("Cy")
    assert cup["Bo"].window.table.phase == "playing"


def test_an_entry_follows_its_player_to_a_new_name_and_into_another_player(world):
    cup, players = Evening(world, FOUR), world.server.players
    cup.do(RenamePlayer("Bo", "Bob"))
    assert cup["Bo"].entry.player == "Bob"
    with pytest.raises(NopError, match="in the tournament Cup"):
        world.server.tournaments.check_merge("key of Cy", "key of Di")
    world.arrive("Eve")
    players.keep("key of Eve")
    for listener in world.server.tournaments.check_merge, world.server.tournaments.merge:
        listener("key of Cy", "key of Eve")
    assert list(cup.points) == ["Anna", "Bob", "Eve", "Di"]
