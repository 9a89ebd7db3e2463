"""Choosing a tutorial, taking it, and going on from it."""

from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.tui.app import NopApp
from nopclient.tui.widgets.choice import ChoicePopup
from nopcore.games import GAMES


async def learn(game: str | None, app: NopApp) -> None:
    from nopclient.tui.match.tutorial import TutorialScreen
    from nopclient.tui.start.solo import play_solo

    if game is None:
        answers = [(kind.title, game_text(name).blurb(), name) for name, kind in GAMES.items()]
        lead = _("Which game would you like to learn?")
        choice = ChoicePopup(
            Choice(_("Learn to play"), lead, answers), required=not app.has_start_screen
        )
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


def _what_next(learnt: str, app: NopApp) -> ChoicePopup:
    """The answer is a game: the one just learnt to play it, or another to learn it."""
    answers = [(_("Play against bots"), "", learnt)] + [
        (_("Learn {game}", game=kind.title), "", name)
        for name, kind in GAMES.items()
        if name != learnt
    ]
    lead = _("You know enough to play {game}.", game=GAMES[learnt].title)
    return ChoicePopup(Choice(_("What next?"), lead, answers), required=not app.has_start_screen)
