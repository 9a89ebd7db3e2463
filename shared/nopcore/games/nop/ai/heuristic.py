"""A sensible way to play NOP: each move is rated by what it does at once."""

from functools import lru_cache
from math import sqrt
from random import Random

from nopcore.arithmetic import total
from nopcore.games.interface import Card, Sight
from nopcore.games.nop.ai.pace import use
from nopcore.games.nop.cards import POWER_UP, PROBLEM, STAR, fill, second_icon
from nopcore.games.nop.moves import (
    AddComponent,
    CauseProblem,
    ChooseProject,
    Event,
    Move,
    OpenProject,
    SolveProblem,
)
from nopcore.games.nop.rules import Rules
from nopcore.games.nop.view import Board, Hand, Project
from nopcore.text import N_

NopSight = Sight[Board, Hand, Event]
Rating = tuple[float, str]
"""A move's worth, in ordinary slots filled, and the reason for it. Passing is worth 0."""

EFFORT = {STAR: 0.7, POWER_UP: 1.5, PROBLEM: 1.8}
"""How hard a slot is to fill, where the others count 1."""
CLAIM = 5.0
SPARE_POWER_UP = 0.6
"""What a Power Up is worth in hand, against a block to come."""

PASSING = N_("No card of yours would help now, so pass and draw.")
SAVING = N_("Your cards are worth more in hand for now, and a pass draws another.")
SUITS = N_("This Project suits your hand, and the points that you still need.")
HARMFUL = N_("Every other move is worse.")
BEST_PROJECT = N_("With your hand, this Project gives the most points for the work.")
EXTRA_PROJECT = N_("Another Project costs no turn, and gives your cards more uses.")
CLAIMS = N_("This finishes your Project, and you score it.")
FILLS_TWO = N_("This card fills two slots at once.")
FILLS = N_("This brings your Project a step nearer.")
NEEDED_PROBLEM = N_("Your Project asks for a Problem, so this one blocks nothing.")
BLOCKS = N_("This blocks a rival, who will need a Power Up to score.")
UNBLOCKS = N_("This frees your Project, which cannot score while blocked.")
UNDOES = N_("Your rival needs that Problem, and will have to find another.")
SECOND_ICON = N_("The card's second icon goes on your own Project.")


@lru_cache(maxsize=4096)
def effort(needs: str) -> float:
    return total(EFFORT.get(slot, 1.0) for slot in needs)


def advise(rules: Rules, sight: NopSight, rng: Random) -> Move:
    moves = rules.legal(sight.public, sight.private, sight.seat)
    if len(moves) == 1:
        return moves[0]
    worths = [rate(rules, sight, move)[0] for move in moves]
    best = max(worths)
    return rng.choice([move for move, worth in zip(moves, worths, strict=True) if worth == best])


def plausible(rules: Rules, sight: NopSight) -> list[Move]:
    """The moves that do some good; failing those, the ones that do no harm."""
    moves = rules.legal(sight.public, sight.private, sight.seat)
    rated = [(move, rate(rules, sight, move)[0]) for move in moves]
    return [move for move, worth in rated if worth > 0] or [m for m, worth in rated if worth == 0]


def explain(rules: Rules, sight: NopSight, move: Move) -> str:
    """The search may choose what the rating would not, and the reason must still be true."""
    worth, reason = rate(rules, sight, move)
    moves = rules.legal(sight.public, sight.private, sight.seat)
    if any(rate(rules, sight, other)[0] > worth for other in moves):
        return {PASSING: SAVING, BEST_PROJECT: SUITS}.get(reason, reason)
    return reason


def rate(rules: Rules, sight: NopSight, move: Move) -> Rating:
    if isinstance(move, AddComponent):
        icons = rules.icons[move.card]
        worth, reason = _progress(rules, sight.public.locate(move.project)[2], icons)
        return worth - SPARE_POWER_UP * (POWER_UP in icons), reason
    if isinstance(move, CauseProblem):
        return _rate_problem(rules, sight, move)
    if isinstance(move, SolveProblem):
        return _rate_solution(rules, sight, move)
    if isinstance(move, ChooseProject):
        return _yield(rules, sight, move.card), BEST_PROJECT
    if isinstance(move, OpenProject):
        return 100 + _yield(rules, sight, move.card), EXTRA_PROJECT
    return 0.0, PASSING


def _progress(rules: Rules, project: Project, icons: str) -> Rating:
    left = fill(project.needs, icons)
    worth = effort(project.needs) - effort(left)
    if not left and not project.blocked:
        return worth + CLAIM + rules.points[project.card], CLAIMS
    # Of two Projects, the one nearer its end comes first.
    worth *= 1 + 0.1 / (1 + len(left) + 3 * project.blocked)
    return worth, FILLS_TWO if len(project.needs) - len(left) > 1 else FILLS


def _rate_problem(rules: Rules, sight: NopSight, move: CauseProblem) -> Rating:
    owner, _, project = sight.public.locate(move.project)
    if (PROBLEM in project.needs) != (owner == sight.seat):
        return -CLAIM, HARMFUL
    if owner != sight.seat:
        return _threat(rules, sight.public, owner, project), BLOCKS
    if project.needs == PROBLEM:
        return effort(PROBLEM) + CLAIM + rules.points[project.card], CLAIMS
    return effort(PROBLEM), NEEDED_PROBLEM


def _rate_solution(rules: Rules, sight: NopSight, move: SolveProblem) -> Rating:
    board = sight.public
    owner, _, project = board.locate(move.project)
    gain, reason = 0.0, UNDOES
    if move.onto is not None:
        icon = second_icon(rules.icons[move.card])
        gain, reason = _progress(rules, board.locate(move.onto)[2], icon)
        reason = CLAIMS if reason == CLAIMS else SECOND_ICON
    if project.blocked != (owner == sight.seat):
        return gain - 2 * CLAIM, HARMFUL
    if owner != sight.seat:
        worth = gain + _threat(rules, board, owner, project) - SPARE_POWER_UP
        return worth, CLAIMS if reason == CLAIMS else UNDOES
    left = project.needs
    if move.onto == project.card:
        left = fill(left, second_icon(rules.icons[move.card]))
    if not left:
        return gain + CLAIM + rules.points[project.card], CLAIMS
    return gain + 0.6, CLAIMS if reason == CLAIMS else UNBLOCKS


def _threat(rules: Rules, board: Board, owner: int, project: Project) -> float:
    """What it is worth to hold up a rival's Project: more as it nears its end, and the match's."""
    score = board.scores[owner] + rules.points[project.card]
    urgency = 4.0 if score >= rules.target else 1 + score / rules.target
    return 2 * urgency / (1 + len(project.needs)) / sqrt(len(board.scores) - 1)


def _yield(rules: Rules, sight: NopSight, card: Card) -> float:
    """Points that count for each turn of work, where the cards in hand make light work."""
    needs = left = rules.icons[card]
    for held in sight.private.cards:
        left = use(left, rules.icons[held])
    points = rules.points[card]
    if not rules.finish_round:
        points = min(points, rules.target - sight.public.scores[sight.seat])
    return (points + 0.01) / (1 + effort(needs) + effort(left))
