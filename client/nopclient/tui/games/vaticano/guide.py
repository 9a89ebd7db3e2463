"""The marks and the keys of Vaticano's table, explained."""

from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Span
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.table.log import log_guide


def guide() -> list[list[Span]]:
    attack = _("An attack. The upper one is the character's, the lower its card's.")
    defence = _("A defence. The Legend says which attack it stops.")
    signs = log_guide(_("In the log: a fall, or a game won."), _("In the log: a stopped attack."))
    rows = [
        (pictures.ATTACK, pictures.ATTACK_INK, attack),
        (pictures.DEFENCE, pictures.DEFENCE_INK, defence),
        ("░░░", "muted", _("A weapon card that is face down.")),
        (
            pictures.TURNED,
            "bold",
            _("This character has attacked in this round. It still defends."),
        ),
        (pictures.TREASURE, "accent", _("The Treasure, held by the winner of the last game.")),
        *((*sign, meaning) for sign, meaning in signs),
        ("1-5", "bold", _("Pick a character or a target; mark, lift or swap a card.")),
        ("↑↓", "bold", _("Switch between a character's own attack and its card's.")),
        ("i", "bold", _("Inspect any card. So does a right click.")),
    ]
    mouse = _("With the mouse: click an attack, then an enemy, then that enemy again.")
    lines = [[(mark, ink), (" " * (5 - len(mark)), ""), (text, "")] for mark, ink, text in rows]
    return [*lines, [(mouse, "")]]
