"""`noplab fit` and `noplab calibrate`, and who then uses the weights."""

import json
import pickle
import sys
from pathlib import Path
from random import Random

import msgspec
import numpy as np
import pytest

from nopcore.decks.choose import deck_for, game_with
from nopcore.games import GAMES
from nopcore.games.weights import Weights, fitted_path, shipped_weights
from noplab.fit.calibration import TenthCount, summarise_tenths
from noplab.fit.self_play import Branch, Episode
from noplab.fit.training import Trainer, TrainingSet
from nopserver.guests.ssh.environment import environment_for

DECK = """type,name,icons,points,copies
project,Clip,object star,5,5
project,Short,object situation problem,8,4
production,Prop,object,,6
production,Fog,object situation,,4
production,Tape,power-up object,,3
production,Rain,problem,,3
"""


@pytest.fixture
def deck(noplab):
    Path("mine.csv").write_text(DECK, "utf-8")
    return deck_for("nop", Path("mine.csv"))


@pytest.mark.parametrize("name", GAMES)
def test_the_shipped_weights_are_for_the_built_in_deck_and_every_size_of_table(name):
    shipped = shipped_weights(name)
    assert shipped.deck == deck_for(name, None).digest
    assert list(shipped.tables) == list(GAMES[name].seat_range)
    for seats, table in shipped.tables.items():
        game = game_with(deck_for(name, None), seats, {})
        assert set(map(len, game.features(game.start(bytes(32))[0]))) == {table.chances.inputs}


def test_the_same_seed_gives_the_same_file_and_none_is_overwritten(noplab, refusal):
    for flags in ("", "-o again.json", "-o other.json --seed 1"):
        assert noplab(f"fit vaticano --matches 6 {flags}").exit_code == 0
    assert "exists" in refusal("fit vaticano --matches 6 --seed 1")
    first, again, other = (
        json.loads(Path(f"{name}.json").read_bytes())["tables"]
        for name in ("vaticano-weights", "again", "other")
    )
    assert first == again != other


def test_a_deck_gets_its_own_weights_until_a_card_is_changed(noplab, deck):
    shipped = shipped_weights("nop").tables
    assert game_with(deck, 2, {}).weights is shipped[2]
    assert "now uses them for mine" in noplab("fit nop --deck mine.csv --matches 8").stdout
    saved = msgspec.json.decode(fitted_path(deck).read_bytes(), type=Weights).tables
    assert list(saved) == [2, 3]
    for seats in saved:
        # As a server's worker gets it.
        used = pickle.loads(pickle.dumps(game_with(deck, seats, {}))).weights
        assert used.moves.units == saved[seats].moves.units != shipped[seats].moves.units
        assert used.chances.units == saved[seats].chances.units != shipped[seats].chances.units
    assert environment_for(Path("guest"), None, {})["NOP_WEIGHTS"] == str(fitted_path(deck).parent)
    Path("mine.csv").write_text(DECK.replace(",8,", ",7,"), "utf-8")
    assert game_with(deck_for("nop", Path("mine.csv")), 2, {}).weights is shipped[2]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "another version"),
        ({"deck": "0"}, "another deck"),
        ({"tables": {2: {"chances": {"units": [[1, 1]], "output": [1]}}}}, "another version"),
        ({"tables": {2: {"chances": {"units": [], "output": []}}}}, "differ in size"),
        ({"tables": None}, "Expected"),
    ],
)
def test_damaged_weights_are_named_and_do_not_stop_the_other_levels(
    noplab, refusal, deck, change, cause
):
    weights = {"format": 1, "game": "nop", "deck": deck.digest, "seed": 0, "matches": 1}
    fitted_path(deck).parent.mkdir()
    fitted_path(deck).write_text(json.dumps(weights | {"tables": {}} | change), "utf-8")
    line = "simulate nop --deck mine.csv --matches 1 --jobs 1 --json"
    said = refusal(f"{line} --bots skilled")
    assert cause in said and fitted_path(deck).name in said
    assert noplab(line).exit_code == 0


def test_what_would_stop_a_fit_is_said_before_the_work(refusal, monkeypatch):
    assert "not a folder" in refusal("fit nop -o nowhere/weights.json")
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert "pip install '.[fit]'" in refusal("fit nop")


def test_training_finds_the_chance_of_a_position_and_of_a_move_that_was_only_a_branch():
    """Position 0 leads to 1, which wins 80%. The branch leads through 2 to a result of 30%."""
    rng, at = Random(0), [bytes(place == n for place in range(3)) for n in range(3)]
    episodes = [
        Episode(at[:2], [0.0, 0.0], [Branch(0, at[2], 0.3)], (float(rng.random() < 0.8),))
        for _ in range(1500)
    ]
    trainer = Trainer(examples := TrainingSet(episodes), 8, seed=0)
    for _ in range(40):
        trainer.train(examples, trace=0.5, rate=0.01)
    chances = list(map(trainer.network().chance, at))
    assert chances == pytest.approx([0.8, 0.8, 0.3], abs=0.04)


def test_what_a_move_gave_away_on_purpose_is_not_held_against_the_position_before():
    examples = TrainingSet([Episode([b"a", b"b"], [0.0, 0.25], [], (0.0,))])
    targets = examples.targets(np.array([[0.9], [0.5]], np.float32), trace=0.5)
    assert targets.tolist() == [[0.5], [0.0]]


def test_calibration_counts_every_seat_before_every_move(noplab, simulate):
    line = "nop --players 3 --matches 4"
    tenths = json.loads(noplab(f"calibrate {line} --jobs 1 --json").stdout)["tenths"]
    moves = 4 * simulate(line)["mean_moves"]
    assert sum(tenth["forecasts"] for tenth in tenths) == 3 * moves
    for key in ("predicted", "real"):
        assert sum(tenth[key] * tenth["forecasts"] for tenth in tenths) == pytest.approx(moves)
    assert all(tenth["from"] <= tenth["predicted"] <= tenth["to"] for tenth in tenths)
    assert "The widest gap is" in noplab(f"calibrate {line} --jobs 1").stdout


@pytest.mark.parametrize("positions", [1, 30])
def test_more_positions_from_the_same_matches_do_not_narrow_an_interval(positions):
    matches = [TenthCount(5, positions, 0.55 * positions, n % 2 * positions) for n in range(100)]
    (tenth,) = summarise_tenths(matches)
    assert tenth["interval"] == pytest.approx([0.402, 0.598])
