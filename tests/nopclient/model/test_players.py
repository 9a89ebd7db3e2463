"""Devices, names, leaderboards and profiles, as the model offers them."""

import pytest
from msgspec.structs import replace

from nopclient.games.interface import Prompt
from nopclient.model.panel import Copyable, Grid, Trend
from nopclient.model.review.replay import ReplayModel
from nopclient.model.your_record.own_matches import OwnMatches
from nopcore.errors import NopError
from tests.nopclient.studies import fill_record
from tests.nopserver.players.matches import beat, sit


def said(visitor):
    return " ".join(part.text for part in visitor.shown(Prompt))


def get_code(visitor):
    visitor.do(visitor.state.more.choose, "devices")
    visitor.choose("link")
    return visitor.shown(Copyable)[0].text


def reconnect(room, visitor):
    assert visitor.state.banner == "Linking this device…"
    visitor.window.connect()
    room.settle()


@pytest.fixture
def namesake(room):
    """Someone at a new device, under the name of a player who has gone."""
    first = room.world.arrive("Ada", key="first")
    beat(first, room.world.arrive("Bo"))
    first.drop()
    return room.enter("Ada")


def test_one_who_comes_under_a_known_name_is_asked_and_links(room, namesake):
    (offer,) = namesake.state.more.offers()
    assert offer.text == "Ada has played here before. Is that you?"
    namesake.do(namesake.state.more.choose, "known name yes")
    with pytest.raises(NopError, match="Type the code first"):
        namesake.control("code").submit(" - ")
    namesake.choose("code", typed="AAA")
    assert namesake.told[-1].startswith("That code is wrong")
    owner = room.enter("Ada", key="first")
    namesake.choose("code", typed=get_code(owner))
    reconnect(room, namesake)
    room.settle(1)
    assert namesake.state.me == owner.state.me == "Ada"
    assert said(namesake) == "This device now plays as Ada."
    assert (namesake.state.more.offers(), namesake.state.banner) == ([], "")


def test_one_who_is_someone_else_hears_what_that_means_and_may_take_another_name(room, namesake):
    namesake.do(namesake.state.more.choose, "known name no")
    assert "Ada stays theirs" in said(namesake) and not namesake.state.more.offers()
    namesake.choose("name", typed="Adele")
    room.settle(1)
    assert (namesake.state.me, namesake.told) == ("Adele", ["You are now called Adele."])


def test_answering_about_the_name_leaves_a_match_against_bots_open(namesake):
    namesake.choose("daily", "nop")
    daily = namesake.state.panels.overlay
    namesake.choose("known name no", "keep")
    assert namesake.state.panels.front is daily is not None


def test_a_player_with_a_history_is_asked_before_becoming_another_and_can_be_unlinked(room):
    ada, bo = room.enter("Ada"), room.enter("Bo")
    beat(ada.window, bo.window)
    room.settle()
    code = get_code(ada)
    bo.do(bo.state.more.choose, "devices")
    bo.choose("code", typed=code)
    assert ("joins Bo into Ada" in said(bo), bo.state.me, bo.told) == (True, "Bo", [])
    bo.choose("yes")
    reconnect(room, bo)
    assert (bo.state.me, said(ada)) == ("Ada", "The other device is linked.")
    ada.do(ada.state.panels.close)
    ada.choose("key of Bo")
    ada.choose("yes")
    assert [row.cells[1] for row in ada.shown(Grid)[0].rows] == ["this one"]


def test_a_leaderboard_row_opens_a_profile_and_its_match_a_replay(room):
    ada, bo = room.world.arrive("Ada"), room.world.arrive("Bo")
    number, cy = beat(ada, bo), room.enter("Cy")
    cy.do(cy.screen.open_leaderboard, "vaticano")
    assert said(cy).startswith("Nobody is rated yet.")
    cy.do(cy.control("game").step, 1)
    assert cy.shown(Grid)[0].rows[1].cells == ("2", "Bo", "945?", "1", "0")
    assert "provisional" in said(cy)
    cy.choose("place 2")
    assert cy.shown(Trend)[0].values == (1000, 945)
    assert cy.shown(Grid)[0].rows[0].cells == ("Ada", "0", "0", "1")
    cy.choose(f"match {number}")
    replay = cy.state.panels.front
    assert isinstance(replay, ReplayModel) and replay.timeline.last == 10
    cy.do(replay.close)
    assert said(cy) == "Rating 945, provisional. Won 0 of 1."


def test_a_record_goes_only_to_the_page_that_is_waiting_for_it(room):
    number = beat(room.world.arrive("Ada"), room.world.arrive("Bo"))
    cy = room.enter("Cy")
    cy.do(cy.screen.history.fetch, number + 1, cy.screen.replay)
    assert cy.told and not cy.screen.history.asking
    cy.do(cy.screen.open_leaderboard, "nop")
    cy.choose("place 1", f"match {number}")
    assert len(cy.state.panels.overlays) == 1


def test_a_refused_leaderboard_says_so(room, monkeypatch):
    def refuse(*args):
        raise NopError("Not now.")

    monkeypatch.setattr("nopserver.store.archive.Archive.standings", refuse)
    ada = room.enter("Ada")
    ada.do(ada.screen.open_leaderboard, "nop")
    assert said(ada) == "The server gave no list. Try again."


def test_what_an_older_server_cannot_do_is_not_offered(room):
    ada = room.enter("Ada")
    beat(room.world.arrive("Bo"), room.world.arrive("Cy"))
    ada.state.session.welcome = replace(ada.state.welcome, features=())
    ada.do(ada.screen.open_leaderboard, "nop")
    assert [row.open for row in ada.shown(Grid)[0].rows] == [None, None]
    assert "devices" not in ada.menu()


def test_a_result_says_why_it_is_not_rated_in_the_players_language(room):
    ada, bo = room.enter("Ada"), room.enter("Bo", "it")
    sit([ada.window, bo.window])
    bo.do(bo.state.session.resign)
    assert [one.do(one.visit.match.result.rating_notes)[0].text for one in (ada, bo)] == [
        "Not rated: it was resigned before real play.",
        "Non vale per il rating: è stata abbandonata appena iniziata.",
    ]


def test_a_renamed_player_keeps_their_record_and_their_daily_deals_on_this_machine(home):
    fill_record(home)
    bos_key, before = home.secret_key("Bo"), OwnMatches(home, "Anna").results()
    assert home.share_key("Anna", "Annie") and home.share_key("Annie", "Nan")
    assert not home.share_key("Anna", "bo") and home.secret_key("Bo") == bos_key
    renamed = OwnMatches(home, "Nan")
    assert (renamed.results(), renamed.names()) == (before, ["Nan"]) and before
    assert vars(home.daily("Nan")) == vars(home.daily("Anna")) != vars(home.daily("Bo"))
