"""Choosing a tutorial, and taking it."""

from nopclient.app.sheets.choice import Choice
from nopclient.app.window import Window
from nopclient.games import wording
from nopclient.i18n import _
from nopcore.games import GAMES


async def learn(game: str | None, app: Window) -> None:
    from nopclient.app.tutorial.screen import TutorialScreen

    if game is None:
        answers = [(kind.title, wording(name).blurb(), name) for name, kind in GAMES.items()]
        lead = _("Which game would you like to learn?")
        choice = Choice(_("Learn to play"), lead, answers, stay=not app.has_start_screen)
        game = await app.push_screen_wait(choice)
    if game is not None:
        await app.push_screen_wait(TutorialScreen(game))
