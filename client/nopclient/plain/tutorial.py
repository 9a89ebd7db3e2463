"""A game's lesson, line by line."""

import re

from nopclient.games.lesson import Ask, PlayOn, Tell
from nopclient.i18n import _
from nopclient.model.table.tutorial import TutorialModel, what_next, which_lesson
from nopclient.plain.console import Console
from nopclient.plain.local_table import at_table
from nopclient.plain.turn import choose_move
from nopcore.text import N_

_CUES = {
    "how-to-arm": N_("The first answer does that."),
    "how-to-exchange": N_("The second answer lets you choose which."),
    "how-to-hint": N_("Type hint."),
    "how-to-open": N_("Type rules at any table to read the rest."),
}
_SIGN = re.compile(r" \([†◇↷!]\)| [■★+]")
"""The app's signs, which a lesson shows after their words. Read aloud, they are noise."""


async def learn(console: Console, game: str | None, way_out: str) -> str | None:
    """One lesson or more. Gives the game that the learner then wants to play, if any.

    `way_out` is the label of the answer that wants none.
    """
    if game is None:
        choice = which_lesson()
        games = [(f"{title}: {blurb}", name) for title, blurb, name in choice.answers]
        game = await console.choose_or_back(choice.text, games)
    while game is not None and await _take_lesson(console, game):
        choice = what_next(game)
        answers: list[tuple[str, str]] = [(label, name) for label, _help, name in choice.answers]
        learnt, game = game, await console.choose_or_back(choice.text, answers, way_out)
        if game == learnt:
            return game
    return None


async def _take_lesson(console: Console, game: str) -> bool:
    """Whether the learner stayed to its end."""
    ended: list[bool] = []
    model = TutorialModel(game, ended.append)
    console.say(_("Type look to hear the table, hint for the move to make, or leave to stop."))
    with at_table(console, model) as table:
        model.on_show = lambda old, events: table.narrate(events)
        taught = coached = None
        while not ended:
            if model.bot_is_due:
                model.bot_moves()
            elif model.reading:
                await console.choose(_coach_says(model), [(model.progress(), None)])
                model.go_on()
            else:
                # A move that was turned back leaves the table as it was.
                if taught != (taught := (model.beat, model.decision_id)):
                    table.look()
                # In free play, the coach's words are about the whole of it.
                if not isinstance(model.beat, PlayOn) or model.beat != coached:
                    console.say(_coach_says(model))
                coached = model.beat
                model.play(await choose_move(console, model))
                console.say(model.remark.text if model.remark else "")
    return bool(ended)


def _coach_says(model: TutorialModel) -> str:
    prompt, beat = model.coach_says(), model.beat
    if isinstance(beat, Tell | Ask) and beat.aloud:
        prompt = prompt._replace(text=_(beat.aloud))
    cue = _(_CUES[prompt.cue]) if prompt.cue in _CUES else ""
    return f"{_('Coach')}: {_SIGN.sub('', prompt.text)} {cue}".strip()
