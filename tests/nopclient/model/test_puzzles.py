"""Practise my mistakes, through the model and real reviews."""

import json

import pytest
from msgspec.structs import replace

from nopclient.model.review.try_again import TryAgainModel
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.model.your_record.page import YourRecordPanel
from nopclient.model.your_record.puzzle import MOST_PER_MATCH
from nopclient.storage import puzzles
from nopclient.storage.profile import Profile
from nopcore.bots.search import finish
from nopcore.review.judge import judging
from tests.nopclient.model.practice_tables import press, short_loss, stack_with, text_of
from tests.nopcore.review.whole import review_of

pytestmark = pytest.mark.usefixtures("short_search")


@pytest.fixture
def profile(tmp_path):
    profile = Profile(tmp_path / "home")
    profile.settings.change(name="Anna")
    profile.save_record(short_loss())
    return profile


@pytest.fixture
def reviewed(profile):
    profile.reviews.keep(short_loss(), 0, review_of(short_loss(), [0]))
    return profile


def listing(profile):
    panels = stack_with(YourRecordPanel(OwnMatches(profile)), profile)
    press(panels, "puzzles")
    return panels


def rows(panels):
    return [one.id for one in panels.top.controls() if one.id[-1].isdecimal()]


def answer(panels, move):
    panels.overlay.play(move)
    panels.reviewer.run()
    return panels.top.title()


def test_a_wrong_answer_says_why_and_a_right_one_is_remembered(reviewed):
    first, *others = rows(panels := listing(reviewed))
    assert 0 < len(others) < MOST_PER_MATCH
    puzzle = press(panels, first)
    mistake, before = puzzle.mistake, puzzle.view
    assert "Find a better move" in puzzle.prompt().text and not puzzle.offers_hint
    assert answer(panels, mistake.played) == "Not that one"
    assert "It costs" in text_of(panels.top) and "Better" not in text_of(panels.top)
    assert press(panels, "again").view == before
    other = next(move for move in before.legal if move not in (mistake.played, mistake.best))
    puzzle.play(other)
    assert "Judging" in puzzle.prompt().text and not puzzle.view.legal
    puzzle.close()
    assert not panels.reviewer.searches
    press(panels, first)
    assert answer(panels, mistake.best) == "Solved"
    assert "the best move" in text_of(panels.top) and "In the match: You" in text_of(panels.top)
    assert press(panels, "next").mistake != mistake
    assert rows(later := listing(reviewed)) == others and "Solved: 1 of" in text_of(later.top)


def test_any_other_answer_gets_the_verdict_of_a_review(reviewed):
    view = press(panels := listing(reviewed), rows(panels)[0]).view
    for move in view.legal:
        grade = finish(judging(view.game, view.sight, move)).grade
        assert (answer(panels, move) == "Solved") == (grade in ("good", "slip"))
        panels.close()


def test_an_answer_that_was_shown_solves_nothing_and_the_position_can_be_played_out(reviewed):
    listed = rows(panels := listing(reviewed))
    mistake = press(panels, listed[0]).mistake
    answer(panels, mistake.played)
    assert "Better: " in text_of(press(panels, "show"))
    panels.close()
    answer(panels, mistake.best)
    assert rows(listing(reviewed)) == listed
    practice = press(panels, "play")
    assert isinstance(practice, TryAgainModel) and practice.view.seq == mistake.seq


def test_a_rivals_mistakes_and_guesses_are_no_puzzles(profile):
    record, review = short_loss(), review_of(short_loss(), [1])
    profile.reviews.keep(record, 0, review_of(record, [0]))
    profile.results.add(record, 1)
    profile.settings.change(name="Zoë")
    for guess in (False, True):
        faults = tuple(replace(d, loss=0.2, guess=guess) for d in review.decisions)
        profile.reviews.keep(record, 1, replace(review, decisions=faults))
        assert len(rows(listing(profile))) == (0 if guess else MOST_PER_MATCH)
    assert "no mistake to practise" in text_of(listing(profile).top)


def test_with_no_puzzle_left_it_reviews_past_matches_and_names_one_that_is_damaged(profile):
    later = replace(short_loss("another").transcript, ended=1_800_000_000, winners=(0,))
    profile.save_record(replace(short_loss(), transcript=later))
    panels = listing(profile)
    assert "Reviewing match 1 of 2" in text_of(panels.top)
    panels.reviewer.run()
    assert rows(panels) and "does not follow from the moves" in text_of(panels.top)


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 1, "sol', "is damaged"), ('{"format": 2}', "newer NOP")]
)
def test_a_list_of_solved_that_cannot_be_read_says_why_and_is_left_alone(reviewed, text, cause):
    (path := reviewed.path / "puzzles.json").write_text(text)
    assert cause in text_of((panels := listing(reviewed)).top)
    assert answer(panels, press(panels, rows(panels)[0]).mistake.best) == "Solved"
    assert cause in text_of(panels.top) and path.read_text() == text


def test_only_the_latest_solved_are_kept(profile, monkeypatch):
    monkeypatch.setattr(puzzles, "MOST_SOLVED", 2)
    for name in "abca":
        profile.solved_puzzles.add(name)
    stored = json.loads((profile.path / "puzzles.json").read_text())
    assert stored == {"format": 1, "solved": ["c", "a"]}
