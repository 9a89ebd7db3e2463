from random import Random

import pytest

from nopclient import i18n
from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.table.art import gallery
from nopcore.games.vaticano.moves import Attacked
from nopcore.protocol.replies import SeatInfo
from tests.nopclient.tui.local_match import play_until
from tests.nopclient.tui.vaticano.deals import armoury, deal, duel

WORDS = game_text("vaticano")


def view_of(match, seat=0):
    return MatchView.of(match, "Friday", [SeatInfo("Ada"), SeatInfo("Bo")], seat)


def card(match, name):
    return next(n for n, face in enumerate(match.game.faces) if face.name == name)


def test_the_printed_example_is_told_with_the_defence_that_stopped_it():
    match = deal()
    albert, ash = card(match, "Albert"), card(match, "Ash")
    own, chain = card(match, "Pistol and Helmet"), card(match, "Club and Chain")
    blow = Attacked(0, albert, own, False, ash, chain, chain, False)
    told = WORDS.event(view_of(match), blow)
    assert told == "Albert attacked Ash with Sword. Ash stopped it with Chain."
    i18n.set_language("it")
    told = WORDS.event(view_of(match), blow)
    assert all(name in told for name in ("Cenere", "Spada", "Catena"))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_every_event_has_a_sentence_for_each_onlooker(seat):
    match = play_until(deal(), lambda match: not match.to_act, "random")
    sentences = [WORDS.event(view_of(match, seat), event) for event in match.events]
    assert all(sentence.endswith((".", "!")) and "{" not in sentence for sentence in sentences)
    assert any("You" in sentence for sentence in sentences) == (seat is not None)


@pytest.mark.parametrize("deck", [None, armoury(kinds=3)], ids=["built-in", "twins"])
def test_the_same_answers_always_lead_to_moves_that_do_the_same(deck):
    match, rng = deal(deck=deck), Random(0)
    while not any(match.public.wins):
        view = view_of(match, match.to_act[0])
        meanings, questions = {}, {}
        for move in view.legal:
            steps = WORDS.steps(view, move)
            answers = tuple(step.answer for step in steps)
            assert meanings.setdefault(answers, WORDS.move(view, move)) == WORDS.move(view, move)
            for n, step in enumerate(steps):
                assert questions.setdefault(answers[:n], step.question) == step.question
        assert WORDS.shortcut(view) in [None, *view.legal]
        match.play(view.seat, rng.choice(view.legal))


def test_the_survey_tells_of_ones_own_cards_and_no_face_down_one():
    match = duel()
    lines = WORDS.survey(view_of(match, seat=None))
    assert sum("face down" in line for line in lines) == 10 - 2 * (len(match.moves) - 2)
    assert all(line.count(",") == 0 for line in lines if "face down" in line)
    assert any("," in line for line in WORDS.survey(view_of(match)) if "face down" in line)


def test_the_rules_give_this_tables_legend_and_house_rule():
    def text(match):
        return " ".join(p for section in WORDS.rules(match.game) for p in section.paragraphs)

    assert "Sword is stopped by Chain." in text(deal())
    assert "g-hit8 is stopped by s-ward8." in text(deal(deck=armoury()))
    assert "House rule" in text(deal())
    assert "House rule" not in text(deal(**{"stalemate-rule": False}))


def test_each_character_and_weapon_has_a_picture_of_its_own_that_fits():
    rules, art = deal().game.rules, gallery("vaticano")
    characters = [face for face in rules.faces if face.type == "character"]
    arms = {kind for row in rules.legend for kind in (row.attack, row.defence)}
    for drawn, width, height in (
        ([art[face.name] for face in characters], 7, 4),
        ([art[f"{face.name}, small"] for face in characters], 3, 3),
        ([art[f"{kind}, weapon"] for kind in arms], 7, 3),
    ):
        assert len(set(drawn)) == len(drawn)
        assert all(len(p) <= height and max(map(len, p)) <= width for p in drawn)
        assert all(line.isascii() for picture in drawn for line in picture)


def test_a_custom_card_gets_the_picture_of_its_kind():
    face, art = deal(deck=armoury()).game.faces[0], gallery("vaticano")
    assert pictures.portrait(face) == art["kind:guards"]
    assert pictures.attack(face.attack) == art["kind:attack"]
    assert pictures.defence(face.defence) == art["kind:defence"]
