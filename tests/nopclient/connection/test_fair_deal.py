"""A server that rigs the deal, in each way that it could, is caught by the client."""

import pytest
from msgspec.structs import replace

from nopclient.connection.events import Finished
from nopcore import record
from nopcore.protocol.replies import Proposed, Result, Unseated
from nopcore.protocol.requests import Join, Leave, Resync
from nopserver.table import live_match
from nopserver.table.deal import Deal
from nopserver.table.table import Table
from tests.world import World

CHOSEN = "ab" * 32


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    yield world
    world.journal.close()


def doubt(world):
    players = world.seat("Anna", "Bo", target=3)
    world.play(players)
    return str(players[0].finished.doubt)


def rig_opening(monkeypatch, change):
    begin = Table.begin
    monkeypatch.setattr(Table, "begin", lambda table, opening: begin(table, change(opening)))


def with_chosen_secret(opening):
    terms = replace(opening.terms, pledge=record.pledge_of(CHOSEN))
    return replace(opening, secret=CHOSEN, terms=terms)


def test_an_honest_deal_is_found_fair_even_by_a_client_started_anew(world):
    _, bo = world.seat("Anna", "Bo", target=3)
    again = world.arrive("Anna")
    again.ask(Join("T"))
    world.play([again, bo])
    assert again.finished.doubt is None
    assert (again.notebook.records, again.notebook.terms) == ([again.finished.record], {})


def test_dealing_from_a_seed_of_its_own(world, monkeypatch):
    monkeypatch.setattr(live_match, "seed_of", lambda *_: bytes(32))
    assert "not the one that you saw" in doubt(world)


def test_choosing_its_secret_after_seeing_the_shares(world, monkeypatch):
    rig_opening(monkeypatch, lambda opening: replace(opening, secret=CHOSEN))
    assert "secret does not fit" in doubt(world)


def test_choosing_its_secret_late_and_rewriting_the_terms_to_fit(world, monkeypatch):
    rig_opening(monkeypatch, with_chosen_secret)
    assert "not one that you took part in" in doubt(world)


def test_doing_so_and_making_the_player_a_spectator_at_the_last_moment(world, monkeypatch):
    def end(table, finished):
        world.server.outbox.send_all(table.seating.audience, table.live.snapshot(None))
        honest(table, finished)

    honest = Table.end
    monkeypatch.setattr(Table, "end", end)
    rig_opening(monkeypatch, with_chosen_secret)
    assert "not one that you took part in" in doubt(world)


@pytest.mark.parametrize("trick", ["other terms", "unseated"])
def test_playing_a_rigged_match_and_then_swapping_in_a_fair_one(world, monkeypatch, trick):
    with monkeypatch.context() as rigged:
        rigged.setattr(live_match, "seed_of", lambda *_: bytes(32))
        anna, _ = players = world.seat("Anna", "Bo")
    world.play(players, moves=6)
    table = world.table()
    fair = table._new_match(table.live.opening)
    snapshot, opening = fair.snapshot(0), fair.opening
    other = replace(snapshot, terms=replace(fair.terms, match=2))
    ending = record.Transcript(fair.terms, opening.secret, opening.shares, (), (0,), (1,), 0)
    wipe = other if trick == "other terms" else Unseated()
    for notice in (wipe, anna.table, snapshot, Result(ending)):
        world.server.outbox.send(anna.connection, notice)
    world.dispatcher.flush()
    world.settle()
    assert "not the one that you saw" in str(anna.finished.doubt)


@pytest.mark.parametrize(("called_off", "suspect"), [(1, False), (20, True)])
def test_dealing_again_and_again_until_it_likes_the_cards(world, monkeypatch, called_off, suspect):
    def close(deal, terms):
        if terms.match > called_off:
            honest(deal, terms)
        else:
            world.table()._dealer.deal_when_allowed()

    honest = Deal._close
    monkeypatch.setattr(Deal, "_close", close)
    assert ("20 deals were called off" in doubt(world)) == suspect
    assert (world.windows[0].finished.doubt is not None) == suspect
    assert world.windows[0].notebook.terms == {}


def test_two_matches_played_by_turns_in_one_window_are_both_found_fair(world):
    anna, bo = world.seat("Anna", "Bo", target=3)
    (cy,) = world.seat("Cy", table="U", seats=2, target=3)
    for table, other in (("U", cy), ("T", bo)):
        anna.ask(Leave())
        anna.ask(Join(table))
        world.play([anna, other])
    assert [news.doubt for news in anna.heard(Finished)] == [None, None]


def test_two_windows_that_both_hear_the_result_both_find_it_fair(world):
    _, bo = world.seat("Anna", "Bo", target=3)
    windows = []
    for _ in range(2):
        windows.append(world.arrive("Anna"))
        windows[-1].ask(Join("T"))
        windows[-1].drop()
    bo.session.resign()
    world.settle()
    for window in windows:
        window.connect()
        world.settle()
    assert [window.finished.doubt for window in windows] == [None, None]


def test_a_newcomer_is_not_given_the_result_of_the_match_before(world):
    anna, bo = world.seat("Anna", "Bo", target=3)
    world.play([anna, bo])
    bo.ask(Leave())
    cy = world.arrive("Cy")
    cy.ask(Join("T"))
    cy.ask(Resync())
    assert (cy.finished, cy.failure) == (None, None)


def test_swapping_a_players_share(world, monkeypatch):
    rig_opening(monkeypatch, lambda o: replace(o, shares=(CHOSEN, *o.shares[1:])))
    assert "Anna's share" in doubt(world)


def test_offering_other_terms_than_the_table_shows(world, monkeypatch):
    def propose(deal):
        deal._settings.options = deal._settings.options | {"target": 30}
        honest(deal)

    honest = Deal._propose
    monkeypatch.setattr(Deal, "_propose", propose)
    anna, _ = world.seat("Anna", "Bo")
    assert anna.failure.code == "unfair"


def test_a_share_is_revealed_for_one_set_of_terms_only(world):
    anna, _ = world.seat("Anna", "Bo")
    terms = world.table().live.terms
    world.server.outbox.send(anna.connection, Proposed(replace(terms, pledge=CHOSEN)))
    world.dispatcher.flush()
    anna.pull()
    assert not anna.up
