"""The usual moves in one row each, so that a small log holds a whole round."""

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, points, rules_of
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import shorten
from nopcore.games.nop.cards import PROBLEM
from nopcore.games.nop.moves import Added, Claimed, Event, Passed, Solved, Started, Troubled

_NAME_CELLS = 6


def short_form(view: MatchView, event: Event) -> str:
    if not isinstance(event, Added | Claimed | Passed | Solved | Started | Troubled):
        return ""
    mine = event.seat == view.seat
    name = _("You") if mine else _name(view, event.seat)
    match event:
        case Added():
            return f"{name} +{card_name(view, event.card)}"
        case Troubled(blocks=False) if event.owner == event.seat:
            return f"{name} +{card_name(view, event.card)}"
        case Troubled(blocks=True) if event.owner != event.seat:
            if mine:
                return _("You blocked {owner}.", owner=_name(view, event.owner))
            if event.owner == view.seat:
                return _("{name} blocked you.", name=name)
            return _("{name} blocked {owner}.", name=name, owner=_name(view, event.owner))
        case Solved() if event.owner == event.seat:
            if PROBLEM not in rules_of(view).icons[event.project]:
                return _("You got unblocked.") if mine else _("{name} got unblocked.", name=name)
        case Claimed(_seat, _project, worth):
            if mine:
                return _("You score {points}!", points=points(worth))
            return _("{name} scores {points}!", name=name, points=points(worth))
        case Started():
            return _("You began a Project.") if mine else _("{name} began a Project.", name=name)
        case Passed() if not mine:
            return _("{name} passed.", name=name)
    return ""


def _name(view: MatchView, seat: int) -> str:
    return shorten(view.seats[seat].name, _NAME_CELLS)
