"""A position of NOP as a network reads it.

Points and work are measured in turns of the deck in play, so one network serves other decks too.
Whoever changes a measure must fit the weights again, and raise their `format`.
"""

from functools import lru_cache
from math import sqrt
from statistics import median
from typing import NamedTuple

from nopcore.games.interface import Card
from nopcore.games.network import Features
from nopcore.games.nop.ai.pace import Held, pace_of
from nopcore.games.nop.cards import POWER_UP, PROBLEM, STAR
from nopcore.games.nop.rules import BIG_HAND, Rules
from nopcore.games.nop.view import PLAY, Board, Hand, Phase, State

TURNS_A_SLOT = 0.92
FOR_WINNING = 2.0
"""What it adds to a Project's worth, in turns, that it would end the match."""
KEPT = 2048
"""The size of each cache."""

_Work = tuple[Card, str, bool]
"""A Project in play: its card, its open slots with a Power Up for a block, and if it is blocked."""


class _SeatPart(NamedTuple):
    """One seat's part of the features, and roughly how many `turns` it is from winning."""

    turns: float
    features: Features


class FeatureReader:
    """Measures positions for one deck and one set of options."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._plan = pace_of(tuple(rules.icons[card] for card in rules.production)).plan
        points = [rules.points[card] for card in rules.projects]
        slots = sum(len(rules.icons[card]) for card in rules.projects)
        self._usual_points = median(points)
        self._turns_a_point = TURNS_A_SLOT * slots / sum(points)
        self._options = bytes([rules.finish_round, rules.second_project])
        self._with_hand = lru_cache(KEPT)(self._measure_with_hand)
        self._on_table = lru_cache(KEPT)(self._measure_on_table)
        self._projects = lru_cache(KEPT)(self._measure_projects)
        self._reserve = lru_cache(KEPT)(self._measure_reserve)

    def open_hands(self, state: State) -> list[Features]:
        """Each seat's features with all hands known: its own part, and its leading rival's."""
        board, icons = state.board, self.rules.icons
        parts = [self._own(board, hand, seat, False) for seat, hand in enumerate(state.hands)]
        letters = ["".join([icons[card] for card in hand.cards]) for hand in state.hands]
        everyone, rows = "".join(letters), []
        for seat, own in enumerate(letters):
            rivals = {other: its for other, its in enumerate(parts) if other != seat}
            threats = [min(3, everyone.count(i) - own.count(i)) for i in (PROBLEM, POWER_UP)]
            rows.append(parts[seat].features + self._against(board, seat, rivals) + bytes(threats))
        return rows

    def own_hand(self, board: Board, hand: Hand, seat: int, drawing: bool) -> Features:
        """One seat's features from its own views. With `drawing`, it has a card yet to draw."""
        rivals = {
            other: self._on_table(
                _works(board, other),
                self._goal(board, other),
                board.hand_sizes[other],
                board.opened_extra[other],
            )
            for other in range(len(board.scores))
            if other != seat
        }
        return self._own(board, hand, seat, drawing).features + self._against(board, seat, rivals)

    def _goal(self, board: Board, seat: int) -> int:
        """The points that a seat still needs."""
        scores, target = board.scores, self.rules.target
        if self.rules.finish_round:
            target = max(target, 1 + max(scores[:seat] + scores[seat + 1 :]))
        return max(0, target - scores[seat])

    def _own(self, board: Board, hand: Hand, seat: int, drawing: bool) -> _SeatPart:
        icons, works = self.rules.icons, _works(board, seat)
        if hand.chosen is not None:
            works = ((hand.chosen, icons[hand.chosen], False),)
        held = tuple(sorted([icons[card] for card in hand.cards]))
        goal, opened = self._goal(board, seat), board.opened_extra[seat]
        return self._with_hand(works, goal, held, hand.reserve, opened, drawing)

    def _against(self, board: Board, seat: int, rivals: dict[int, _SeatPart]) -> Features:
        """The leading rival in full, the next two in brief, and who moves when."""
        seats, mover = len(board.scores), board.turn
        if board.phase is Phase.REPLACE and not board.again:
            mover += 1
        leader, *others = sorted(rivals, key=rivals.__getitem__)
        behind = bytes([_root(rivals[other].turns) for other in others[:2]]).ljust(2, b"\0")
        wait, its_wait = (seat - mover) % seats, (leader - mover) % seats
        choosing = board.phase is not PLAY and seat in board.choosing
        # With `finish-round`, it matters who has a turn left in this one.
        turns_left = seats - (mover - board.first) % seats if self.rules.finish_round else 0
        order = wait, not wait, wait < its_wait, choosing, wait < turns_left, its_wait < turns_left
        return rivals[leader].features + behind + bytes(order) + self._options

    def _measure_on_table(
        self, works: tuple[_Work, ...], goal: int, size: int, opened: bool
    ) -> _SeatPart:
        """What everyone can see of a seat."""
        ranked = self._ranked(works, (), goal)
        features, left, turns = self._projects(ranked, goal)
        if ranked:
            turns += self._plan(ranked[0][1], ()).turns
        hand = _hand_size(size, opened)
        return _SeatPart(turns, features + hand + bytes([_root(turns), _soon(turns), left == 0]))

    def _measure_with_hand(
        self,
        works: tuple[_Work, ...],
        goal: int,
        held: Held,
        reserve: tuple[Card, ...],
        opened: bool,
        drawing: bool,
    ) -> _SeatPart:
        """What the table shows of a seat, and what its cards can do for its Projects."""
        works = self._ranked(works, held, goal)
        projects, left, beyond = self._projects(works, goal)
        main = self._plan(works[0][1] if works else "", held)
        turns, second = main.turns + beyond, bytes(4)
        if len(works) > 1:
            after, shared = self._plan(works[1][1], main.spare), self._plan(works[1][1], held)
            paces = _quarters(after.turns), _soon(after.turns), _soon(shared.turns)
            second = bytes([*paces, min(shared.plays, 6)])
        letters = "".join(held)
        parts = (
            projects,
            _progress(main.turns, main.plays, main.missing, not left),
            second,
            _spare_cards(main.spare),
            bytes([POWER_UP in letters, PROBLEM in letters, drawing, _root(turns), _soon(turns)]),
            _hand_size(len(held) + drawing, opened),
            self._reserve(reserve, main.spare, left) if left and reserve else bytes(8),
        )
        return _SeatPart(turns, b"".join(parts))

    def _ranked(self, works: tuple[_Work, ...], held: Held, goal: int) -> tuple[_Work, ...]:
        """The main Project first: the one whose points most exceed the turns that it takes."""
        if len(works) < 2:
            return works

        def loss(work: _Work) -> float:
            points = self.rules.points[work[0]]
            worth = self._turns_a_point * min(goal, points) + FOR_WINNING * (points >= goal)
            return self._plan(work[1], held).turns - worth

        return tuple(sorted(works, key=loss))

    def _measure_projects(
        self, ranked: tuple[_Work, ...], goal: int
    ) -> tuple[Features, int, float]:
        """The first two Projects, then the points needed beyond the main one, and their turns."""
        rules, measures = self.rules, list[int]()
        left = after = goal
        for card, needs, blocked in ranked[:2]:
            points, asks = rules.points[card], PROBLEM in rules.icons[card]
            after = max(0, after - points)
            if not measures:
                left = after
            measures += (
                1,
                _quarters(self._plan(needs, ()).turns),
                min(len(needs), 9),
                len(needs) == 1,
                min(needs.count(STAR), 3),
                POWER_UP in needs,
                PROBLEM in needs,
                blocked,
                not blocked and not asks,
                asks and PROBLEM not in needs,
                _quarters(min(goal, points) * self._turns_a_point),
                points >= goal,
                not after,
            )
        measures += [0] * (26 - len(measures))
        beyond, usual = left * self._turns_a_point, self._usual_points
        measures += [2 * left <= halves * usual for halves in (1, 2, 3, 4, 6)]
        measures += (_root(beyond), _root(goal * self._turns_a_point), not goal)
        return bytes(measures), left, beyond

    def _measure_reserve(self, reserve: tuple[Card, ...], spare: Held, left: int) -> Features:
        """How well the Projects in reserve would score `left` points, with `spare` and without."""
        cold, warm, winning, plays = [], [], [0], 0
        for card in reserve:
            icons, points = self.rules.icons[card], self.rules.points[card]
            worth = self._turns_a_point * min(left, points)
            forecast = self._plan(icons, spare)
            cold.append(worth - self._plan(icons, ()).turns)
            warm.append(worth - forecast.turns)
            plays = max(plays, forecast.plays)
            if points >= left:
                winning.append(_soon(forecast.turns))
        gains = [_quarters(2 * (gain + 5)) for gain in (max(cold), min(cold), max(warm), min(warm))]
        return bytes([*gains, max(winning), len(winning) > 1, min(plays, 6), len(reserve) > 2])


