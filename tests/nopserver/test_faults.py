from collections import Counter

import pytest

from nopserver.delivery.committer import Committer
from tests.faults import FAULTS, FaultSimulation


def simulate(tmp_path, seed):
    (tmp_path / str(seed)).mkdir()
    return FaultSimulation(tmp_path / str(seed), seed).run()


@pytest.mark.parametrize("first", range(0, 240, 40))
def test_no_fault_loses_doubles_or_bends_a_move(tmp_path, first):
    faults = sum((simulate(tmp_path, seed) for seed in range(first, first + 40)), Counter())
    assert faults.keys() == FAULTS.keys()


def test_an_ending_that_was_missed_is_told_even_with_a_doubt_about_called_off_deals(tmp_path):
    assert simulate(tmp_path, 1_001_776).total()


def test_the_simulation_catches_a_server_that_announces_before_it_commits(tmp_path, monkeypatch):
    def hasty_flush(committer):
        if committer.trouble is None:
            committer._outbox.deliver()
            if len(committer._journal._moves) > 5 or committer._journal._writes:
                honest_flush(committer)

    honest_flush = Committer.flush
    monkeypatch.setattr(Committer, "flush", hasty_flush)
    with pytest.raises(AssertionError):
        for seed in range(20):
            simulate(tmp_path, seed)
