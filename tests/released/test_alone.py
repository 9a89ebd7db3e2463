"""What a release kept for someone who played with no server, and what its lab made."""

import json
import shutil

import msgspec
import pytest
from click.testing import CliRunner

from nopclient.model.daily.tries import DailyTries
from nopclient.model.your_record.puzzle import puzzles_in
from nopclient.storage import reviews
from nopcore.decks.read import load_deck
from nopcore.games.weights import shipped_weights, weights_for
from nopcore.record import verify
from noplab.cli import main
from tests.released.kept import in_each_release, lines_of, same_shape, still_says

pytestmark = in_each_release("alone", "alone")


@pytest.fixture
def profile(alone, home):
    shutil.copytree(alone / "client", home.path)
    return home


def noplab(*words):
    done = CliRunner().invoke(main, [*map(str, words), "--json"])
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def test_its_results_lead_to_their_records(profile):
    reviewed, daily = profile.results.catch_up(["Anna"])
    assert reviewed.loss > 0 and (reviewed.game, reviewed.level) == ("nop", "normal")
    assert (daily.game, daily.won) == ("vaticano", False)
    for result in reviewed, daily:
        assert verify(profile.results.record_of(result)).game.name == result.game


def test_its_review_opens_if_it_is_still_true_and_its_solved_puzzle_stays_solved(profile):
    (path,) = profile.path.glob("reviews/*")
    (solved,) = profile.solved_puzzles.read()
    puzzles = [puzzle.id for kept in profile.reviews.newest_first() for puzzle in puzzles_in(kept)]
    assert (solved in puzzles) == (json.loads(path.read_bytes())["format"] == reviews.FORMAT)


def test_its_daily_tries_are_of_the_same_cards_and_the_one_that_was_left_goes_on(profile):
    tries = DailyTries(profile, "Anna")
    ended, left = (tries.attempt(*tries.dates(game), game) for game in ("vaticano", "nop"))
    saved = profile.results.record_of(profile.results.read()[-1])
    assert msgspec.json.encode(tries.record_of(ended)) == msgspec.json.encode(saved)

    assert left.match.moves and not left.stored.ended
    seat = left.match.to_act[0]
    left.match.play(seat, left.match.legal(seat)[0])
    tries.store(tries.advanced(left))
    assert tries.begin(left.deal.date, "nop").match.moves == left.match.moves


def test_its_solo_match_goes_on_to_the_end(alone, profile, program):
    anna = program("solo", "--name=Anna", "--option=pace=0", "--game=vaticano")
    assert anna.finish()["winners"]
    (left_at,) = lines_of(alone / "solo-left-at.json")
    assert still_says(anna.views[0], left_at | {"events": []})


def test_its_fitted_weights_are_found_for_their_deck_and_give_chances(alone, monkeypatch):
    monkeypatch.setenv("NOP_WEIGHTS", str(alone / "weights"))
    deck = alone / "mine.csv"
    assert weights_for(load_deck(deck), 2) != shipped_weights("vaticano").tables[2]
    assert noplab("calibrate", "vaticano", "--deck", deck, "--matches=1", "--jobs=1")["tenths"]


def test_the_labs_review_of_its_record_has_the_same_keys(alone, short_search):
    (record,) = alone.glob("client/records/*-nop-*")
    now, (then,) = noplab("review", record, "--seat=0"), lines_of(alone / "review.json")
    assert same_shape(now, then) and len(now["chances"]) == len(then["chances"])
    assert still_says(*([one["played"] for one in said["decisions"]] for said in (now, then)))
