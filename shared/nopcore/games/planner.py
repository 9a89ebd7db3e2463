"""What a game adds for the search of the `hard` bot."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic, TypeVar

State = TypeVar("State")
Move = TypeVar("Move")


class Planner(ABC, Generic[State, Move]):
    """What the search needs to weigh one seat's open decision: moves, deals and rollouts.

    It is made from that seat's `Sight`, so its states are guesses.
    """

    work: int
    """How many moves the rollouts may play in all. Size it to half a second at most."""
    jitter = 0.0
    """How much of the chance to win a choice may give away, so that it cannot be foreseen."""

    @abstractmethod
    def candidates(self, rng: Random) -> list[Move]:
        """The legal moves worth comparing: at least one, and no two that come to the same."""

    @abstractmethod
    def deal(self, rng: Random) -> State:
        """A state that gives this seat the views that it has, the likelier ones more often."""

    @abstractmethod
    def follow(self, state: State, seat: int, rng: Random) -> Move:
        """A quick move for any seat in a rollout, from that seat's own views."""

    @abstractmethod
    def worth(self, state: State) -> float | None:
        """This seat's chance to win, if a rollout should stop here. Every rollout must stop."""

    def estimate(self, move: Move) -> float | None:
        """The chance straight after a legal move, if the game can judge it with no rollout.

        An estimate is biased and a rollout is noisy, so the search takes the mean of the two.
        """
        return None
