"""The line above the hand, which says what Enter will do, or why it will do nothing."""

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, card_use, points, rules_of
from nopclient.games.nop.preview import CardPlay, Preview, why_not
from nopclient.games.nop.selection import NopSelection
from nopclient.games.nop.text import victory
from nopclient.i18n import _, ngettext
from nopclient.tui.drawing.canvas import Span
from nopclient.tui.games.nop.layout import seated
from nopcore.games.interface import Card
from nopcore.games.nop.moves import ChooseProject, OpenProject, Pass


def prompt(selection: NopSelection, previewed: Preview | None) -> Span:
    view, move, card = selection.view, selection.move, selection.card
    if view.winners:
        return victory(view, view.winners), "bold"
    if seated(view) is None:
        return "" if view.locked else _("You are watching."), "muted"
    if isinstance(move, CardPlay) and previewed is not None:
        ink = "yellow" if selection.harmful(move) else ""
        return f"{previewed.text} " + _("Enter plays it."), ink
    if isinstance(move, ChooseProject | OpenProject):
        return _starting(view, move.card), ""
    if isinstance(move, Pass):
        return _passing(selection)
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


def _passing(selection: NopSelection) -> Span:
    if useful := selection.useful():
        name = card_name(selection.view, useful[0])
        return _(
            "{card} could be of use. Pass all the same? Enter passes.", card=name
        ), "yellow bold"
    passing = _("Enter passes, and you draw a card.")
    if selection.card is None or selection.passing:
        return passing, ""
    return f"{why_not(selection.view, selection.card)} {passing}", ""
