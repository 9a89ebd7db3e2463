"""Vaticano's odds, against what really happens."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.moves import Attack
from tests.nopcore.bots.play import sight_of, usual
from tests.nopcore.games.samples import matches, random_steps
from tests.nopcore.games.vaticano.builder import GUARDS, VaticanoPosition


def forecasts(played, known=lambda events: events):
    """For each attack: its odds, whether the target's card was face down, and whether it fell."""
    for game, steps in played:
        for state, seat, move, _, events, history in steps:
            if isinstance(move, Attack):
                odds = chance_to_fall(game.rules, sight_of(game, state, seat, known(history)), move)
                hidden = state.board.teams[1 - seat][move.target].shown is None
                yield odds, hidden, events[0].stopped_by is None


@pytest.mark.parametrize(
    "known",
    [lambda events: events, lambda events: events[-9:], lambda events: ()],
    ids=["all events", "the latest", "none"],
)
def test_the_odds_are_0_or_1_only_when_the_outcome_is_certain(known):
    certain = Counter()
    for odds, hidden, fell in forecasts(matches("vaticano"), known):
        assert 0 <= odds <= 1
        if odds in (0, 1):
            assert fell == odds
            certain[fell] += 1
        else:
            assert hidden
    assert min(certain[True], certain[False]) > 50


def test_against_an_enemy_who_chooses_by_lot_the_odds_come_true():
    game, rng = usual("vaticano"), Random(8)
    played = [(game, random_steps(game, rng)) for _ in range(150)]
    open_ones = [(odds, fell) for odds, _, fell in forecasts(played) if 0 < odds < 1]
    for low, high in ((0, 0.7), (0.7, 0.8), (0.8, 1)):
        band = [(float(odds), fell) for odds, fell in open_ones if low <= odds < high]
        surprise = sum(fell - odds for odds, fell in band)
        assert abs(surprise) < 3 * sum(odds * (1 - odds) for odds, _ in band) ** 0.5


def test_a_card_that_is_face_up_is_not_behind_another_character():
    duel = VaticanoPosition(
        {"Martin": "Sword/Sword", "Urs": "Sword/Helmet"},
        {"Moth": "Club/Net", "Raven": "Rope/Vest", "Fog": "Club/Cloak"},
    )
    martin_shoots_moth = Attack(0, 0, with_card=False)

    def odds():
        sight = sight_of(duel.game, duel.state, GUARDS)
        return chance_to_fall(duel.game.rules, sight, martin_shoots_moth)

    assert odds() == Fraction(12, 16)
    duel.attack("Urs", "Fog").attack("Raven", "Urs")
    assert odds() == Fraction(11, 14)
