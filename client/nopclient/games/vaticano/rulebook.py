"""Vaticano's rules, as the client tells them to someone who has never played."""

from nopclient.games.interface import Section
from nopclient.games.vaticano.names import Names, listed
from nopclient.i18n import _
from nopcore.games.vaticano.cards import SIDES, Side


def sections(names: Names) -> list[Section]:
    later = [
        _(
            "Your survivors hand back their weapon cards. Exchange any of them for new ones,"
            " then arm again: the enemy has seen some of your cards, but not where they go now."
        )
    ]
    if names.rules.stalemate_rule:
        later.append(
            _(
                "House rule: after four rounds in a row in which nobody fell, the next attack"
                " cannot be stopped. The table warns you a round ahead."
            )
        )
    return [
        Section(
            _("The aim"),
            [
                _(
                    "The Guards and the Shadows fight over St Peter's Treasure, with five"
                    " characters each. Put out the last enemy to win the game and take the"
                    " Treasure. Two games win the match."
                )
            ],
        ),
        Section(
            _("Arming"),
            [
                _(
                    "Each character has an attack and a defence that everyone can see. Give each"
                    " one a weapon card, face down: it adds a second attack and a second defence."
                    " Both sides arm at once, in secret."
                )
            ],
        ),
        Section(
            _("Attacking"),
            [
                _(
                    "The lot picks who attacks first, and then you take turns. Choose a character"
                    " that has not attacked in this round, one of its two attacks, and any enemy."
                    " You cannot pass."
                ),
                _(
                    "Both weapon cards are turned face up for the rest of the round. If the Legend"
                    " says that either of the enemy's defences stops the attack, nothing happens."
                    " Otherwise the enemy falls, and is out of the game."
                ),
                _("The round ends when the side that is due to attack has nobody left who can."),
            ],
        ),
        Section(_("Later rounds"), later),
        Section(_("Legend"), [line for side in SIDES for line in legend(names, side)]),
    ]


def legend(names: Names, side: Side) -> list[str]:
    """What stops each of a side's attacks."""
    return [
        _(
            "{attack} is stopped by {defences}.",
            attack=names.attack(kind),
            defences=listed(names.stoppers(kind)),
        )
        for kind in names.arsenal(side)
    ]
