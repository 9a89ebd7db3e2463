"""What the players of NOP see, and the state that also holds what they don't."""

from enum import StrEnum

import msgspec

from nopcore.games.interface import Card, Packed


class Phase(StrEnum):
    """The stage that a match is in. In `REPLACE`, a new Project is chosen after a claim."""

    SETUP = "setup"
    PLAY = "play"
    REPLACE = "replace"
    OVER = "over"


PLAY = Phase.PLAY
"""For the path of every move: Python 3.11 takes as long to look up a member as to make a call."""


class Project(Packed, frozen=True):
    """A Project in play."""

    card: Card
    """Its card, by which moves and events name it."""
    needs: str
    """Its open slots: `O`bject, `S`ituation, `C`haracter, `P`roblem, Power `U`p, and `*` for a
    star."""
    components: tuple[Card, ...] = ()
    """The cards that have been added to it."""
    problem: Card | None = None
    """The Problem on it."""
    blocked: bool = False
    """That Problem blocks it, as it fills no slot."""
    blocked_turns: int = 0
    """With `second-project`, how many of its owner's turns have ended with it blocked."""

    @property
    def complete(self) -> bool:
        return not self.needs and not self.blocked


class Board(msgspec.Struct, array_like=True, gc=False):
    """The public view."""

    phase: Phase
    """In `play` it is for `turn` to act, in `setup` for all of `choosing`, and in `replace` for the
    first of them."""
    first: int
    """The seat that begins each round."""
    turn: int
    """The seat whose turn it is."""
    round: int
    """From 1."""
    scores: tuple[int, ...]
    """By seat."""
    projects: tuple[tuple[Project, ...], ...]
    """Each seat's Projects in play, from the oldest."""
    opened_extra: tuple[bool, ...]
    """For each seat, whether it has used its one right to open a Project with a big hand."""
    choosing: tuple[int, ...] = ()
    """The seats that must still put a Project in play."""
    again: bool = False
    """Once they have, `turn` plays on."""
    hand_sizes: tuple[int, ...] = ()
    """How many Production cards each seat holds."""
    reserve_sizes: tuple[int, ...] = ()
    """How many Projects each seat holds."""
    pile_size: int = 0
    """The cards in the Production pile."""
    project_pile_size: int = 0
    """The cards in the Project pile."""
    discards: tuple[Card, ...] = ()
    """The Production cards that were discarded, from the oldest."""
    claimed: tuple[Card, ...] = ()
    """The Projects that were claimed, from the oldest."""
    winners: tuple[int, ...] = ()
    """Their seats, once the match is over."""

    def find(self, card: Card) -> tuple[int, int] | None:
        """The owner of a Project in play, and its place among theirs."""
        for owner, projects in enumerate(self.projects):
            for project in projects:
                if project.card == card:
                    return owner, projects.index(project)
        return None

    def locate(self, card: Card) -> tuple[int, int, Project]:
        """The owner, the place and the Project itself, for a card that is known to be in play."""
        found = self.find(card)
        assert found is not None
        owner, place = found
        return owner, place, self.projects[owner][place]


class Hand(Packed, frozen=True):
    """A seat's private view."""

    cards: tuple[Card, ...]
    """Its Production cards."""
    reserve: tuple[Card, ...]
    """Its Projects that are not in play."""
    chosen: Card | None = None
    """Its first Project, until all are shown."""


class State(msgspec.Struct, gc=False):
    """A whole match. Piles are drawn from their end; `draws` counts the shuffles and lots."""

    board: Board
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...]
    project_pile: tuple[Card, ...]
    seed: bytes
    draws: int
