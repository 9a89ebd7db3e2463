"""Choosing a tutorial, taking it, and going on from it."""

from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.tutorial import what_next
from nopclient.tui.app import NopApp
from nopclient.tui.widgets.choice import ChoicePopup
from nopcore.games import GAMES


async def learn(game: str | None, app: NopApp) -> None:
    from nopclient.tui.match.tutorial import TutorialScreen
    from nopclient.tui.start.solo import play_solo

    if game is None:
        answers = [(kind.title, game_text(name).blurb(), name) for name, kind in GAMES.items()]
        lead = _("Which game would you like to learn?")
        game = await _ask(app, Choice(_("Learn to play"), lead, answers))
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
