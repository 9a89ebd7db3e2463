"""A server that rigs the deal, in each way that it could, is caught by the client."""

import pytest
from msgspec.structs import replace

from nopcore import record
from nopcore.protocol.replies import Proposed
from nopcore.protocol.requests import Join
from nopserver.tables import running
from nopserver.tables.deal import Deal
from nopserver.tables.table import Table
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


def test_an_honest_deal_is_found_fair_even_by_a_client_started_anew(world):
    _, bo = world.seat("Anna", "Bo", target=3)
    again = world.arrive("Anna")
    again.ask(Join("T"))
    world.play([again, bo])
    assert again.finished.doubt is None
    assert (again.notebook.records, again.notebook.terms) == ([again.finished.record], {})


def test_dealing_from_a_seed_of_its_own(world, monkeypatch):
    monkeypatch.setattr(running, "seed_of", lambda *_: bytes(32))
    assert "not the one that you saw" in doubt(world)


def test_choosing_its_secret_after_seeing_the_shares(world, monkeypatch):
    rig_opening(monkeypatch, lambda opening: replace(opening, secret=CHOSEN))
    assert "secret does not fit" in doubt(world)


def test_choosing_its_secret_late_and_rewriting_the_terms_to_fit(world, monkeypatch):
    def change(opening):
        terms = replace(opening.terms, pledge=record.pledge_of(CHOSEN))
        return replace(opening, secret=CHOSEN, terms=terms)

    rig_opening(monkeypatch, change)
    assert "not one that you took part in" in doubt(world)


def test_swapping_a_players_share(world, monkeypatch):
    rig_opening(monkeypatch, lambda o: replace(o, shares=(CHOSEN, *o.shares[1:])))
    assert "Anna's share" in doubt(world)


def test_offering_other_terms_than_the_table_shows(world, monkeypatch):
    def propose(deal):
        deal._table.layout.options = deal._table.layout.options | {"target": 30}
        honest(deal)

    honest = Deal._propose
    monkeypatch.setattr(Deal, "_propose", propose)
    anna, _ = world.seat("Anna", "Bo")
    assert anna.failure.code == "unfair"


def test_a_share_is_revealed_for_one_set_of_terms_only(world):
    anna, _ = world.seat("Anna", "Bo")
    terms = world.hub.lobby.tables["t"].running.terms
    world.hub.post.send(anna.connection, Proposed(replace(terms, pledge=CHOSEN)))
    world.hub.flush()
    anna.pull()
    assert not anna.up
