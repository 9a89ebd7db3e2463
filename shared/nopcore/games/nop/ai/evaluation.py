"""Who is likely to win a match of NOP, judged by the turns that each seat still needs.

The weights were fitted together (see docs/bot-levels.md), so one alone means little.
"""

from functools import cache
from math import exp, sqrt
from statistics import median

from nopcore.games.interface import Card
from nopcore.games.nop.ai.pace import Held, pace_of
from nopcore.games.nop.cards import POWER_UP, PROBLEM
from nopcore.games.nop.rules import BIG_HAND, DEALT, Rules
from nopcore.games.nop.view import Hand, Project, State

FAR = 14.4
"""With this many turns of work beyond the present Project, the match is still `early`."""
TURNS_A_SLOT = 0.92
NEW_PROJECT = 0.5
"""The turns lost to a Project that is not yet known."""
HOPELESS = 200.0
"""The turns of a seat that has run out of Projects."""


class Evaluation:
    """Estimates one seat's chance to win from a state.

    Make one for each decision, as it keeps every answer.
    """

    def __init__(self, rules: Rules, seat: int) -> None:
        self.rules, self.seat = rules, seat
        self._plan = pace_of(tuple(rules.icons[card] for card in rules.production)).plan
        points = [rules.points[card] for card in rules.projects]
        slots = sum(len(rules.icons[card]) for card in rules.projects)
        self._usual_points = median(points)
        self._turns_a_point = TURNS_A_SLOT * slots / sum(points)
        self._turns = cache(self._weigh)
        self._icons = cache(lambda cards: tuple(sorted([rules.icons[card] for card in cards])))
        self._letters = cache(lambda cards: "".join(self._icons(cards)))

    def chance(self, state: State) -> float:
        board = state.board
        if board.winners:
            return (self.seat in board.winners) / len(board.winners)
        seats, goal = len(board.scores), max(self.rules.target, max(board.scores) + 1)
        held = [self._letters(hand.cards) for hand in state.hands]
        turns = []
        for seat, hand in enumerate(state.hands):
            against = "".join(held[:seat] + held[seat + 1 :])
            turns.append(
                self._turns(
                    seat == self.seat,
                    board.projects[seat],
                    hand,
                    goal - board.scores[seat],
                    (seat - board.turn) % seats / seats,
                    board.opened_extra[seat],
                    PROBLEM in against,
                    POWER_UP in against,
                )
            )
        least = min(turns)
        spread = sqrt(max(1.0, least))
        odds = [exp((least - needed) / spread) for needed in turns]
        return odds[self.seat] / sum(odds)

    def _weigh(
        self,
        own: bool,
        projects: tuple[Project, ...],
        hand: Hand,
        goal: int,
        wait: float,
        opened_extra: bool,
        rival_problem: bool,
        rival_power_up: bool,
    ) -> float:
        """The turns that a seat needs to score `goal` points, if `wait` rounds pass first.

        The main Project is `last` if it would win, `exposed` if a rival could block it for long,
        and `fragile` if a rival could take away the Problem that it needs.
        """
        if not projects:
            return HOPELESS
        held = self._icons(hand.cards)
        main, *others = projects
        if others:
            main, *others = sorted(projects, key=lambda p: -self._gain(p, held, goal, 2.0))
        turns, plays, missing, spare = self._plan(_needs(main), held)
        soon, few = 1 / (1 + turns), self._usual_points
        left = max(0, goal - self.rules.points[main.card])
        last, early = not left, min(1.0, left * self._turns_a_point / FAR)
        next_cold, next_spread, next_warm = self._reserve(hand.reserve, spare, left)
        second = max([0.0, *(1 + self._gain(other, spare, left) for other in others)])
        letters = "".join(spare)
        power_ups, problems = letters.count(POWER_UP), letters.count(PROBLEM)
        doubles, extra_cards = len(letters) - len(spare), min(len(held), BIG_HAND + 1) - DEALT
        another = bool(others) or (not opened_extra and len(held) >= BIG_HAND)
        exposed = rival_problem and not power_ups and main.problem is None
        exposed = exposed and PROBLEM not in main.needs
        fragile = rival_power_up and main.problem is not None and not main.blocked
        # A term, and the turns that it adds for the searching seat and for a rival.
        terms = (
            (1, 1.96, 2.01),
            (wait, 0.75, 0.75),
            # The main Project
            (turns, 0.38, 0.30),
            (turns * early, -0.12, -0.18),
            (soon, -0.55, -3.15),
            (soon * last, -1.06, -2.31),
            (plays, 0.18, 0.32),
            (len(missing), 0.26, 0.45),
            (missing.count(POWER_UP), 0.32, -0.06),
            (main.blocked, -0.09, -0.19),
            # The points beyond it
            (left * self._turns_a_point, 0.366, 0.369),
            (0 < left <= few / 2, -0.26, -0.90),
            (few / 2 < left <= few, -0.21, -0.65),
            (next_cold, 0.15, 0.27),
            (next_warm, 0.08, 0.14),
            (next_spread * early, 0.11, 0.18),
            # The cards that it has no use for
            (power_ups > 0, -0.31, -0.32),
            (power_ups > 1, -0.21, -0.20),
            ((power_ups > 0) * last, 0.29, 0.40),
            (problems > 0, -0.34, -0.07),
            (problems > 1, -0.18, -0.23),
            (problems * early, -0.22, -0.04),
            (problems > 0 and not rival_power_up, -0.14, -0.43),
            (doubles, -0.12, -0.29),
            (doubles * early, -0.34, -0.11),
            # A big hand, and the Project that it brings
            (extra_cards > 0, -0.74, -0.06),
            (extra_cards * early, 0.29, -0.35),
            ((not opened_extra and len(held) == BIG_HAND - 1) * early, -0.75, -0.17),
            (another, -0.15, 0.49),
            (another * early, -1.34, -0.68),
            (second, -0.30, -0.55),
            (bool(others) and others[0].blocked, 0.07, -0.24),
            # What a rival's cards could do
            (exposed * last, 0.41, 0.43),
            (exposed * soon * wait, 2.56, 3.16),
            (fragile, 1.46, 0.74),
            (fragile and problems > 0, -1.25, -0.77),
        )
        return sum([term * (ours if own else theirs) for term, ours, theirs in terms if term])

    def _gain(self, project: Project, held: Held, goal: int, for_winning: float = 0.0) -> float:
        """What a Project's points are worth in turns, less the turns that it still takes."""
        points = self.rules.points[project.card]
        worth = self._turns_a_point * min(goal, points) + for_winning * (points >= goal)
        return worth - self._plan(_needs(project), held).turns

    def _reserve(self, reserve: tuple[Card, ...], spare: Held, left: int) -> tuple[float, ...]:
        """Turns to score `left` points by way of the best Project in reserve, with no cards.

        Then how many more the worst would take, and the turns for the best with `spare` in hand.
        """
        if not left or not reserve:
            return (rest := left * self._turns_a_point), 0.0, rest
        cold, warm = [], []
        for card in reserve:
            short = left - self.rules.points[card]
            # A claim gives another play, which saves a turn.
            rest = (short * self._turns_a_point + NEW_PROJECT if short > 0 else 0.0) - 1
            cold.append(rest + self._plan(self.rules.icons[card], ()).turns)
            warm.append(rest + self._plan(self.rules.icons[card], spare).turns)
        return min(cold), min(4.0, max(cold) - min(cold)), min(warm)


def _needs(project: Project) -> str:
    """A block takes a Power Up, just as a Power Up slot does."""
    return project.needs + POWER_UP if project.blocked else project.needs
