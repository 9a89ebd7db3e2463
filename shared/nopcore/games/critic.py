"""What a game adds for the review of a match."""

from typing import Generic

import msgspec

from nopcore.games.planner import Move


class Reason(msgspec.Struct, frozen=True, omit_defaults=True):
    """Why one move was worse than another, as data that is worded in the reader's language.

    `Game.faults` has a sentence for each `kind`. In it, the `cards` are `{card}` and `{other}`.
    The first of the `figures` is `{n}`, or with its unit `{points}` or `{slots}`, and the next is
    `{second}`. The empty kind says only that the search preferred the other move.
    """

    kind: str = ""
    cards: tuple[int, ...] = ()
    rival: int | None = None
    figures: tuple[int, ...] = ()
    certain: bool = False
    """The rules alone show the fault, so it counts even if it cost next to nothing."""


class Critic(Generic[Move]):
    """What the review needs to know of one seat's open decision, beyond the search.

    It is made from that seat's `Sight`. A game that has nothing to add uses this class as it is.
    """

    stake = 1.0
    """What a `Planner`'s worth of 1 adds to the chance in the match: less, if it is one game's."""
    effort = 1.0
    """The share of the `Planner`'s work that a comparison of two moves may take."""
    guess = False
    """Whether the rivals choose in secret too, so that no choice is right against them all."""

    def sure_win(self) -> Move | None:
        """A move that wins at once, whatever the unseen cards are."""
        return None

    def alike(self, one: Move, other: Move) -> bool:
        """Whether two moves come to the same."""
        return one == other

    def reason(self, played: Move, best: Move) -> Reason:
        """What sets the two moves apart, supposing that `best` is the better."""
        return Reason()

    def spell(self, move: Move) -> str:
        """A move in a few words of English, for the lab."""
        return str(move)
