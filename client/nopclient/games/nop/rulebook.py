"""NOP's rules, for someone who has never played."""

from nopclient.games.interface import Section
from nopclient.i18n import _
from nopcore.games.nop.rules import Rules


def sections(rules: Rules) -> list[Section]:
    ending = (
        _(
            "You win if you lead alone, with {target} points or more, at the end of a round.",
            target=rules.target,
        )
        if rules.finish_round
        else _("The first to reach {target} points wins.", target=rules.target)
    )
    more = [
        _(
            "Once a match, with six or more cards in hand, you may open another Project from your"
            " reserve. It does not use up your turn."
        )
    ]
    if rules.second_project:
        more.append(
            _("At this table you may also do so whenever you have been blocked for three turns.")
        )
    return [
        Section(
            _("The aim"),
            [_("You are a film director. Finish video Projects to score their points."), ending],
        ),
        Section(
            _("Your turn"),
            [_("Play one card, or pass. Either way, you then draw one. There is no hand limit.")],
        ),
        Section(
            _("Filling a Project"),
            [
                _(
                    "A card fills a slot of its own kind on one of your Projects, or else a star."
                    " A star takes anything but a Problem. A card with two icons fills two slots."
                ),
                _(
                    "When every slot is filled you claim the Project, choose the next from your"
                    " reserve, and play again."
                ),
            ],
        ),
        Section(
            _("Problems"),
            [
                _(
                    "A Problem goes on anyone's Project that has none, and blocks it: the Project"
                    " still takes cards, but cannot be claimed."
                ),
                _("A Project with a Problem slot needs one: there it blocks nothing."),
            ],
        ),
        Section(
            _("Power Ups"),
            [
                _(
                    "A Power Up solves any Problem on the table, even one that a rival needs. If"
                    " the card has a second icon, that goes on a Project of yours."
                ),
                _("Or play it like any other card, on a Power Up slot or a star."),
            ],
        ),
        Section(_("More Projects"), more),
        Section(
            _("A long match"),
            [
                _(
                    "An empty pile is made anew from the discards. After {rounds} rounds the"
                    " highest score wins.",
                    rounds=rules.last_round,
                )
            ],
        ),
    ]
