"""What a game must offer for tables, bots, replays and the lab to run it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Protocol, TypeVar

import msgspec

from nopcore.convert import converter
from nopcore.errors import Malformed
from nopcore.games.critic import Critic
from nopcore.games.deck import Deck
from nopcore.games.deck_schema import DeckSchema
from nopcore.games.encoding import Encoding
from nopcore.games.network import Features, Outlook
from nopcore.games.planner import Move, Planner, State
from nopcore.games.weights import TableWeights, weights_for
from nopcore.options import Option, Options
from nopcore.text import N_

Card = Annotated[int, "card"]
"""One physical card: its place in the deck, with each row repeated `copies` times."""

Public = TypeVar("Public")
Private = TypeVar("Private")
Event = TypeVar("Event")
T = TypeVar("T")


class Packed(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A move, an event or a part of a view. It travels as an array, so add fields at the end."""

    json_type: ClassVar[str]
    """The `type` of a move or an event in `--json`. It is public, as the fields' names are."""


class Named(Protocol):
    """What the row of any card has, whatever the game: a type and a name."""

    @property
    def type(self) -> str: ...

    @property
    def name(self) -> str: ...


class Game(ABC, Generic[State, Public, Private, Move, Event]):
    """The rules, bound to a deck, options and a number of seats. Every method is pure.

    A seat that may act stays so until it moves, or the match ends. So the number of moves that
    a seat has made names its open decision. Events are public: all seats get the same ones.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    version: ClassVar[int]
    """Raised when the same seed and moves would give another match. Old versions stay."""
    seat_range: ClassVar[range]
    usual_seats: ClassVar[int]
    sides: ClassVar[tuple[str, ...]] = ()
    """What the seats are called, in their `order`, if they have names."""
    options: ClassVar[tuple[Option, ...]]
    faults: ClassVar[Mapping[str, str]] = {}
    """An `N_` sentence for each kind of `Reason` that its `critic` gives."""

    deck_schema: ClassVar[DeckSchema]
    """The columns of a deck's table. A row that they have read converts to `row_type`."""
    row_type: ClassVar[Any]
    public_type: ClassVar[Any]
    private_type: ClassVar[Any]
    move_type: ClassVar[Any]
    event_type: ClassVar[Any]

    faces: Sequence[Named]
    """The deck's row for each `Card`."""

    def __init__(self, deck: Deck, values: Options, seats: int) -> None:
        self.deck = deck
        self.values = {o.name: values.get(o.name, o.default) for o in self.options}
        self.seats = seats
        self._convert_move = converter("move", self.move_type)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickled by its class, so a worker process plays by the same version."""
        return type(self), (self.deck, self.values, self.seats)

    @classmethod
    @abstractmethod
    def most_seats(cls, deck: Deck) -> int:
        """How many can play with this deck."""

    @abstractmethod
    def start(self, seed: bytes) -> tuple[State, list[Event]]: ...

    @abstractmethod
    def apply(self, state: State, seat: int, move: Move) -> tuple[State, list[Event]]:
        """The next state and what happened, or `IllegalMove`. `state` is left as it was."""

    @abstractmethod
    def public(self, state: State) -> Public: ...

    @abstractmethod
    def privates(self, state: State) -> Sequence[Private]:
        """By seat: what only that seat sees."""

    def private(self, state: State, seat: int) -> Private:
        return self.privates(state)[seat]

    @abstractmethod
    def to_act(self, public: Public) -> tuple[int, ...]:
        """The seats that have an open decision."""

    @abstractmethod
    def legal(self, public: Public, private: Private, seat: int) -> list[Move]: ...

    @abstractmethod
    def winners(self, public: Public) -> tuple[int, ...]:
        """Empty until the match is over."""

    @abstractmethod
    def scores(self, public: Public) -> tuple[int, ...]: ...

    @abstractmethod
    def order(self, public: Public) -> tuple[int, ...]:
        """The seats as statistics list them: by turn or by side."""

    @abstractmethod
    def tally(self, events: Sequence[Event]) -> dict[str, int]:
        """The game's own counts for one match, which the lab averages."""

    @abstractmethod
    def chosen(self, events: Sequence[Event]) -> list[tuple[int, Card]]:
        """Each card that a seat chose to use in one match, for the lab's report."""

    @abstractmethod
    def advise(self, sight: "Sight[Public, Private, Event]", rng: Random) -> Move:
        """A sensible move: the `normal` bot."""

    @abstractmethod
    def plausible(self, sight: "Sight[Public, Private, Event]") -> list[Move]:
        """The legal moves that are not plainly foolish, at least one. `easy` picks among them."""

    @abstractmethod
    def explain(self, sight: "Sight[Public, Private, Event]", move: Move) -> str:
        """Why an advised move is good: one short `N_` sentence with no fields."""

    @abstractmethod
    def planner(self, sight: "Sight[Public, Private, Event]", rng: Random) -> Planner[State, Move]:
        """A seat's open decision, set up for the search of the `hard` bot."""

    @abstractmethod
    def sampler(self, sight: "Sight[Public, Private, Event]") -> Callable[[Random], State]:
        """A function that deals a state which agrees with all that a seat has seen."""

    @abstractmethod
    def encoding(self) -> Encoding:
        """Its moves and views as numbers, for `noplab.rl`."""

    def chances(self, state: State) -> tuple[float, ...]:
        """Each seat's chance to win the match, judged from all the cards held, with no search.

        They sum to 1, and are exact once the match is over. The order of the piles plays no part.
        """
        if winners := self.winners(self.public(state)):
            return tuple([(seat in winners) / len(winners) for seat in range(self.seats)])
        if by_seat := self.features(state):
            return self.weights.chances.chances(by_seat)
        return (1 / self.seats,) * self.seats

    def features(self, state: State) -> list[Features]:
        """By seat, an unfinished match as a network reads it. With none, chances are even."""
        return []

    def outlooks(self, sight: "Sight[Public, Private, Event]") -> dict[Move, Outlook]:
        """Each distinct legal move and what it leaves, if the game's bots learn to choose."""
        return {}

    @cached_property
    def weights(self) -> TableWeights:
        """The networks that judge `features` and `outlooks`. `noplab fit` makes them."""
        return weights_for(self.deck, self.seats)

    def quick_move(self, sight: "Sight[Public, Private, Event]", rng: Random) -> Move:
        """The best move to be had in about 2 ms: the `skilled` bot."""
        return self.advise(sight, rng)

    def critic(self, sight: "Sight[Public, Private, Event]") -> Critic[Move]:
        """A seat's open decision, set up for the review."""
        return Critic()

    def untimed(self, sight: "Sight[Public, Private, Event]") -> "Sight[Public, Private, Event]":
        """A sight as it was before any rival made a secret choice alongside this seat's.

        So a hint and a review agree, whoever was the quicker.
        """
        return sight

    def outcomes(
        self, states: Sequence[State], seat: int, move: Move, rng: Random
    ) -> list[tuple[float, State]]:
        """What a move might have led to with other draws and lots, each with its probability.

        `states` are those of the match so far, and the move is made from the last. The outcomes may
        be a fair sample of all. An empty list says that chance had no part in the move.
        """
        return []

    def card_title(self, card: Card) -> str:
        """What the lab calls a card, in English."""
        return self.faces[card].name

    def read_move(self, raw: object) -> Move:
        try:
            move: Move = self._convert_move(raw)
        except msgspec.ValidationError as error:
            raise Malformed(N_("That is not a move of this game: {why}."), why=error) from None
        return move


AnyGame = Game[Any, Any, Any, Any, Any]


@dataclass(slots=True)
class Sight(Generic[Public, Private, Event]):
    """All that one seat knows. Bots and hints get this and nothing else."""

    seat: int
    public: Public
    private: Private
    events: Sequence[Event]


AnySight = Sight[Any, Any, Any]


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A tuple with one item replaced.

    >>> put((1, 2, 3), 1, 9)
    (1, 9, 3)
    """
    changed = list(items)
    changed[index] = item
    return tuple(changed)
