"""Every card in sight, grouped for a closer look: on a Project, in a reserve, or discarded."""

from typing import NamedTuple

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, rules_of
from nopclient.i18n import _
from nopcore.games.interface import Card
from nopcore.games.nop.view import Board, Project


class CardGroup(NamedTuple):
    """A Project, some Production cards, or both. `key` finds it again after a move."""

    key: object
    owner: str
    label: str
    cards: tuple[Card, ...] = ()
    project: Project | None = None
    in_play: bool = False


def card_groups(view: MatchView) -> list[CardGroup]:
    board: Board = view.public

    def idle(owner: str, cards: tuple[Card, ...]) -> list[CardGroup]:
        icons = rules_of(view).icons
        return [CardGroup(c, owner, card_name(view, c), (), Project(c, icons[c])) for c in cards]

    found = []
    for seat, projects in enumerate(board.projects):
        name = _("You") if seat == view.own_seat else view.seats[seat].name
        for project in projects:
            cards = project.components + (() if project.problem is None else (project.problem,))
            found.append(
                CardGroup(project.card, name, card_name(view, project.card), cards, project, True)
            )
        if view.open_hands:
            found.append(CardGroup(("hand", seat), name, _("Hand"), view.open_hands[seat].cards))
            found += idle(_("Reserve"), view.open_hands[seat].reserve)
    if view.private is not None and not view.open_hands:
        found += idle(_("Reserve"), view.private.reserve)
    found.append(
        CardGroup("discards", _("Discards"), str(len(board.discards)), board.discards[::-1])
    )
    return found + idle(_("Claimed"), board.claimed[::-1])
