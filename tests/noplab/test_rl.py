import json
from collections import defaultdict
from random import Random

import pytest
from pettingzoo.test import api_test, seed_test

from nopcore.decks.choose import game_for
from nopcore.errors import NopError
from nopcore.match import Match
from noplab import rl

TABLES = [
    {"game": "nop", "players": 2},
    {"game": "nop", "players": 6, "options": {"second-project": True, "target": 5}},
    {"game": "vaticano"},
]
each_table = pytest.mark.parametrize("table", TABLES, ids=json.dumps)


@each_table
# PettingZoo knows only its own games to have an action mask in the observation.
@pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy", "ignore:Observation space for each"
)
def test_it_passes_the_tests_of_pettingzoo(table):
    api_test(rl.env(**table, render_mode="ansi"), num_cycles=200)
    seed_test(lambda: rl.env(**table), num_cycles=50)


def positions(table, matches):
    game, rng = (
        game_for(table["game"], table.get("players", 2), table.get("options"), None),
        Random(1),
    )
    for _ in range(matches):
        match = Match(game, rng.randbytes(32))
        while seats := match.to_act:
            yield match, seats[0]
            match.play(seats[0], rng.choice(match.legal(seats[0])))


@each_table
def test_an_observation_does_not_change_with_the_cards_that_its_seat_cannot_see(table):
    for match, seat in positions(table, 1):
        game, sight = match.game, match.sight(seat)
        other = Match.at(game, game.sampler(sight)(Random(0)), match.events, match.answered)
        assert game.encoding().observe(other.sight(seat)) == game.encoding().observe(sight)


@each_table
def test_every_legal_move_has_an_action_and_only_equal_moves_share_one(table):
    for match, seat in positions(table, 2):
        game, sight, by_action = match.game, match.sight(seat), defaultdict(list)
        encoding = game.encoding()
        for move in match.legal(seat):
            by_action[encoding.action(sight, move)].append(move)
        assert all(action in range(encoding.actions) for action in by_action)
        for moves in (moves for moves in by_action.values() if len(moves) > 1):
            states = [game.apply(match.state, seat, move)[0] for move in moves]
            sights = [Match.at(game, state, (), ()).sight(seat) for state in states]
            assert len({str(encoding.observe(after)) for after in sights}) == 1


def test_with_a_deck_of_ones_own_the_winner_gets_what_the_others_lose(noplab, tmp_path):
    noplab("deck export nop --output mine.csv")
    env, rewards = rl.env("nop", 3, {"target": 3}, tmp_path / "mine.csv"), []
    env.reset(seed=2)
    for _agent in env.agent_iter():
        observed, reward, over, _, _ = env.last()
        if over:
            rewards.append(reward)
            env.step(None)
            continue
        moves = env.unwrapped.legal_moves()
        assert sorted(moves) == list(observed["action_mask"].nonzero()[0])
        assert observed["observation"][env.unwrapped.layout["hand"]].sum() >= 3
        env.step(max(moves))
    assert sorted(rewards) == [-0.5, -0.5, 1]


def test_mistakes_are_named_and_change_nothing():
    with pytest.raises(NopError, match="is for 2 players, not 3"):
        rl.env("vaticano", players=3)
    env = rl.env()
    env.reset(seed=0)
    before = env.unwrapped.legal_moves()
    with pytest.raises(NopError, match="Action 0 is not in the action mask"):
        env.step(0)
    assert env.unwrapped.legal_moves() == before


def test_a_match_that_goes_on_and_on_is_truncated(monkeypatch):
    monkeypatch.setattr(rl, "MOST_MOVES", 1)
    env = rl.env()
    env.reset(seed=0)
    env.step(min(env.unwrapped.legal_moves()))
    assert env.last()[1:4] == (0, False, True)
