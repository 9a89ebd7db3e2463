"""The search by itself, on a game of one move whose worth is known."""

from collections import Counter
from random import Random
from types import SimpleNamespace

from nopcore.bots.search import search
from nopcore.games.planner import Planner


class NoisyPlanner(Planner):
    """A move is its mean worth. A deal adds the same luck to every move, and `noise` does not."""

    def __init__(self, worths, noise=0.0, jitter=0.0):
        self.worths, self.noise, self.jitter, self.work = worths, noise, jitter, 2000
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
    planner = NoisyPlanner([0.5])
    assert planner.decide() == 0.5
    assert not planner.tried


def test_luck_that_all_moves_share_does_not_hide_a_small_difference():
    planner = NoisyPlanner([0.50, 0.51, 0.49])
    assert {planner.decide(seed) for seed in range(5)} == {0.51}


def test_a_plain_choice_takes_little_of_the_work():
    planner = NoisyPlanner([0.1, 0.9], noise=0.1)
    assert planner.decide() == 0.9
    assert planner.tried.total() < planner.work / 10


def test_a_close_choice_takes_all_the_work_and_no_more():
    planner = NoisyPlanner([number / 1000 for number in range(8)], noise=1)
    planner.decide(seed=1)
    assert planner.work / 2 < planner.tried.total() <= planner.work + len(planner.worths)
    assert max(planner.tried.values()) > 3 * min(planner.tried.values())


def test_a_whim_varies_the_choice_among_near_equals_only():
    planner = NoisyPlanner([0.500, 0.502, 0.48], jitter=0.01)
    assert {planner.decide(seed) for seed in range(20)} == {0.500, 0.502}
