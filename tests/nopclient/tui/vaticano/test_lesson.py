from nopclient.connection.view import MatchView
from nopclient.games.lesson import COACH, LEARNER, Ask, CoachMove, PlayOn, Tell
from nopclient.games.vaticano.lesson import LESSON
from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.canvas import wrap
from nopclient.tui.match.tutorial import TutorialScreen
from nopcore.games.vaticano.moves import Attacked
from tests.nopclient.tui.driver import press, screen_text, settle
from tests.nopclient.tui.local_match import settings_in_memory
from tests.nopclient.tui.vaticano.moves import move_by_keys


async def test_the_tutorial_survives_a_wrong_move_and_is_played_to_its_end(monkeypatch):
    monkeypatch.setattr(TutorialScreen, "set_timer", lambda self, _, then: self.call_later(then))
    app, tutorial = BaseApp(settings_in_memory(motion=False)), TutorialScreen("vaticano")
    async with app.run_test(size=(80, 24)) as pilot:
        await app.push_screen(tutorial)
        await settle(app)
        await press(app, *["enter"] * 3, "1", "enter", "5", "enter")
        assert "Fine in a real match" in screen_text(app)
        for _ in range(200):
            if app.screen is not tutorial:
                break
            if isinstance(tutorial.model.beat, Tell):
                await press(app, "enter")
            else:
                await move_by_keys(pilot, tutorial.model.wanted_move())
        assert app.screen is not tutorial
    assert tutorial.model.beat is LESSON.beats[-1]
    assert any(tutorial.model.match.public.wins)


def test_the_lessons_story_comes_true_however_the_learner_arms():
    scripted = [beat for beat in LESSON.beats if not isinstance(beat, Tell)]
    scripted = scripted[1 : next(n for n, beat in enumerate(scripted) if isinstance(beat, PlayOn))]
    for arming in LESSON.start().legal(LEARNER):
        match = LESSON.start()
        match.play(LEARNER, arming)
        for beat in scripted:
            view = MatchView.of(match, "", (), LEARNER if isinstance(beat, Ask) else COACH)
            match.play(view.seat, next(m for m in match.legal(view.seat) if beat.wanted(view, m)))
        blows = [event for event in match.events if isinstance(event, Attacked)]
        defences = [b.stopped_by and match.game.faces[b.stopped_by].defence for b in blows]
        assert defences == [None, "Sword", "Vest", "Helmet", None]


def test_each_text_leaves_room_for_a_longer_language():
    texts = [beat.text for beat in LESSON.beats if not isinstance(beat, CoachMove)]
    assert max(len(wrap(text, 61)) for text in texts) <= 3
