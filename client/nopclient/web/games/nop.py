"""NOP's table in the browser."""

from collections.abc import Sequence
from types import SimpleNamespace

from nopclient.connection.view import MatchView
from nopclient.games.nop import names, preview, scene
from nopclient.games.nop.card_groups import card_groups
from nopclient.games.nop.selection import NopSelection
from nopclient.web.art import picture
from nopcore.games.interface import Card
from nopcore.games.nop.moves import Added, Pass, Solved, Troubled
from nopcore.games.nop.view import Project
from nopcore.text import N_

COVER, PRIZE = "clapperboard", "trophy"
CUES = {
    "how-to-pick": N_("Tap it, and then Start."),
    "how-to-aim": N_("Tap the card, and then the Project."),
    "how-to-open": N_("The rules are in the menu at any table."),
}
SIGNS: dict[str, str] = {}


def obey(selection: NopSelection, intent: Sequence[str | int], again: bool) -> object:
    """A second tap on a card, or one on what cannot be picked, inspects it."""
    match intent:
        case ["hand", int(card)] if card in selection.hand:
            if selection.picking or again:
                return card
            selection.point_at(selection.hand.index(card))
        case ["reserve", int(card)] if selection.picking and card in selection.reserve:
            selection.point_at(selection.reserve.index(card))
        case ["project", int(card)] if 0 <= card < len(selection.view.game.faces):
            return card if again or not selection.aim_at(card) else None
        case ["look", str(what)]:
            return what
        case ["next-way"]:
            selection.next_way(1)
        case ["another"]:
            selection.open_another()
        case ["pass"] if Pass() in selection.view.legal:
            selection.select(Pass())
    return None


def art(view: MatchView, card: Card) -> str:
    face = names.rules_of(view).faces[card]
    return picture("nop", face.name, "project" if face.type == "project" else face.icons[0].value)


def idle(view: MatchView, card: Card) -> Project:
    return Project(card, names.rules_of(view).icons[card])


def travelling(view: MatchView) -> Added | Troubled | Solved | None:
    """The card that the latest move took from a hand to a Project."""
    last = scene.latest_moves(view)[:1]
    return last[0] if last and isinstance(last[0], Added | Troubled | Solved) else None


HELPERS = SimpleNamespace(
    names=names,
    scene=scene,
    preview=preview,
    card_groups=card_groups,
    art=art,
    idle=idle,
    travelling=travelling,
    PASS=Pass(),
)
