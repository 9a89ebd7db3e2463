"""The marks and the keys of Vaticano's table, explained."""

from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Span
from nopclient.tui.games.vaticano.pictures import (
    ATTACK,
    ATTACK_INK,
    DEFENCE,
    DEFENCE_INK,
    TREASURE,
    TURNED,
)


def guide() -> list[list[Span]]:
    rows = [
        (
            ATTACK,
            ATTACK_INK,
            _("An attack. The upper one is the character's, the lower its card's."),
        ),
        (DEFENCE, DEFENCE_INK, _("A defence. The Legend says which attack it stops.")),
        ("░░░", "muted", _("A weapon card that is face down.")),
        (TURNED, "bold", _("This character has attacked in this round. It still defends.")),
        (TREASURE, "accent", _("The Treasure, held by the winner of the last game.")),
        ("1-5", "bold", _("Pick a character or a target; mark, lift or swap a card.")),
        ("↑↓", "bold", _("Switch between a character's own attack and its card's.")),
        ("i", "bold", _("Inspect any card. So does a right click.")),
    ]
    return [[(f"{mark:<5}", ink), (meaning, "")] for mark, ink, meaning in rows] + [
        [(_("With the mouse: click an attack, then an enemy, then that enemy again."), "")]
    ]
