"""NOP for the search: which moves to compare, and rollouts through the seat's next turn."""

from random import Random

from msgspec.structs import replace

from nopcore.games.interface import Sight
from nopcore.games.nop.ai import heuristic
from nopcore.games.nop.ai.evaluation import Evaluation
from nopcore.games.nop.ai.sampler import Sampler
from nopcore.games.nop.moves import AddComponent, CauseProblem, Move, Pass, SolveProblem
from nopcore.games.nop.play import Transition
from nopcore.games.nop.rules import PASS, Rules, to_act
from nopcore.games.nop.view import PLAY, Board, State
from nopcore.games.planner import Planner

WORK = 1000
WIDTH = 10
"""The most candidates, which only a big hand at a big table exceeds."""
ROLLOUT_WIDTH = 5
QUICK_DEALS = 2


class NopPlanner(Planner[State, Move]):
    """The `Planner` for one decision in NOP."""

    def __init__(self, rules: Rules, sight: heuristic.NopSight) -> None:
        self.rules, self.sight = rules, sight
        self.work = WORK
        self._sampler = Sampler(rules, sight)
        self._evaluation = Evaluation(rules, sight.seat)
        self._horizon = _turns_played(sight.public) + len(sight.public.scores) + 1

    def candidates(self, rng: Random) -> list[Move]:
        return self._shortlist(self.sight, WIDTH)

    def deal(self, rng: Random) -> State:
        return self._sampler.deal(rng)

    def follow(self, state: State, seat: int, rng: Random) -> Move:
        """Rivals play as `normal`. This seat tries each move, or its plans would be wasted."""
        view: heuristic.NopSight = Sight(seat, state.board, state.hands[seat], ())
        if seat != self.sight.seat:
            return heuristic.advise(self.rules, view, rng)
        moves = self._shortlist(view, ROLLOUT_WIDTH)
        if len(moves) == 1:
            return moves[0]
        # From the other end of the piles, so as not to choose by the card that it will draw.
        blind = replace(state, pile=state.pile[:3], project_pile=state.project_pile[:3])
        return max(moves, key=lambda move: self.estimate(self._after(blind, seat, move), rng))

    def worth(self, state: State) -> float | None:
        board = state.board
        if board.winners or (board.phase is PLAY and _turns_played(board) >= self._horizon):
            return self._evaluation.chance(state)
        return None

    def estimate(self, state: State, rng: Random) -> float:
        while state.board.phase is not PLAY and not state.board.winners:
            seat = to_act(state.board)[0]
            move = heuristic.advise(
                self.rules, Sight(seat, state.board, state.hands[seat], ()), rng
            )
            state = self._after(state, seat, move)
        return self._evaluation.chance(state)

    def quick_move(self, rng: Random) -> Move:
        """The candidate that leaves the best position, with no rollout."""
        deals, seat = [self.deal(rng) for _ in range(QUICK_DEALS)], self.sight.seat
        return max(
            self.candidates(rng),
            key=lambda move: sum(self.estimate(self._after(d, seat, move), rng) for d in deals),
        )

    def _after(self, state: State, seat: int, move: Move) -> State:
        return Transition(self.rules, state, seat).take(move)[0]

    def _shortlist(self, view: heuristic.NopSight, width: int) -> list[Move]:
        """The legal moves, where cards with the same icons and points count as one."""
        rules = self.rules
        distinct: dict[object, Move] = {}
        for move in rules.legal(view.public, view.private, view.seat):
            if isinstance(move, AddComponent | CauseProblem | SolveProblem):
                onto = move.onto if isinstance(move, SolveProblem) else None
                distinct[type(move), rules.icons[move.card], move.project, onto] = move
            elif isinstance(move, Pass):
                distinct[move] = move
            else:
                distinct[rules.icons[move.card], rules.points[move.card]] = move
        moves = list(distinct.values())
        if len(moves) > width:
            # Passing builds up the hand, which the quick rating does not see.
            moves.sort(key=lambda move: (move is not PASS, -heuristic.rate(rules, view, move)[0]))
        return moves[:width]


def _turns_played(board: Board) -> int:
    seats = len(board.scores)
    return board.round * seats + (board.turn - board.first) % seats
