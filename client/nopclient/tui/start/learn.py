"""Choosing a tutorial, taking it, and going on from it."""

from nopclient.model.controls import Choice
from nopclient.model.table.tutorial import what_next, which_lesson
from nopclient.tui.app import NopApp
from nopclient.tui.widgets.choice import ChoicePopup


async def learn(game: str | None, app: NopApp) -> None:
    from nopclient.tui.match.tutorial import TutorialScreen
    from nopclient.tui.start.solo import play_solo

    game = game or await _ask(app, which_lesson())
    while game is not None:
        lesson = TutorialScreen(game)
        await app.push_screen_wait(lesson)
        if not lesson.finished:
            return
        learnt, game = game, await _ask(app, what_next(game))
        if game == learnt:
            await play_solo(app, learnt)
            return


async def _ask(app: NopApp, choice: Choice) -> str | None:
    return await app.push_screen_wait(ChoicePopup(choice, required=not app.has_start_screen))
