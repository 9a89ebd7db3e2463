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
    """A Project in play. `needs` is its open slots, as letters."""

    card: Card
    needs: str
    components: tuple[Card, ...] = ()
    problem: Card | None = None
    blocked: bool = False
    blocked_turns: int = 0

    @property
    def complete(self) -> bool:
        return not self.needs and not self.blocked


class Board(msgspec.Struct, array_like=True, gc=False):
    """The public view. Tuples are by seat, and each seat's Projects run from the oldest.

    `choosing` is who must still put a Project in play: all at once in the set-up, and one after
    another following claims. `again` says that the mover then plays on.
    """

    phase: Phase
    first: int
    turn: int
    round: int
    scores: tuple[int, ...]
    projects: tuple[tuple[Project, ...], ...]
    opened_extra: tuple[bool, ...]
    choosing: tuple[int, ...] = ()
    again: bool = False
    hand_sizes: tuple[int, ...] = ()
    reserve_sizes: tuple[int, ...] = ()
    pile_size: int = 0
    project_pile_size: int = 0
    discards: tuple[Card, ...] = ()
    claimed: tuple[Card, ...] = ()
    winners: tuple[int, ...] = ()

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
    """A seat's private view. `chosen` is its first Project, until all are shown."""

    cards: tuple[Card, ...]
    reserve: tuple[Card, ...]
    chosen: Card | None = None


class State(msgspec.Struct, gc=False):
    """A whole match. Piles are drawn from their end; `draws` counts the shuffles and lots."""

    board: Board
    hands: tuple[Hand, ...]
    pile: tuple[Card, ...]
    project_pile: tuple[Card, ...]
    seed: bytes
    draws: int
