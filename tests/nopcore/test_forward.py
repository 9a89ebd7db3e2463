"""The public forward model, and the manual's bot that searches with it."""

import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from nopcore.forward import NopError, Simulation
from noplab.cli import main

DOCS = Path(__file__).parents[2] / "docs"
each_table = pytest.mark.parametrize(("game", "players"), [("nop", 2), ("nop", 5), ("vaticano", 2)])


def positions(game, players, seed=1):
    match, rng = Simulation.start(game, players, seed=seed), Random(seed)
    while match.to_act:
        seat = rng.choice(match.to_act)
        yield match, seat
        match.play(rng.choice(match.legal(seat)), seat)


@each_table
def test_a_sampled_match_shows_its_seat_the_same_turn_and_can_be_played_on(game, players):
    rng, differed = Random(0), 0
    for match, seat in positions(game, players):
        turn = json.loads(json.dumps(match.turn(seat)))
        (world,) = Simulation.sample(turn, 1, rng)
        again = world.turn(seat)
        assert all(again[key] == turn[key] for key in ("view", "legal", "history", "deck"))
        rival = (seat + 1) % players
        differed += world.turn(rival)["view"]["hand"] != match.turn(rival)["view"]["hand"]
        for _ in range(5):
            if world.to_act:
                world.play(world.advice(rng))
    assert differed > 10


@each_table
def test_a_clone_draws_the_same_cards_and_leaves_its_original_alone(game, players):
    for match, seat in positions(game, players, seed=2):
        before, one, other = match.turn(seat), match.clone(), match.clone()
        for clone in (one, other):
            clone.play(before["legal"][-1], seat)
        assert one.turn(seat) == other.turn(seat) != before == match.turn(seat)
    result = match.result()
    assert (
        match.legal() == []
        and [s for s in range(players) if match.chances()[s]] == result["winners"]
    )


def test_a_turn_has_the_events_since_the_last_move_of_its_seat():
    told = []
    for match, seat in positions("nop", 3):
        if seat == 1:
            told += match.turn(1)["events"]
            assert told == match.turn(1)["history"]


@pytest.mark.parametrize(
    ("game", "move"),
    [
        *(("nop", move) for move in (None, 3, {}, {"type": "pass"}, {"type": "choose-project"})),
        ("nop", {"type": "choose-project", "card": "x"}),
        ("vaticano", {"type": "arm", "cards": 5}),
        ("vaticano", {"type": "arm", "cards": [None, "a"]}),
    ],
)
def test_a_wrong_move_is_refused_and_changes_nothing(game, move):
    match = Simulation.start(game, seed=0)
    before = match.turn()
    with pytest.raises(NopError):
        match.play(move)
    assert match.turn() == before and match.result() is None


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Simulation.start("chess"), "no game 'chess'"),
        (lambda: Simulation.start("nop", 7), "2 to 6 players, not 7"),
        (lambda: Simulation.start("nop", options={"target": 99}), "from 3 to 30"),
        (lambda: Simulation.start("nop", deck="absent.csv"), "absent.csv"),
        (lambda: Simulation.start("nop").turn(2), "no seat 2"),
        (lambda: Simulation.sample({"view": {}}), "Give a turn as a Python bot gets it"),
    ],
)
def test_a_mistake_is_named(call, words):
    with pytest.raises(NopError, match=words):
        call()


@pytest.mark.parametrize(("game", "matches"), [("nop", 30), ("vaticano", 12)])
def test_the_search_bot_of_the_manual_is_short_and_beats_normal(game, matches, monkeypatch):
    """These seeded matches guard the example. docs/bot-levels.md measures it."""
    assert len((DOCS / "search_bot.py").read_text().splitlines()) < 60
    monkeypatch.syspath_prepend(DOCS)
    line = f"simulate {game} --bots search_bot:choose,normal --matches {matches} --jobs 1 --json"
    summary = json.loads(CliRunner().invoke(main, line, catch_exceptions=False).stdout)
    assert summary["wins_by_bot"]["search_bot:choose"] > 0.5
