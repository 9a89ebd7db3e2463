"""A review's verdict on a move, in the player's language."""

from functools import partial
from typing import NamedTuple

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.i18n import _, ngettext
from nopcore.review.result import Decision
from nopcore.review.wording import fields_of, why_worse


class Explanation(NamedTuple):
    """What was `played`, `why` that was worse, and what was `better`, each in whole sentences.

    A good move has no `why` and no `better`.
    """

    played: str
    why: str = ""
    better: str = ""


def explain(view: MatchView, decision: Decision) -> Explanation:
    """A judged move in words. `view` is from before the move, as its seat saw it."""
    text = game_text(view.game.name)
    played = text.past_move(view, decision.played)
    if decision.grade == "good":
        return Explanation(played)
    seats = [seat.name for seat in view.seats]
    fields = fields_of(decision, partial(text.card_name, view), seats)
    n = next(iter(decision.reason.figures), 0)
    fields["points"] = ngettext("{n} point", "{n} points", n)
    fields["slots"] = ngettext("{n} slot", "{n} slots", n)
    why = " ".join(_(sentence, **fields) for sentence in why_worse(view.game, decision))
    return Explanation(played, why, _("Better: {move}", move=text.move(view, decision.best)))
