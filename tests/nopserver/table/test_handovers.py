import pytest
from msgspec.structs import replace

from nopcore.protocol.replies import History
from nopcore.protocol.requests import AskHistory, Join, Leave, Rematch, Resign
from nopcore.protocol.table import ADJOURN, PAUSE, TAKE_SEAT, Vote
from nopcore.record import Handover, Unfair, verify
from tests.nopserver.table.polling import agree, ask, spectator, take_over, vote


def abandon(world, window):
    window.ask(Leave())
    world.wait(61)


@pytest.mark.parametrize("game", ["nop", "vaticano"])
def test_a_latecomer_plays_a_bots_seat_to_a_fair_end_across_a_restart(world, game):
    (anna,) = world.seat("Anna", game=game, bots=1, private="on")
    world.play([anna], 3)
    seq = anna.view.seq
    cy = take_over(world, "Cy", 1, anna)
    assert [seat.name for seat in anna.view.seats] == ["Anna", "Cy"]
    world.restart()
    assert cy.view.seat == 1
    world.play([anna, cy])
    for window in (anna, cy):
        assert (window.finished.doubt, window.finished.ratings) == (None, ())
        assert window.finished.record.transcript.handovers == (Handover(1, seq, "Cy"),)
    cy.ask(AskHistory())
    assert cy.heard(History)[-1].matches[0].players == ("Anna", "Cy")
    anna.ask(Rematch()), cy.ask(Rematch())
    assert [party.name for party in world.table().live.terms.seats] == ["Anna", "Cy"]


def test_an_abandoned_seat_changes_hands_unrated_and_its_first_player_only_watches(world):
    anna, bo = world.seat("Anna", "Bo", target=5)
    world.play([anna, bo], 20)
    cy = spectator(world, "Cy")
    assert "is playing" in ask(cy, TAKE_SEAT, 0).message
    anna.drop()
    assert "only just gone" in ask(cy, TAKE_SEAT, 0).message
    world.wait(61)
    agree(TAKE_SEAT, cy, bo, seat=0)
    assert bo.table.host == 1
    anna.connect()
    world.settle()
    assert (anna.view.seat, anna.view.private) == (None, None)
    world.play([cy, bo])
    assert [window.finished.doubt for window in (anna, bo, cy)] == [None] * 3
    assert bo.finished.ratings == ()
    anna.ask(AskHistory())
    assert anna.heard(History)[-1].matches[0].players == ("Cy", "Bo")


def test_whoever_has_seen_one_seat_is_never_shown_another(world):
    anna, bo, _ = world.seat("Anna", "Bo", "Di", bots=2)
    second_window = spectator(world, "Anna")
    assert ask(second_window, TAKE_SEAT, 1).code == "seat"
    bo.ask(Resign(bo.match))
    assert "another seat's cards" in ask(bo, TAKE_SEAT, 1).message
    cy = take_over(world, "Cy", 1, anna, _)
    cy.ask(Resign(cy.match))
    assert (cy.view.seat, anna.view.seats[1].name, anna.view.seats[1].bot) == (None, "Bot 1", True)
    world.restart()
    for seat in (2, 3):
        assert "another seat's cards" in ask(cy, TAKE_SEAT, seat).message
    agree(TAKE_SEAT, bo, anna, _, seat=3)
    assert not anna.view.seats[3].resigned
    world.play([anna, bo, _])
    assert [window.finished.doubt for window in (anna, bo, cy)] == [None] * 3


def test_a_new_key_under_the_same_name_is_not_shown_another_seat(world):
    _, bo, _ = world.seat("Anna", "Bo", "Di", bots=1)
    bo.ask(Resign(bo.match))
    bo.drop()
    again = world.arrive("Bo", key="another")
    again.ask(Join("T", watch=True))
    assert "another seat's cards" in ask(again, TAKE_SEAT, 1).message


def test_nothing_private_is_sent_until_every_player_has_agreed(world):
    anna, bo = world.seat("Anna", "Bo", bots=1)
    cy = spectator(world, "Cy")
    bo.drop()
    ask(cy, TAKE_SEAT, 1)
    vote(anna), vote(cy)
    assert (cy.table.poll.awaited, cy.view.private) == ((2,), None)
    bo.connect()
    world.settle()
    vote(bo, False)
    assert (cy.table.poll, cy.view.private) == (None, None)


def test_the_request_lapses_when_the_seats_player_returns_or_the_asker_goes(world):
    anna, bo = world.seat("Anna", "Bo")
    cy, di = spectator(world, "Cy"), spectator(world, "Di")
    abandon(world, bo)
    ask(di, TAKE_SEAT, 1)
    di.ask(Leave())
    assert anna.table.poll is None
    ask(cy, TAKE_SEAT, 1)
    late = Vote(anna.table.poll.id, True)
    bo.ask(Join("T"))
    anna.ask(late)
    assert (bo.view.seat, cy.view.seat) == (1, None)


def test_a_seat_that_was_given_just_as_the_connection_went_is_found_on_return(world):
    (anna,) = world.seat("Anna", bots=1)
    cy = spectator(world, "Cy")
    ask(cy, TAKE_SEAT, 1)
    cy.drop(noticed=False)
    vote(anna)
    cy.connect()
    world.settle()
    assert cy.view.seat == 1


def test_no_seat_is_taken_from_a_pause_an_adjournment_an_empty_table_or_a_tournament(world):
    anna, bo = world.seat("Anna", "Bo", bots=1)
    cy = spectator(world, "Cy")
    assert ask(cy, TAKE_SEAT, 3).code == ask(cy, TAKE_SEAT).code == "seat"
    ask(cy, TAKE_SEAT, 1)
    agree(PAUSE, anna, bo)
    abandon(world, bo)
    assert "kept while" in ask(cy, TAKE_SEAT, 2).message
    anna.ask(Leave())
    assert "No player" in ask(cy, TAKE_SEAT, 1).message
    anna.ask(Join("T")), bo.ask(Join("T"))
    agree(ADJOURN, anna, bo)
    assert "adjourned" in ask(cy, TAKE_SEAT, 1).message
    world.table().settings.tournament = "Cup"
    assert "tournament" in ask(cy, TAKE_SEAT, 1).message


@pytest.mark.parametrize("handover", [Handover(2, 0, "Cy"), Handover(1, 999, "Cy"), Handover(0, 0)])
def test_a_record_with_an_impossible_handover_is_refused(world, handover):
    (anna,) = world.seat("Anna", bots=1)
    anna.ask(Resign(anna.match))
    record = anna.finished.record
    with pytest.raises(Unfair):
        verify(replace(record, transcript=replace(record.transcript, handovers=(handover,))))