def _works(board: Board, seat: int) -> tuple[_Work, ...]:
    return tuple(
        [(p.card, p.needs + POWER_UP * p.blocked, p.blocked) for p in board.projects[seat]]
    )


@lru_cache(KEPT)
def _progress(turns: float, plays: int, missing: str, last: bool) -> Features:
    """A hand's forecast for the main Project, which is the `last` if it would win."""
    cards = min(plays, 6), plays > 0, min(len(missing), 8), not missing, not missing and plays == 1
    slots = len(missing) == 1, POWER_UP in missing, PROBLEM in missing, len(set(missing))
    return bytes([_quarters(turns), _soon(turns), *cards, *slots, _soon(turns) * last])


@lru_cache(KEPT)
def _spare_cards(spare: Held) -> Features:
    """The cards that the main Project has no use for."""
    letters = "".join(spare)
    power_ups, problems = letters.count(POWER_UP), letters.count(PROBLEM)
    doubles, kinds = len(letters) - len(spare), len(set(letters) - {POWER_UP, PROBLEM})
    special = power_ups > 0, min(power_ups, 3), problems > 0, min(problems, 3)
    return bytes([*special, min(doubles, 4), min(len(spare), 7), kinds])


@lru_cache(KEPT)
def _hand_size(size: int, opened: bool) -> Features:
    """A big hand brings another Project, once in a match."""
    short = 0 if opened else BIG_HAND - size
    return bytes([min(size, 9), opened, short == 2, short == 1, not opened and short <= 0])


def _quarters(turns: float) -> int:
    return 100 if turns > 25 else int(4 * turns + 0.5) if turns > 0 else 0


def _soon(turns: float) -> int:
    return int(100 / (1 + turns))


def _root(turns: float) -> int:
    """Luck evens out, so a turn counts for less in a long race."""
    return int(20 * sqrt(turns)) if turns < 100 else 200
