"""Tournaments as a visit shows them: the lobby, the panels, the calls, and the big screen."""

from nopclient.games.interface import Prompt
from nopclient.model.big_screen import BigScreenVisit
from nopclient.model.panel import Grid, Heading
from nopclient.model.review.replay import ReplayModel
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.tournaments.addon import TournamentsAddon
from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import Done, Grant


def organise(room, request):
    assert isinstance(room.world.nopadmin(request), Done)
    wait(room)


def wait(room, seconds=0.5):
    room.settle(seconds)
    room.settle(0.5)


def lines(visitor):
    rows = [" ".join(row.cells).strip() for grid in visitor.shown(Grid) for row in grid.rows]
    return [part.text for part in visitor.shown(Prompt | Heading)] + rows


def answer(visitor, which=0):
    visitor.do(visitor.state.more.choose, visitor.state.more.offers()[0].buttons()[which].id)


def open_page(visitor):
    visitor.do(visitor.do(visitor.screen.tournaments)[0].open.run)


def entered(room, kind, *names):
    visitors = [room.enter(name) for name in names]
    organise(room, asks.CreateTournament("Cup", "vaticano", kind))
    for visitor in visitors:
        open_page(visitor)
        visitor.choose("enter")
    return visitors


def resign(room, *visitors):
    for visitor in visitors:
        visitor.do(visitor.state.session.resign)
    wait(room)


def back_from_result(visitor):
    visitor.do(visitor.visit.match.result.show)
    visitor.do(visitor.screen.actions()["again"].run)


def test_with_no_tournament_the_lobby_and_the_menu_show_none(room):
    anna = room.enter("Anna")
    assert anna.screen.tournaments() == []
    assert "tournaments" not in anna.menu()


def test_entrants_are_seated_from_the_lobby_and_called_from_a_result(room):
    anna, bo, cy, di = entered(room, "knockout", "Anna", "Bo", "Cy", "Di")
    eve = room.enter("Eve", "it")
    open_page(eve)
    organise(room, asks.StartTournament("Cup"))
    assert anna.visit.playing and anna.state.panels.top is None and anna.offers() == []
    resign(room, di)
    assert {"Semifinali", "Anna (1) – Di (0)", "Bo – Cy Guarda"} <= set(lines(eve))
    resign(room, cy)
    assert anna.offers() == ["Cup: your table is ready, with Bo."] and cy.offers() == []
    answer(anna)
    assert "5 minutes" in anna.do(anna.screen.invitation)[0]
    back_from_result(bo)
    back_from_result(cy)
    wait(room)
    assert "You have no more matches to play." in lines(cy)
    cy.choose("table 2 0")
    resign(room, anna)
    assert cy.visit.match.result is not None and "Vinto da Bo" in lines(eve)[0]
    assert not any(visitor.told for visitor in (anna, bo, cy, di, eve))


def test_whoever_gets_up_from_a_table_is_not_put_back_but_can_return(room):
    anna, bo = entered(room, "swiss", "Anna", "Bo")
    bo.window.drop()
    organise(room, asks.StartTournament("Cup"))
    anna.do(anna.screen.actions()["leave"].run)
    wait(room)
    assert isinstance(anna.screen, LobbyModel)
    answer(anna)
    room.world.restart()
    wait(room)
    assert anna.state.table.name == "Cup 1.1"


def test_a_call_reaches_a_player_in_another_match_whose_seat_is_kept(room):
    anna, bo = entered(room, "swiss", "Anna", "Bo")
    anna.do(anna.screen.play_bots, "nop")
    organise(room, asks.StartTournament("Cup"))
    assert anna.state.table.name == "Anna"
    answer(anna)
    assert anna.visit.match.view.game.name == "vaticano" and bo.visit.playing
    assert room.world.table("Anna").live is not None


