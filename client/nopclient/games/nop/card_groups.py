"""Every card in sight, grouped for a closer look: on a Project, in a reserve, or discarded."""

from typing import NamedTuple

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, describe_card, describe_project, rules_of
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
    seat: int | None = None

    def describe(self, view: MatchView) -> str:
        """Its Project, in a sentence or two."""
        assert self.project is not None
        if self.in_play:
            return describe_project(view, self.project)
        return describe_card(view, self.project.card)


def card_groups(view: MatchView) -> list[CardGroup]:
    board: Board = view.public

    def idle(owner: str, cards: tuple[Card, ...], seat: int | None = None) -> list[CardGroup]:
        icons = rules_of(view).icons
        return [
            CardGroup(c, owner, card_name(view, c), (), Project(c, icons[c]), seat=seat)
            for c in cards
        ]

    found = []
    for seat, projects in enumerate(board.projects):
        name = _("You") if seat == view.own_seat else view.seats[seat].name
        for project in projects:
            cards = project.components + (() if project.problem is None else (project.problem,))
            label = card_name(view, project.card)
            found.append(CardGroup(project.card, name, label, cards, project, True, seat))
        if view.open_hands:
            hand = view.open_hands[seat]
            found.append(CardGroup(("hand", seat), name, _("Hand"), hand.cards, seat=seat))
            found += idle(_("Reserve"), hand.reserve, seat)
    if view.private is not None and not view.open_hands:
        found += idle(_("Reserve"), view.private.reserve, view.seat)
    discards = CardGroup("discards", _("Discards"), str(len(board.discards)), board.discards[::-1])
    return [*found, discards, *idle(_("Claimed"), board.claimed[::-1])]
