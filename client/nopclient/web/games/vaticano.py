"""Vaticano's table in the browser."""

from collections.abc import Sequence
from types import SimpleNamespace

from nopclient.connection.view import MatchView
from nopclient.games.vaticano import event_text, names, scene, text
from nopclient.games.vaticano.selection import VaticanoSelection
from nopclient.games.vaticano.stages import Aiming
from nopclient.model.table.log import LogLine
from nopclient.web.art import picture
from nopcore.games.interface import Card
from nopcore.games.vaticano import rules
from nopcore.games.vaticano.moves import Attacked
from nopcore.text import N_

COVER, PRIZE = "albert", "treasure"
CUES = {
    "arm": N_("Tap two cards to swap them."),
    "keep": N_("Tap a card to exchange it."),
    "how-to-arm": N_("Tapping two cards would swap them."),
    "how-to-attack": N_("Tap Albert, then Owl, then Attack."),
    "how-to-wield": N_("A tap on his card would use its attack instead."),
    "how-to-exchange": N_("Tap it, and then Exchange."),
}
SIGNS = {"†": N_("above, on red"), "◇": N_("below, on blue"), "↷": N_("sideways")}


def obey(selection: VaticanoSelection, intent: Sequence[str | int], again: bool) -> object:
    """A second tap in a fight, or one on what cannot be picked, inspects it. No tap attacks."""
    match intent:
        case ["fighter", 0 | 1 as seat, int(place), int(half)] if 0 <= place < rules.TEAM:
            picks = not again if isinstance(selection.live, Aiming) else bool(half)
            if not (picks and selection.tap(int(seat), place, bool(half), confirms=False)):
                return int(seat), place
        case ["legend"]:
            return "legend"
    return None


def art(view: MatchView, card: Card) -> str:
    face = names.names_of(view.game).rules.faces[card]
    return picture("vaticano", face.name, face.side)


def weapon_art(kind: str, use: str) -> str:
    return picture("vaticano", f"weapon {kind}", use)


def blow_of(view: MatchView, line: LogLine) -> Attacked | None:
    """The attack that a line of the log tells of, if it tells of one."""
    event = view.events[line.number - 1] if line.number > 0 else None
    return event if isinstance(event, Attacked) else None


HELPERS = SimpleNamespace(
    names=names,
    scene=scene,
    text=text,
    events=event_text,
    rules=rules,
    art=art,
    weapon_art=weapon_art,
    blow_of=blow_of,
)