def test_a_call_is_answered_from_the_replay_of_the_last_match(room):
    anna, bo, cy, di = entered(room, "knockout", "Anna", "Bo", "Cy", "Di")
    organise(room, asks.StartTournament("Cup"))
    resign(room, di)
    anna.do(anna.visit.match.result.show)
    anna.do(anna.state.panels.open, ReplayModel(anna.screen.timeline))
    resign(room, cy)
    assert anna.state.panels.overlay is not None
    for visitor in anna, bo:
        answer(visitor)
    wait(room)
    assert anna.visit.playing and anna.state.panels.overlay is None


def test_players_at_a_table_hear_of_a_new_tournament_once_their_match_is_over(room):
    anna = room.enter("Anna")
    anna.do(anna.screen.play_bots, "vaticano")
    organise(room, asks.CreateTournament("Cup", "vaticano", "swiss"))
    assert anna.visit.playing and anna.offers() == []
    resign(room, anna)
    assert anna.offers() == ["The tournament Cup is open to enter."]
    answer(anna)
    anna.choose("enter")
    assert anna.offers() == [] and "1 Anna" in lines(anna)


def test_a_second_tournaments_page_takes_the_place_of_the_first(room):
    (anna,) = entered(room, "swiss", "Anna")
    organise(room, asks.CreateTournament("Plate", "nop", "swiss"))
    anna.do(anna.state.addon(TournamentsAddon).open, "Plate")
    assert lines(anna)[0].startswith("NOP · Swiss")
    anna.do(anna.state.panels.close)
    assert anna.state.panels.top is None


def test_a_league_offers_a_match_to_those_who_are_here_together(room):
    anna, bo, cy = entered(room, "league", "Anna", "Bo", "Cy")
    cy.window.drop()
    organise(room, asks.StartTournament("Cup"))
    assert bo.offers() == ["Cup: you could play Anna now."]
    answer(bo, 1)
    assert bo.offers() == []
    anna.choose("ready")
    room.world.restart()
    wait(room)
    assert bo.offers() == ["Cup: ready to play you: Anna."]
    assert anna.offers() == ["Cup: Waiting for Bo."]
    answer(bo)
    wait(room)
    resign(room, bo)
    back_from_result(anna)
    assert {"1 Anna 1 1 0", "Anna – Cy to play"} <= set(lines(anna)) and anna.offers() == []


def test_an_admin_creates_starts_and_corrects_one_from_the_menu(room):
    anna, bo, cy, host = (room.enter(name) for name in ("Anna", "Bo", "Cy", "Host"))
    organise(room, Grant("Host"))
    host.do(host.state.more.choose, "tournaments")
    host.choose("new")
    host.do(host.control("format").set, "round-robin")
    host.do(host.control("target").set, 4)
    host.choose("name", typed="Cup")
    wait(room)
    host.choose("tournament Cup", "organise")
    for name in "Anna", "Bo", "Cy":
        host.choose("entered True", typed=name)
    host.do(host.state.panels.close)
    host.choose("start", "yes")
    wait(room)
    for visitor in anna, bo, cy:
        answer(visitor)
    assert anna.state.table.options["target"] == 4 and not anna.visit.match.view.hints
    host.choose("organise", "correct", "table Anna", "player Cy", "player Anna", "yes")
    wait(room)
    host.do(host.state.panels.close)
    assert "Cy (12) – Anna (6) – Bo (0) corrected" in lines(host)
    assert anna.told == ["An organiser has called that match off."]
    assert anna.do(anna.screen.tables) == []


def test_the_big_screen_leaves_its_table_for_a_tournament_and_keeps_the_final_standings(room):
    room.world.seat("Xe", "Yo", table="Friendly")
    screen = room.enter("Screen")
    screen.state.addons.clear()
    screen.visit = visit = BigScreenVisit(screen.state, None)
    anna, _ = entered(room, "knockout", "Anna", "Bo")
    assert screen.state.table.name == "Friendly" and visit.tournament is None
    organise(room, asks.StartTournament("Cup"))
    assert [title for title, _ in visit.bracket()] == ["Final"]
    screen.do(visit.next_table)
    wait(room)
    assert screen.state.table.name == "Cup 1.1"
    resign(room, anna)
    assert visit.tournament.listing.winner == "Bo"
