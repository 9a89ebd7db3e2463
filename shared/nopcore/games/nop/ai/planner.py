"""NOP for the search: which moves to compare, and rollouts to the seat's next turn."""

from functools import cache
from random import Random

from nopcore.games.interface import Sight
from nopcore.games.network import Network
from nopcore.games.nop.ai import heuristic
from nopcore.games.nop.ai.evaluation import outlook, outlooks
from nopcore.games.nop.ai.features import FeatureReader
from nopcore.games.nop.ai.sampler import Sampler
from nopcore.games.nop.moves import Move
from nopcore.games.nop.view import PLAY, Board, Hand, State
from nopcore.games.planner import Planner

WORK = 1000
WIDTH = 10
"""The most candidates, which only a big hand at a big table exceeds."""
HOPELESS = 0.05
"""A move that looks this much worse than the best is no candidate."""
GOLDEN = 0.6180339887498949
"""Steps of this size, round a circle, are evenly spread however many they are."""
BLUR = 0.03
"""`skilled` may take a move that looks this much worse, which leaves a step up to `hard`."""


class NopPlanner(Planner[State, Move]):
    """The `Planner` for one decision in NOP."""

    def __init__(self, reader: FeatureReader, network: Network, sight: heuristic.NopSight) -> None:
        self.rules, self.sight = reader.rules, sight
        self.work = WORK
        self._reader, self._network = reader, network
        self._sampler = Sampler(self.rules, sight)
        self._horizon = _turns_played(sight.public) + len(sight.public.scores)
        self._estimates = cache(self._estimate)
        self._draw: float | None = None
        self._worths: dict[object, float] = {}

    def candidates(self, rng: Random) -> list[Move]:
        rated = self._rate(self.sight.public, self.sight.private)
        least = max(rated.values()) - HOPELESS
        return [m for m in sorted(rated, key=lambda m: -rated[m])[:WIDTH] if rated[m] >= least]

    def deal(self, rng: Random) -> State:
        """The seat's next draw is much of the luck, so it is spread evenly over the deals."""
        self._draw = rng.random() if self._draw is None else (self._draw + GOLDEN) % 1
        return self._sampler.deal(rng, self._draw)

    def follow(self, state: State, seat: int, rng: Random) -> Move:
        """Rivals play as `normal`. This seat makes the move that leaves the best position."""
        board, hand = state.board, state.hands[seat]
        if seat != self.sight.seat:
            return heuristic.advise(self.rules, Sight(seat, board, hand, ()), rng)
        rated = self._rate(board, hand)
        return max(rated, key=rated.__getitem__)

    def worth(self, state: State) -> float | None:
        board, seat = state.board, self.sight.seat
        if board.winners:
            return (seat in board.winners) / len(board.winners)
        if board.phase is not PLAY or board.turn != seat or _turns_played(board) < self._horizon:
            return None
        # Many deals lead to the same position, but for which copy of a card was drawn or played.
        hand = state.hands[seat]
        projects = [
            (owner, project.card, project.needs, project.blocked, project.blocked_turns)
            for owner, own in enumerate(board.projects)
            for project in own
        ]
        held = sorted([self.rules.icons[card] for card in hand.cards])
        key = *projects, *held, hand.reserve, board.scores, board.hand_sizes, board.opened_extra
        if key not in self._worths:
            self._worths[key] = max(self._rate(board, hand).values())
        return self._worths[key]

    def estimate(self, move: Move) -> float:
        return self._estimates(move)

    def quick_move(self, rng: Random) -> Move:
        """A move that leaves the best position or nearly, with no rollout."""
        rated = self._rate(self.sight.public, self.sight.private)
        return max(rated, key=lambda move: rated[move] + BLUR * rng.random())

    def _estimate(self, move: Move) -> float:
        sight = self.sight
        found = outlook(self._reader, sight.public, sight.private, sight.seat, move)
        return self._network.chance(found)

    def _rate(self, board: Board, hand: Hand) -> dict[Move, float]:
        """This seat's chance to win after each of its moves."""
        found = outlooks(self._reader, board, hand, self.sight.seat)
        return {move: self._network.chance(outlook) for move, outlook in found.items()}


def _turns_played(board: Board) -> int:
    seats = len(board.scores)
    return board.round * seats + (board.turn - board.first) % seats
