"""What the players of Vaticano see, and the state that also holds what they don't."""

from enum import StrEnum

import msgspec

from nopcore.games.interface import Card, Packed


class Task(StrEnum):
    """What a side has to do now."""

    EXCHANGE = "exchange"
    ARM = "arm"
    ATTACK = "attack"
    WAIT = "wait"


EXCHANGE, ARM, ATTACK, WAIT = Task.EXCHANGE, Task.ARM, Task.ATTACK, Task.WAIT
"""For the path of every move: Python 3.11 takes as long to look up a member as to make a call."""


class Fighter(Packed, frozen=True):
    """A character on the table. `shown` is its weapon card, once that is face up."""

    card: Card
    shown: Card | None = None
    turned: bool = False
    fallen: bool = False


class Board(msgspec.Struct, array_like=True, gc=False):
    """The public view. Tuples are by seat; `guards` and `treasure` are seats.

    `quiet_rounds` counts the finished rounds in a row in which nobody fell.
    """

    guards: int
    treasure: int
    wins: tuple[int, ...] = (0, 0)
    game: int = 0
    round: int = 0
    tasks: tuple[Task, ...] = (Task.WAIT, Task.WAIT)
    teams: tuple[tuple[Fighter, ...], ...] = ((), ())
    quiet_rounds: int = 0
    someone_fell: bool = False
    winners: tuple[int, ...] = ()


class Hand(Packed, frozen=True):
    """A seat's private view.

    Its weapon cards are in `cards` until it has armed, and then in `armed`, by the place of the
    character that holds each. `exchanged` is how many it changed for this round.
    """

    cards: tuple[Card, ...] = ()
    armed: tuple[Card | None, ...] = ()
    exchanged: int = 0


class State(msgspec.Struct, gc=False):
    """A whole match. Piles are drawn from their front; `draws` counts the shuffles and lots."""

    board: Board
    hands: tuple[Hand, ...]
    piles: tuple[tuple[Card, ...], ...]
    seed: bytes
    draws: int
