"""Vaticano behind the game interface."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import product
from random import Random

from nopcore.errors import IllegalMove
from nopcore.games.deck import Deck
from nopcore.games.interface import Card, Game
from nopcore.games.network import Features
from nopcore.games.vaticano import play
from nopcore.games.vaticano.ai import heuristic
from nopcore.games.vaticano.ai.critic import FAULTS, VaticanoCritic
from nopcore.games.vaticano.ai.draws import other_draws
from nopcore.games.vaticano.ai.encoding import VaticanoEncoding
from nopcore.games.vaticano.ai.features import FeatureReader
from nopcore.games.vaticano.ai.heuristic import VaticanoSight
from nopcore.games.vaticano.ai.planner import QUICK_SURVEY, VaticanoPlanner
from nopcore.games.vaticano.ai.sampler import Sampler, before_any_choice
from nopcore.games.vaticano.cards import SIDES, Face
from nopcore.games.vaticano.deck import DECK_SCHEMA
from nopcore.games.vaticano.moves import Attacked, Event, Move, RoundBegan
from nopcore.games.vaticano.rules import Rules
from nopcore.games.vaticano.view import Board, Hand, State, Task
from nopcore.options import Option, Options
from nopcore.text import N_

TO_ACT: dict[tuple[Task, ...], tuple[int, ...]] = {
    tasks: tuple(seat for seat, task in enumerate(tasks) if task is not Task.WAIT)
    for tasks in product(Task, repeat=2)
}


class Vaticano(Game[State, Board, Hand, Move, Event]):
    """Vaticano: its options, and its rules and bots as a `Game`."""

    name = "vaticano"
    title = "Vaticano"
    version = 1
    seat_range = range(2, 3)
    usual_seats = 2
    sides = SIDES
    options = (
        Option(
            "side",
            "lot",
            N_("Side"),
            N_("The side of the table's creator."),
            choices=(*SIDES, "lot"),
        ),
        Option(
            "stalemate-rule",
            True,
            N_("Stalemate rule"),
            N_("After four rounds with no fall, the next attack cannot be stopped."),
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
        self._advisor = heuristic.Advisor(self.rules)

    @classmethod
    def most_seats(cls, deck: Deck) -> int:
        return 2

    def start(self, seed: bytes) -> tuple[State, list[Event]]:
        return play.deal(self.rules, seed)

    def apply(self, state: State, seat: int, move: Move) -> tuple[State, list[Event]]:
        if objection := self.rules.objection(state.board, state.hands[seat], seat, move):
            raise IllegalMove(objection)
        return play.Transition(self.rules, state).take(seat, move)

    def public(self, state: State) -> Board:
        return state.board

    def privates(self, state: State) -> tuple[Hand, ...]:
        return state.hands

    def to_act(self, public: Board) -> tuple[int, ...]:
        return TO_ACT[public.tasks]

    def legal(self, public: Board, private: Hand, seat: int) -> list[Move]:
        return self.rules.legal(public, private, seat)

    def winners(self, public: Board) -> tuple[int, ...]:
        return public.winners

    def scores(self, public: Board) -> tuple[int, ...]:
        return public.wins

    def order(self, public: Board) -> tuple[int, ...]:
        return public.guards, 1 - public.guards

    def tally(self, events: Sequence[Event]) -> dict[str, int]:
        return {
            "attacks": sum(isinstance(event, Attacked) for event in events),
            "rounds": sum(isinstance(event, RoundBegan) for event in events),
            "stops": sum(isinstance(e, Attacked) and e.stopped_by is not None for e in events),
        }

    def chosen(self, events: Sequence[Event]) -> list[tuple[int, Card]]:
        return [(event.seat, event.wielded) for event in events if isinstance(event, Attacked)]

    def advise(self, sight: VaticanoSight, rng: Random) -> Move:
        return self._advisor.advise(sight, rng)

    def plausible(self, sight: VaticanoSight) -> list[Move]:
        return self._advisor.plausible(sight)

    def explain(self, sight: VaticanoSight, move: Move) -> str:
        return self._advisor.explain(sight, move)

    def card_title(self, card: Card) -> str:
        return self.rules.faces[card].title

    def critic(self, sight: VaticanoSight) -> VaticanoCritic:
        return VaticanoCritic(self._advisor, sight)

    def untimed(self, sight: VaticanoSight) -> VaticanoSight:
        return before_any_choice(sight)

    def outcomes(
        self, states: Sequence[State], seat: int, move: Move, rng: Random
    ) -> list[tuple[float, State]]:
        return other_draws(self.rules, states, seat, move, rng)

    def planner(self, sight: VaticanoSight, rng: Random) -> VaticanoPlanner:
        return VaticanoPlanner(self._advisor, sight, rng)

    def encoding(self) -> VaticanoEncoding:
        return VaticanoEncoding(self.rules)

    def sampler(self, sight: VaticanoSight) -> Callable[[Random], State]:
        return Sampler(self._advisor, sight).deal

    def features(self, state: State) -> list[Features]:
        return self._reader.open_hands(state)

    def quick_move(self, sight: VaticanoSight, rng: Random) -> Move:
        return VaticanoPlanner(self._advisor, sight, rng, QUICK_SURVEY).quick_move(rng)

    @cached_property
    def _reader(self) -> FeatureReader:
        return FeatureReader(self._advisor)
