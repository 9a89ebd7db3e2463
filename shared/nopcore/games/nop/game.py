"""NOP behind the game interface."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random

from nopcore.errors import IllegalMove
from nopcore.games.deck import Deck
from nopcore.games.interface import Card, Game
from nopcore.games.network import Features, Outlook
from nopcore.games.nop import play
from nopcore.games.nop.ai import evaluation, heuristic
from nopcore.games.nop.ai.critic import FAULTS, NopCritic
from nopcore.games.nop.ai.draws import other_draws
from nopcore.games.nop.ai.encoding import NopEncoding
from nopcore.games.nop.ai.features import FeatureReader
from nopcore.games.nop.ai.heuristic import NopSight
from nopcore.games.nop.ai.planner import NopPlanner
from nopcore.games.nop.ai.sampler import Sampler, before_any_choice
from nopcore.games.nop.cards import Face
from nopcore.games.nop.deck import DECK_SCHEMA
from nopcore.games.nop.moves import Added, Claimed, Event, Move, Passed, Solved, Started, Troubled
from nopcore.games.nop.rules import DEALT, Rules, to_act
from nopcore.games.nop.view import Board, Hand, State
from nopcore.options import Option, Options
from nopcore.text import N_


class Nop(Game[State, Board, Hand, Move, Event]):
    """NOP The Card Game: its options, and its rules and bots as a `Game`."""

    name = "nop"
    title = "NOP"
    version = 1
    seat_range = range(2, 7)
    usual_seats = 3
    options = (
        Option("target", 10, N_("Target"), N_("Points to win."), bounds=(3, 30)),
        Option(
            "second-project",
            False,
            N_("Second Project"),
            N_("Blocked for three turns, you may open another Project."),
        ),
        Option(
            "finish-round",
            False,
            N_("Finish the round"),
            N_("Everyone gets the same number of turns."),
        ),
    )
    faults = FAULTS
    deck_schema = DECK_SCHEMA
    row_type = Face
    public_type = Board
    private_type = Hand
    move_type = Move
    event_type = Event

    def __init__(self, deck: Deck, values: Options, seats: int) -> None:
        super().__init__(deck, values, seats)
        self.rules = Rules(deck, self.values)
        self.faces = self.rules.faces

    @classmethod
    def most_seats(cls, deck: Deck) -> int:
        rules = cls(deck, {}, cls.usual_seats).rules
        return min(len(rules.projects) // DEALT, len(rules.production) // DEALT, cls.seat_range[-1])

    def start(self, seed: bytes) -> tuple[State, list[Event]]:
        return play.deal(self.rules, self.seats, seed)

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, list[Event]]:
        if objection := self.rules.objection(state.board, state.hands[seat], seat, move):
            raise IllegalMove(objection)
        return play.Transition(self.rules, state, seat).take(move)

    def public(self, state: State) -> Board:
        return state.board

    def privates(self, state: State) -> tuple[Hand, ...]:
        return state.hands

    def to_act(self, public: Board) -> tuple[int, ...]:
        return to_act(public)

    def legal(self, public: Board, private: Hand, seat: int) -> list[Move]:
        return self.rules.legal(public, private, seat)

    def winners(self, public: Board) -> tuple[int, ...]:
        return public.winners

    def scores(self, public: Board) -> tuple[int, ...]:
        return public.scores

    def order(self, public: Board) -> tuple[int, ...]:
        return tuple((public.first + step) % self.seats for step in range(self.seats))

    def tally(self, events: Sequence[Event]) -> dict[str, int]:
        return {
            "claims": sum(isinstance(event, Claimed) for event in events),
            "passes": sum(isinstance(event, Passed) for event in events),
        }

    def chosen(self, events: Sequence[Event]) -> list[tuple[int, Card]]:
        return [
            (event.seat, event.project if isinstance(event, Started) else event.card)
            for event in events
            if isinstance(event, (Added, Troubled, Solved, Started))
        ]

    def advise(self, sight: NopSight, rng: Random) -> Move:
        return heuristic.advise(self.rules, sight, rng)

    def plausible(self, sight: NopSight) -> list[Move]:
        return heuristic.plausible(self.rules, sight)

    def explain(self, sight: NopSight, move: Move) -> str:
        return heuristic.explain(self.rules, sight, move)

    def critic(self, sight: NopSight) -> NopCritic:
        return NopCritic(self.rules, sight)

    def untimed(self, sight: NopSight) -> NopSight:
        return before_any_choice(sight)

    def outcomes(
        self, states: Sequence[State], seat: int, move: Move, rng: Random
    ) -> list[tuple[float, State]]:
        return other_draws(self.rules, states[-1], seat, move, rng)

    def planner(self, sight: NopSight, rng: Random) -> NopPlanner:
        assert self.weights.moves is not None
        return NopPlanner(self._reader, self.weights.moves, sight)

    def encoding(self) -> NopEncoding:
        return NopEncoding(self.rules, self.seats)

    def sampler(self, sight: NopSight) -> Callable[[Random], State]:
        return Sampler(self.rules, sight).deal

    def features(self, state: State) -> list[Features]:
        return self._reader.open_hands(state)

    def outlooks(self, sight: NopSight) -> dict[Move, Outlook]:
        return evaluation.outlooks(self._reader, sight.public, sight.private, sight.seat)

    def quick_move(self, sight: NopSight, rng: Random) -> Move:
        return self.planner(sight, rng).quick_move(rng)

    @cached_property
    def _reader(self) -> FeatureReader:
        return FeatureReader(self.rules)
