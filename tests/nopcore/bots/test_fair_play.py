"""A bot goes by its seat's sight and its own seed, and by nothing else."""

import pickle
from random import Random

import pytest
from msgspec.structs import replace

from nopcore.bots import choose
from nopcore.games import GAMES
from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.moves import Attack
from nopcore.match import Match
from nopcore.options import LEVELS
from tests.nopcore.bots.play import decisions, sight_of, usual
from tests.nopcore.games.samples import zones

pytestmark = pytest.mark.usefixtures("short_search")


def twin_matches(name, each):
    """Pairs of matches that differ only in what one seat cannot see."""
    rng = Random(5)
    for game, state, seat, events in decisions(name, each):
        shuffled = replace(zones(name).twin(game, state, seat, rng)[0], seed=rng.randbytes(32))
        pair = Match(game, bytes(32)), Match(game, bytes(32))
        for match, its_state in zip(pair, (state, shuffled), strict=True):
            match.state, match.events = its_state, list(events)
        yield game, seat, pair


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_no_choice_changes_when_the_unseen_cards_are_shuffled(name, level):
    for game, seat, pair in twin_matches(name, 2):
        one, other = (choose(level, game, match.sight(seat), Random(1)) for match in pair)
        assert one == other
        assert one in pair[0].legal(seat)


def test_no_odds_change_when_the_unseen_cards_are_shuffled():
    compared = 0
    for game, seat, pair in twin_matches("vaticano", 4):
        for move in pair[0].legal(seat)[:4]:
            if isinstance(move, Attack):
                one, other = (chance_to_fall(game.rules, m.sight(seat), move) for m in pair)
                assert one == other
                compared += 1
    assert compared > 50


@pytest.mark.parametrize("name", GAMES)
def test_the_shuffle_of_those_tests_would_catch_a_bot_that_peeks(name):
    changed = [
        one.private(seat - 1) != other.private(seat - 1)
        for _, seat, (one, other) in twin_matches(name, 2)
    ]
    assert sum(changed) > len(changed) / 2


@pytest.mark.parametrize("name", GAMES)
def test_hard_chooses_the_same_from_pickled_arguments_as_in_a_pool(name):
    for game, state, seat, events in decisions(name, 1):
        arguments = ("hard", game, sight_of(game, state, seat, events), Random(7))
        before = pickle.dumps(arguments)
        assert choose(*arguments) == choose(*pickle.loads(before))
        assert arguments[2] == pickle.loads(before)[2], "the search changed the sight"


def test_the_search_has_a_seed_of_its_own():
    match = Match(game := usual("vaticano"), bytes(32))
    assert len({choose("hard", game, match.sight(0), Random(seed)) for seed in range(5)}) > 1
