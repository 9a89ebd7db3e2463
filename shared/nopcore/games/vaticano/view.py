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
    """A character on the table."""

    card: Card
    """The character."""
    shown: Card | None = None
    """Its weapon card, once that is face up."""
    turned: bool = False
    """It has attacked in this round."""
    fallen: bool = False
    """It is out of this game."""


class Board(msgspec.Struct, array_like=True, gc=False):
    """The public view."""

    guards: int
    """The seat that plays the Guards."""
    treasure: int
    """The seat that has the Treasure."""
    wins: tuple[int, ...] = (0, 0)
    """The games that each seat has won."""
    game: int = 0
    """Which game of the match this is, from 1."""
    round: int = 0
    """Which round of that game, from 1."""
    tasks: tuple[Task, ...] = (Task.WAIT, Task.WAIT)
    """What each seat has to do now."""
    teams: tuple[tuple[Fighter, ...], ...] = ((), ())
    """Each seat's five characters. A *place* counts along them from 0."""
    quiet_rounds: int = 0
    """How many finished rounds in a row have had no fall."""
    someone_fell: bool = False
    """This round has had one."""
    winners: tuple[int, ...] = ()
    """The winner's seat, once the match is over."""


class Hand(Packed, frozen=True):
    """A seat's private view."""

    cards: tuple[Card, ...] = ()
    """Its weapon cards, until it has armed."""
    armed: tuple[Card | None, ...] = ()
    """After that, the card of the character in each place, or nil for one that has fallen."""
    exchanged: int = 0
    """How many cards it changed for this round."""


class State(msgspec.Struct, gc=False):
    """A whole match. Piles are drawn from their front; `draws` counts the shuffles and lots."""

    board: Board
    hands: tuple[Hand, ...]
    piles: tuple[tuple[Card, ...], ...]
    seed: bytes
    draws: int
