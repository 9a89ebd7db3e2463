"""Pauses, handovers and a host's tools, as every front end gets them from the model."""

from nopclient.model.big_screen import BigScreenVisit
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.screens.lobby import LobbyModel
from nopcore.protocol.requests import Browse, Join, Leave, Setup, Start


def seat(room, *names, bots=0, auto=True):
    visitors = [room.enter(name) for name in names]
    for one in visitors:
        one.send(Join("T", setup=Setup("nop", len(names) + bots, bots, {}, auto)))
    return visitors


def watch(room, name):
    visitor = room.enter(name)
    visitor.send(Join("T", watch=True))
    return visitor


def offer(visitor):
    return next(iter(visitor.offers()), "")


def test_a_pause_is_asked_refused_agreed_and_ended(room):
    anna, bo = seat(room, "Anna", "Bo")
    anna.choose("Ask for a pause")
    assert (offer(anna), offer(bo)) == ("Pause: waiting for Bo.", "Anna asks for a pause.")
    bo.choose("Refuse")
    assert (offer(anna), anna.do(anna.screen.prompt).text) == ("", "Bo said no.")
    bo.choose("Ask for a pause")
    anna.choose("Agree")
    assert (offer(anna), anna.do(anna.screen.status).text) == ("Paused, as Bo asked.", "PAUSED")
    anna.choose("Play on")
    bo.choose("Ready")
    assert (offer(anna), anna.do(anna.screen.status).text) == ("", "YOUR TURN")


def test_no_question_is_offered_while_the_players_decide_another(room):
    anna, bo = seat(room, "Anna", "Bo")
    questions = {"pause", "adjourn"}
    anna.choose("Ask for a pause")
    assert not questions & {*anna.menu(), *bo.menu()}
    bo.choose("Refuse")
    assert questions <= {*bo.menu()}


def test_a_spectators_question_does_not_hold_up_a_pause(room):
    anna, bo = seat(room, "Anna", "Bo", bots=1)
    watch(room, "Cy").choose("Take over a seat", "Bot 1")
    assert "Cy" in offer(bo)
    anna.choose("Ask for a pause")
    assert offer(bo) == "Anna asks for a pause."


def test_an_adjourned_match_is_listed_and_calls_its_players_back(room):
    anna, bo = seat(room, "Anna", "Bo")
    anna.choose("Finish another day")
    bo.choose("Agree")
    assert offer(bo).startswith("Adjourned: it is kept until 2027-04-1")
    anna.choose("Leave")
    assert offer(anna) == ""
    bo.choose("Leave")
    anna.choose("Adjourned matches", "T")
    assert offer(bo) == "Anna is back at your adjourned match, T."
    bo.choose("Go there", "Play on")
    anna.choose("Agree")
    assert bo.screen.view.legal


def test_whoever_is_called_back_from_another_table_leaves_its_chat_behind(room):
    anna, bo = seat(room, "Anna", "Bo")
    anna.choose("Finish another day")
    bo.choose("Agree", "Leave")
    anna.choose("Leave")
    room.world.seat("Xe", "Yo", table="Other")
    bo.send(Join("Other", watch=True))
    bo.do(bo.state.chat.say, "Good move")
    anna.choose("Adjourned matches", "T")
    bo.choose("Go there")
    assert bo.screen.view.table == "T" and bo.state.chat.lines() == []


def test_a_spectator_is_offered_a_bots_seat_and_gets_a_screen_of_its_own(room):
    (anna,) = seat(room, "Anna", bots=1)
    cy = watch(room, "Cy")
    watching = cy.screen
    assert offer(cy) == "You could play in a bot's place."
    cy.choose("Take over a seat", "Bot 1")
    assert offer(anna) == "Cy asks for the seat of Bot 1. The match would be unrated."
    anna.choose("Agree")
    assert isinstance(cy.screen, LiveMatchModel) and cy.screen is not watching
    notes = [line.text for line in anna.do(anna.screen.log.latest, 9) if line.kind == "note"]
    assert notes == ["Cy is watching.", "Cy takes over from Bot 1."]
    anna.do(anna.screen.resign)
    result = cy.visit.match.result
    assert "before you came" in cy.do(result.fairness).text
    assert [one.name for one in cy.do(result.placings)] == ["Cy", "Anna"]


def test_the_host_changes_the_options_and_everyone_is_told(room):
    anna, bo = seat(room, "Anna", "Bo", auto=False)
    assert "Change the options" not in [button.label for button in bo.do(bo.state.more.menu)]
    anna.choose("Change the options")
    fields = {one.id: one for one in anna.do(lambda: list(anna.state.panels.top.controls()))}
    assert not {"private", "bots"} & fields.keys()
    fields["clock"].set(30.0)
    anna.choose("Use these options")
    assert (anna.state.panels.top, bo.state.table.auto) == (None, False)
    assert bo.state.chat.lines()[-1].text == "The table has changed. Clock: 30 s."
    anna.choose("Change the options")
    anna.do(anna.control("game").set, "vaticano")
    anna.choose("Use these options")
    assert bo.state.chat.lines()[-1].text == "The table has changed. Game: Vaticano."


def test_the_host_can_remove_whoever_holds_up_the_deal(room):
    anna, bo = seat(room, "Anna", "Bo", auto=False)
    bo.window.session.receive = lambda data: None
    anna.send(Start())
    room.settle(4)
    assert anna.do(anna.screen.status)[::2] == ("The shuffle is waiting for Bo.", "remove")
    removal = anna.do(anna.screen.removal, "Bo")
    assert removal.offered
    anna.do(removal.run)
    assert [one.name for one in anna.state.table.seats] == ["Anna"]


def test_the_big_screen_shows_a_tally_that_it_missed_and_stays_away_once_sent(room):
    anna, bo = seat(room, "Anna", "Bo")
    bo.do(bo.screen.resign)
    screen = room.enter("Screen")
    screen.state.addons.clear()
    screen.visit = BigScreenVisit(screen.state, None)
    screen.send(Browse())
    assert screen.visit.tally() == [("Anna", 1), ("Bo", 0)]
    anna.choose("Spectators", "Screen", "Send away")
    bo.send(Leave())
    room.settle(1)
    assert isinstance(screen.screen, LobbyModel)
    assert screen.told == ["The host has removed you from that table."]
