"""A game's lesson, line by line."""

import re

from nopclient.games import game_text
from nopclient.games.lesson import Ask, PlayOn, Tell
from nopclient.i18n import _
from nopclient.model.table.tutorial import TutorialModel
from nopclient.plain.console import Console
from nopclient.plain.local_table import at_table
from nopclient.plain.turn import choose_move
from nopcore.games import GAMES
from nopcore.text import N_

_CUES = {
    "how-to-arm": N_("The first answer does that."),
    "how-to-exchange": N_("The second answer lets you choose which."),
    "how-to-hint": N_("Type hint."),
    "how-to-open": N_("Type rules at any table to read the rest."),
}
_SIGN = re.compile(r" \([†◇↷!]\)| [■★+]")
"""The app's signs, which a lesson shows after their words. Read aloud, they are noise."""


async def choose_lesson(console: Console) -> str | None:
    games = [(f"{game.title}: {game_text(name).blurb()}", name) for name, game in GAMES.items()]
    return await console.choose_or_back(_("Which game would you like to learn?"), games)


async def take_lesson(console: Console, game: str) -> bool:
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
