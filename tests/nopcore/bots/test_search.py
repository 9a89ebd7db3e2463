"""The search by itself, on a game of one move whose worth is known."""

from collections import Counter
from random import Random
from types import SimpleNamespace

from nopcore.bots.search import search
from nopcore.games.planner import Planner


class Wager(Planner):
    """A move is its mean worth. A deal adds the same luck to every move, and `noise` does not."""

    def __init__(self, worths, noise=0.0, whim=0.0):
        self.worths, self.noise, self.whim, self.work = worths, noise, whim, 2000
        self.tried = Counter()

    def decide(self, seed=0):
        game = SimpleNamespace(planner=lambda sight, rng: self, apply=self.apply)
        return search(game, SimpleNamespace(seat=0), Random(seed))

    def apply(self, luck, seat, move):
        self.tried[move] += 1
        return move + luck + Random(f"{luck} {move}").gauss(0, self.noise), []

    def candidates(self, rng):
        return list(self.worths)

    def deal(self, rng):
        return rng.gauss(0, 10)

    def follow(self, state, seat, rng):
        raise AssertionError("the game is over after one move")

    def worth(self, state):
        return state


def test_a_forced_move_costs_nothing():
    wager = Wager([0.5])
    assert wager.decide() == 0.5
    assert not wager.tried


def test_luck_that_all_moves_share_does_not_hide_a_small_difference():
    wager = Wager([0.50, 0.51, 0.49])
    assert {wager.decide(seed) for seed in range(5)} == {0.51}


def test_a_plain_choice_takes_little_of_the_work():
    wager = Wager([0.1, 0.9], noise=0.1)
    assert wager.decide() == 0.9
    assert wager.tried.total() < wager.work / 10


def test_a_close_choice_takes_all_the_work_and_no_more():
    wager = Wager([number / 1000 for number in range(8)], noise=1)
    wager.decide(seed=1)
    assert wager.work / 2 < wager.tried.total() <= wager.work + len(wager.worths)
    assert max(wager.tried.values()) > 3 * min(wager.tried.values())


def test_a_whim_varies_the_choice_among_near_equals_only():
    wager = Wager([0.500, 0.502, 0.48], whim=0.01)
    assert {wager.decide(seed) for seed in range(20)} == {0.500, 0.502}
