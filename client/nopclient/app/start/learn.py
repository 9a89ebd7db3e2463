"""Choosing a tutorial, taking it, and going on from it."""

from nopclient.app.sheets.choice import Choice
from nopclient.app.window import Window
from nopclient.games import wording
from nopclient.i18n import _
from nopcore.games import GAMES


async def learn(game: str | None, app: Window) -> None:
    from nopclient.app.start.solo import play_solo
    from nopclient.app.tutorial.screen import TutorialScreen

    if game is None:
        answers = [(kind.title, wording(name).blurb(), name) for name, kind in GAMES.items()]
        lead = _("Which game would you like to learn?")
        choice = Choice(_("Learn to play"), lead, answers, stay=not app.has_start_screen)
        game = await app.push_screen_wait(choice)
    while game is not None:
        lesson = TutorialScreen(game)
        await app.push_screen_wait(lesson)
        if not lesson.finished:
            return
        learnt, game = game, await app.push_screen_wait(_what_next(game, app))
        if game == learnt:
            await play_solo(app, learnt)
            return


def _what_next(learnt: str, app: Window) -> Choice[str]:
    """The answer is a game: the one just learnt to play it, or another to learn it."""
    answers = [(_("Play against bots"), "", learnt)] + [
        (_("Learn {game}", game=kind.title), "", name)
        for name, kind in GAMES.items()
        if name != learnt
    ]
    lead = _("You know enough to play {game}.", game=GAMES[learnt].title)
    return Choice(_("What next?"), lead, answers, stay=not app.has_start_screen)
