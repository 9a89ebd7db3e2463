"""The line above the hand, which says what Enter will do, or why it will do nothing."""

from nopclient.app.drawing.canvas import Span
from nopclient.games.nop.choice import Choice
from nopclient.games.nop.foresight import Outcome, Play, why_not
from nopclient.games.nop.layout import seated
from nopclient.games.nop.names import card_name, card_use, points, rules_of
from nopclient.games.nop.words import victory
from nopclient.i18n import _, ngettext
from nopclient.view import MatchView
from nopcore.games.interface import Card
from nopcore.games.nop.moves import ChooseProject, OpenProject, Pass


def prompt(choice: Choice, foreseen: Outcome | None) -> Span:
    view, move, card = choice.view, choice.move, choice.card
    if view.winners:
        return victory(view, view.winners), "bold"
    if seated(view) is None:
        return "" if view.locked else _("You are watching."), "muted"
    if isinstance(move, Play) and foreseen is not None:
        ink = "yellow" if choice.harmful(move) else ""
        return f"{foreseen.text} " + _("Enter plays it."), ink
    if isinstance(move, ChooseProject | OpenProject):
        return _starting(view, move.card), ""
    if isinstance(move, Pass):
        return _passing(choice)
    if view.legal and card is not None:
        return why_not(view, card), "muted"
    if view.private is not None and view.private.chosen is not None:
        chosen = card_name(view, view.private.chosen)
        return _("You chose {project}. It is shown when all have chosen.", project=chosen), "muted"
    return "" if card is None or view.locked else card_use(view, card), "muted"


def _starting(view: MatchView, card: Card) -> str:
    rules = rules_of(view)
    return ngettext(
        "Enter starts {project}: {points} for {n} slot.",
        "Enter starts {project}: {points} for {n} slots.",
        len(rules.icons[card]),
        project=card_name(view, card),
        points=points(rules.points[card]),
    )


def _passing(choice: Choice) -> Span:
    if useful := choice.useful():
        name = card_name(choice.view, useful[0])
        return _(
            "{card} could be of use. Pass all the same? Enter passes.", card=name
        ), "yellow bold"
    passing = _("Enter passes, and you draw a card.")
    if choice.card is None or choice.passing:
        return passing, ""
    return f"{why_not(choice.view, choice.card)} {passing}", ""
