"""The tutorials, through the model alone."""

import pytest

from nopclient.i18n import LANGUAGES, set_language
from nopclient.model.table.tutorial import TutorialModel
from nopcore.games import GAMES
from tests.nopclient.model.test_visit import NAMES_A_KEY


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_finished_and_names_no_key(game, language):
    set_language(language)
    ended = []
    lesson = TutorialModel(game, ended.append)
    while not ended:
        assert not NAMES_A_KEY.search(f"{lesson.coach_says().text} {lesson.prompt().text}")
        if lesson.reading:
            lesson.go_on()
        elif lesson.bot_is_due:
            lesson.bot_moves()
        else:
            lesson.play(lesson.wanted_move())
    assert ended == [True]
