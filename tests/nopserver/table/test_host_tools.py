from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Join, Rematch, Remove, Resign, Start
from nopcore.protocol.table import ChangeTable, TallyLine
from tests.nopserver.table.polling import spectator


def test_the_host_changes_the_game_and_a_rematch_must_be_asked_for_again(world):
    anna, bo = world.seat("Anna", "Bo", private="on")
    change = ChangeTable("vaticano", 2, {"clock": "30"})
    assert anna.ask(change).code == "begun"
    bo.ask(Resign(bo.match))
    bo.ask(Rematch())
    assert bo.ask(change).code == "host"
    assert anna.ask(change) is None
    anna.ask(Rematch())
    assert (bo.table.phase, bo.table.game, bo.table.options["private"]) == (
        "waiting",
        "vaticano",
        True,
    )
    bo.ask(Rematch())
    world.play([anna, bo])
    assert (bo.finished.doubt, bo.finished.record.transcript.terms.options["clock"]) == (None, 30)


def test_a_change_that_cannot_be_made_is_refused_and_changes_nothing(world):
    anna, *_ = world.seat("Anna", "Bo", "Cy", auto=False)
    before = anna.table
    refused = {
        "option": [ChangeTable("nop", 3, {"clock": "x"}), ChangeTable("nop", 3, {"private": "on"})],
        "seats": [ChangeTable("vaticano", 2, {}), ChangeTable("nop", 99, {})],
        "game": [ChangeTable("chess", 3, {})],
    }
    for code, changes in refused.items():
        assert {anna.ask(change).code for change in changes} == {code}
    assert anna.table == before
    assert anna.ask(Start()) is None


def test_a_result_that_was_missed_is_checked_against_its_own_deck_after_a_change(world):
    anna, bo = world.seat("Anna", "Bo")
    bo.stalled = True
    anna.ask(Resign(anna.match))
    assert anna.ask(ChangeTable("vaticano", 2, {})) is None
    bo.stalled = False
    world.wait(2)
    assert (bo.finished.doubt, bo.table.game) == (None, "vaticano")


def test_players_see_who_watches_and_the_host_sends_one_away_for_good(world):
    anna, bo = world.seat("Anna", "Bo")
    cy, _ = spectator(world, "Cy"), spectator(world, "Di")
    assert bo.view.spectators == ("Cy", "Di")
    assert bo.ask(Remove("Cy"))
    assert anna.ask(Remove("Bo")).code == "begun"
    assert anna.ask(Remove("cy")) is None
    assert cy.heard(Unseated)[-1].reason.code == "removed"
    world.restart()
    assert cy.ask(Join("T", watch=True)).code == "removed"
    assert bo.view.spectators == ("Di",)


def test_the_tally_counts_an_evening_at_a_table_across_a_restart(world):
    anna, bo = world.seat("Anna", "Bo")
    for loser in (bo, anna, anna):
        loser.ask(Resign(loser.match))
        anna.ask(Rematch()), bo.ask(Rematch())
        world.restart()
    assert anna.table.tally == (TallyLine("Bo", 2, 3), TallyLine("Anna", 1, 3))
    world.restart(down_for=13 * 3600)
    bo.ask(Resign(bo.match))
    assert anna.table.tally == (TallyLine("Anna", 1, 1), TallyLine("Bo", 0, 1))


def test_the_table_is_told_who_holds_up_its_deal(world):
    anna, bo = world.seat("Anna", "Bo", auto=False)
    bo.session.receive = lambda data: None
    anna.ask(Start())
    assert anna.table.holding_up == ()
    world.wait(4)
    assert (anna.table.phase, anna.table.holding_up) == ("dealing", (1,))
    assert anna.ask(Remove("Bo")) is None
    assert (anna.table.phase, anna.table.holding_up) == ("waiting", ())
