from contextlib import asynccontextmanager

from nopclient.games.lesson import Ask, CoachMove, Lesson, PlayOn, Tell
from nopclient.games.nop import lesson
from nopclient.tui.base import BaseApp
from nopclient.tui.drawing.prompts import forms
from nopclient.tui.match.tutorial import TutorialScreen
from tests.nopclient.tui.driver import click_text, press, screen_text, settle
from tests.nopclient.tui.local_match import deal, settings_in_memory
from tests.nopclient.tui.nop.moves import play_by_keys, play_by_mouse
from tests.nopclient.tui.random_input import KEYS, random_input


@asynccontextmanager
async def tutorial():
    app, screen = BaseApp(settings_in_memory(motion=False)), TutorialScreen("nop")
    async with app.run_test(size=(80, 24)) as pilot:
        await app.push_screen(screen)
        await settle(app)
        yield pilot, screen


async def follow(app, screen):
    for _ in range(100):
        if app.screen is not screen:
            return
        await press(app, "h", "enter")
    raise AssertionError("the lesson never ended")


async def test_the_lesson_is_read_whole_and_won_though_every_step_is_first_done_wrong():
    async with tutorial() as (pilot, screen):
        app, read = pilot.app, 0
        while app.screen is screen:
            beat, read = screen.model.beat, read + 1
            coach = " ".join(screen_text(app).split("\n")[20:23]).replace("┃", "")
            assert coach.split() == forms(screen.model.coach_says(), screen.table.cues)[0].split()
            if isinstance(beat, Tell):
                await press(app, "p", "2", "escape", "enter")
                continue
            for wrong in [
                m for m in screen.model.view.legal if not beat.wanted(screen.model.view, m)
            ][:1]:
                await play_by_keys(pilot, wrong)
                assert screen.model.beat is beat
                assert "Fine in a real match" in screen_text(app)
            await play_by_keys(pilot, screen.model.wanted_move())
        assert read == sum(not isinstance(beat, CoachMove) for beat in lesson.LESSON.beats)
        assert screen.model.view.winners == (0,)


async def test_the_prompt_never_offers_a_move_that_the_lesson_would_refuse():
    async with tutorial() as (pilot, _screen):
        await press(pilot.app, "enter")
        assert "Next in the lesson: Start Unboxing." in screen_text(pilot.app)
        await press(pilot.app, "right")
        assert "Unboxing: 1 point for 2 slots. Enter starts it." in screen_text(pilot.app)


async def test_the_lesson_can_be_done_by_mouse_alone():
    async with tutorial() as (pilot, screen):
        while pilot.app.screen is screen:
            if isinstance(screen.model.beat, Ask):
                await play_by_mouse(pilot, screen.model.wanted_move())
            else:
                await click_text(pilot.app, "Go on")
        assert screen.model.view.winners == (0,)


async def test_the_lesson_can_be_left_but_not_by_escape():
    async with tutorial() as (pilot, screen):
        await press(pilot.app, "escape", "q", "escape")
        assert pilot.app.screen is screen
        await press(pilot.app, "q", "enter")
        assert screen not in pilot.app.screen_stack


async def test_free_play_goes_on_against_a_bot_until_the_match_is_over(monkeypatch):
    free = Lesson(lambda: deal(options={"target": 3}), (PlayOn("Play."), Tell("Done.")))
    monkeypatch.setattr(lesson, "LESSON", free)
    monkeypatch.setattr(TutorialScreen, "set_timer", lambda self, _, then: self.call_later(then))
    async with tutorial() as (pilot, screen):
        await follow(pilot.app, screen)
        assert screen.model.view.winners


async def test_random_keys_clicks_and_resizes_never_strand_the_lesson():
    async with tutorial() as (pilot, screen):
        app, screens = pilot.app, [screen]

        def start_again():
            if screens[-1] not in app.screen_stack:
                screens.append(TutorialScreen("nop"))
                app.push_screen(screens[-1])

        await random_input(pilot, seed=2, keys=(*KEYS, *"hhhh"), after_each=start_again)
        await press(app, "escape", "escape")
        await follow(app, screens[-1])
        assert screens[-1].model.view.winners == (0,)
