from collections import Counter

import pytest

from nopclient.connection.events import Changed
from nopserver.delivery.committer import Committer
from nopserver.table.live_match import LiveMatch
from nopserver.table.notes import NoteKeeper
from nopserver.tournaments.director import TournamentDirector
from tests.faults import simulate
from tests.simulations.base import FAULTS


@pytest.mark.parametrize("first", [0, 54])
def test_no_fault_loses_doubles_or_bends_a_move_a_pause_or_a_result(first):
    simulations = [simulate(seed) for seed in range(first, first + 54)]
    assert sum((one.faults for one in simulations), Counter()).keys() == FAULTS.keys()
    covered = sum((one.covered for one in simulations), Counter())
    assert covered.keys() >= {"restart during a pause", "handover", "tournament"}


def test_an_ending_that_was_missed_is_told_even_with_a_doubt_about_called_off_deals(
    world, monkeypatch
):
    monkeypatch.setattr("nopclient.connection.fair_deal.MOST_CALLED_OFF", -1)
    anna, bo = world.seat("Anna", "Bo", game="vaticano", clock=1)
    anna.drop()
    world.play([bo])
    anna.connect()
    world.settle()
    assert anna.finished.doubt.code == "called-off"
    assert tuple(event for one in anna.heard(Changed) for event in one.events) == bo.view.events


def hasty_flush(committer, honest_flush=Committer.flush):
    if committer.trouble is None:
        committer._outbox.deliver()
        if len(committer._journal._moves) > 5 or committer._journal._writes:
            honest_flush(committer)


def save_later(director, tournament, honest_save=TournamentDirector._save):
    director._later(3, lambda: honest_save(director, tournament))
    director._tell(tournament)


@pytest.mark.parametrize(
    ("owner", "name", "bug", "seeds"),
    [
        (Committer, "flush", hasty_flush, range(1, 60)),
        (NoteKeeper, "save", lambda notes, live: None, range(1, 60)),
        (LiveMatch, "review_timers", lambda live: live.turn_timers.review(), range(1, 60)),
        (TournamentDirector, "_save", save_later, range(0, 120, 12)),
    ],
    ids=["tells before it commits", "forgets a pause", "bots ignore a pause", "results saved late"],
)
def test_the_simulation_catches_a_faulty_server(monkeypatch, owner, name, bug, seeds):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(AssertionError) as caught:
        for seed in seeds:
            simulate(seed)
    assert "never ended" not in str(caught.value)
