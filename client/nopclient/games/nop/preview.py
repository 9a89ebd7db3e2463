"""What a move would do, and who is near a win. The engine works it out from what is in sight."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, icon_words, play_names, points, rules_of
from nopclient.i18n import _
from nopcore.games.interface import Card
from nopcore.games.nop.cards import POWER_UP, PROBLEM, fill, second_icon
from nopcore.games.nop.moves import AddComponent, CauseProblem, Claimed, Ended, Event, SolveProblem
from nopcore.games.nop.play import foresee
from nopcore.games.nop.view import Board, Project

CardPlay = AddComponent | CauseProblem | SolveProblem
NEAR = 2
"""How many slots one card can fill."""


@dataclass(frozen=True)
class Preview:
    """What playing a card would do.

    `fills` is the slots that would be filled on the Project `onto`.
    """

    text: str
    onto: Card | None
    fills: str


def locate(board: Board, card: Card) -> tuple[int, Project]:
    found = board.find(card)
    assert found is not None
    return found[0], board.projects[found[0]][found[1]]


def winning_projects(view: MatchView, seat: int) -> list[Project]:
    """The Projects whose claim would take a seat to the target."""
    rules, board = rules_of(view), view.public
    short = rules.target - board.scores[seat]
    return (
        [] if view.winners else [p for p in board.projects[seat] if rules.points[p.card] >= short]
    )


def near_win(view: MatchView, seat: int) -> bool:
    """Whether one card could win: on a Project's last slots, or on a full one's Problem."""
    return any(
        len(project.needs) <= (0 if project.blocked else NEAR)
        for project in winning_projects(view, seat)
    )


def preview(view: MatchView, move: CardPlay) -> Preview:
    owner, project = locate(view.public, move.project)
    icons, mine = rules_of(view).icons[move.card], owner == view.seat
    fields = play_names(view, move.card, move.project, owner)
    onto: Card | None = move.project
    if isinstance(move, AddComponent):
        fills = _filled(project, icons)
        said = [_("{card} fills {slots} on {project}.", slots=_both(fills), **fields)]
        if len(fills) < len(icons):
            said.append(_("Its other icon is wasted."))
        if project.blocked:
            said.append(_("It stays blocked."))
    elif isinstance(move, CauseProblem):
        fills = PROBLEM if PROBLEM in project.needs else ""
        said = [_trouble(mine, bool(fills), fields)]
    else:
        onto, fills, said = move.onto, "", [_solution(mine, project.blocked, fields)]
        if onto is not None:
            fills = _filled(locate(view.public, onto)[1], second_icon(icons))
            home = card_name(view, onto)
            said.append(_("It also fills {slots} on {project}.", slots=_both(fills), project=home))
        elif second_icon(icons):
            said.append(_("Its other icon is wasted."))
    return Preview(" ".join(said + _scoring(view, _events(view, move))), onto, fills)


def why_not(view: MatchView, card: Card) -> str:
    """Why a card in hand cannot be played on its holder's turn."""
    icons, name = rules_of(view).icons[card], card_name(view, card)
    if icons == PROBLEM:
        return _("{card} has nowhere to go: every Project has a Problem.", card=name)
    if POWER_UP in icons:
        return _("{card} has no Problem to solve, and no slot to fill.", card=name)
    return _(
        "{card} fits nowhere: you have no open slot for {icons}.", card=name, icons=_both(icons)
    )


def _filled(project: Project, icons: str) -> str:
    return "".join((Counter(project.needs) - Counter(fill(project.needs, icons))).elements())


def _both(letters: str) -> str:
    if len(letters) != 2:
        return icon_words(letters)
    return _("{one} and {other}", one=icon_words(letters[0]), other=icon_words(letters[1]))


def _trouble(mine: bool, needed: bool, fields: dict[str, str]) -> str:
    if needed and mine:
        return _("{card} fills the Problem slot on {project}, and blocks nothing.", **fields)
    if needed:
        return _("{card} would help {owner}: {project} needs a Problem.", **fields)
    if mine:
        return _("{card} would block your own {project}!", **fields)
    return _("{card} blocks {owner}'s {project}.", **fields)


def _solution(mine: bool, blocked: bool, fields: dict[str, str]) -> str:
    if blocked and mine:
        return _("{card} unblocks your {project}.", **fields)
    if blocked:
        return _("{card} would unblock {owner}'s {project}.", **fields)
    if mine:
        return _("{card} would remove the Problem that your {project} needs!", **fields)
    return _("{card} removes the Problem that {owner}'s {project} needs.", **fields)


def gift(view: MatchView, move: CardPlay) -> str:
    """What a move would score, if a rival gains by it and the player does not win."""
    events = _events(view, move)
    won = any(isinstance(event, Ended) and view.seat in event.winners for event in events)
    given = any(isinstance(event, Claimed) and event.seat != view.seat for event in events)
    return " ".join(_scoring(view, events)) if given and not won else ""


def _events(view: MatchView, move: CardPlay) -> list[Event]:
    return foresee(rules_of(view), view.sight, move)[1]


def _scoring(view: MatchView, events: Sequence[Event]) -> list[str]:
    said = []
    for event in events:
        match event:
            case Claimed(seat, _project, worth) if seat == view.seat:
                said.append(_("You score {points}!", points=points(worth)))
            case Claimed(seat, _project, worth):
                name = view.seats[seat].name
                said.append(_("{name} scores {points}!", name=name, points=points(worth)))
            case Ended(winners) if view.seat in winners:
                said.append(_("That wins the match."))
            case Ended():
                said.append(_("That loses the match."))
    return said
