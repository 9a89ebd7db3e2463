from collections import defaultdict

import pytest

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.games.nop.preview import near_win, preview, winning_projects
from nopclient.games.nop.scene import latest_moves
from nopcore.games.nop.moves import CauseProblem
from nopcore.protocol.replies import SeatInfo
from tests.nopclient.tui.local_match import NAMES, deal, play_until
from tests.nopclient.tui.nop.scenes import scene

WORDS = game_text("nop")


def view_of(match, seat):
    return MatchView.of(match, "t", [SeatInfo(name) for name in NAMES[: match.game.seats]], seat)


@pytest.mark.parametrize(
    ("seat", "sentence"),
    [
        (0, "You blocked Bot 1's Western with Flat Battery."),
        (1, "Ada blocked your Western with Flat Battery."),
        (None, "Ada blocked Bot 1's Western with Flat Battery."),
    ],
)
def test_an_event_is_told_from_the_readers_seat(seat, sentence):
    match = scene(["Flat Battery"], ["Unboxing"], ["Western"])
    move = CauseProblem(match.private(0).cards[0], match.public.projects[1][0].card)
    [event] = match.play(0, move)
    assert WORDS.event(view_of(match, seat), event) == sentence


def test_the_survey_reads_out_the_table_and_only_ones_own_cards():
    match = scene(["Diva"], ["Unboxing"], ["Cat Advert: Camera, Flat Battery"], scores=(1, 0))
    assert WORDS.survey(view_of(match, 0))[1:] == [
        "Bot 1 has 0 points and 3 cards.",
        "Cat Advert, for 2 points, still needs: Situation, Character."
        " It is blocked by Flat Battery.",
        "You have 1 point.",
        "Unboxing, for 1 point, still needs: Object, Star.",
        "Your reserve: Teaser (1 point; needs Situation, Star), Biopic (4 points; needs Object,"
        " Situation, Situation, Character, Character, Problem, Star, Star).",
        "Your hand: Diva (Character).",
    ]
    assert "Diva" not in " ".join(WORDS.survey(view_of(match, None)))


@pytest.mark.parametrize("seed", range(4))
def test_moves_that_differ_have_different_steps_and_everything_has_a_whole_sentence(seed):
    def check(match):
        for seat in match.to_act:
            view, paths = view_of(match, seat), defaultdict(set)
            for move in view.legal:
                paths[tuple(WORDS.steps(view, move))].add(WORDS.move(view, move))
            assert all(len(moves) == 1 for moves in paths.values()), paths
            assert not any("{" in step.answer for path in paths for step in path)
        return not match.to_act

    match = play_until(deal(4, seed, {"second-project": True}), check, level="random")
    for seat in (0, None):
        sentences = [WORDS.event(view_of(match, seat), event) for event in match.events]
        assert all(line[-1] in ".!" and "{" not in line for line in sentences)


def test_the_rules_follow_the_tables_options():
    def rules(**options):
        return str(WORDS.rules(deal(options=options).game))

    assert "first to reach 7 points" in rules(target=7)
    assert "three turns" in rules(**{"second-project": True})
    assert "three turns" not in rules()


@pytest.mark.parametrize(
    ("project", "could", "near"),
    [
        ("Unboxing", False, False),
        ("Cat Advert", True, False),
        ("Cat Advert: Camera", True, True),
        ("Cat Advert: Camera, Flat Battery", True, False),
        ("Cat Advert: Camera, Stunt Double, Flat Battery", True, True),
    ],
)
def test_a_project_that_would_win_is_told_from_one_that_is_a_card_away(project, could, near):
    view = view_of(scene(["Diva"], ["Western"], [project], scores=(0, 8)), 0)
    assert (bool(winning_projects(view, 1)), near_win(view, 1)) == (could, near)


def test_the_latest_moves_are_all_those_since_ones_own():
    match = play_until(deal(4), lambda match: len(match.moves) > 8 and match.to_act == (0,))
    assert {move.seat for move in latest_moves(view_of(match, 0))} == {1, 2, 3}
    assert [move.seat for move in latest_moves(view_of(match, None))] == [3]


def test_a_card_on_a_blocked_project_says_that_it_stays_blocked():
    view = view_of(scene(["Camera"], ["Cat Advert: Flat Battery"], ["Western"]), 0)
    assert preview(view, view.legal[0]).text.endswith("It stays blocked.")
