"""What a review finds. Every chance, loss and luck is a share of a win, so 0.1 is ten points."""

from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from nopcore.games.critic import Reason
from nopcore.games.interface import AnyGame

Grade = Literal["good", "slip", "mistake", "blunder"]
MISTAKE = 0.04
BLUNDER = 0.10


class Decision(msgspec.Struct, frozen=True):
    """The verdict on one move, from what its seat knew then.

    `seq` moves had been made before it. `loss` is what it cost beside `best`, which is the hint's
    move. A move that the search cannot tell from that one has no loss, and is its own `best`.
    """

    seq: int
    seat: int
    played: Any
    best: Any
    loss: float = 0.0
    reason: Reason = Reason()
    guess: bool = False
    """Both sides chose in secret. It is judged over all that the other might have chosen."""

    @property
    def grade(self) -> Grade:
        if self.reason.certain or (self.loss >= BLUNDER and not self.guess):
            return "blunder"
        if self.loss >= MISTAKE:
            return "mistake"
        return "slip" if self.loss else "good"


class SeatSummary(msgspec.Struct, frozen=True):
    """How a seat did. `loss` is the sum over its decisions so far, or None if it is not judged.

    `luck` is what the deal, the draws and the lots added to its chance, or None until known.
    """

    name: str
    loss: float | None = None
    luck: float | None = None


class Review(msgspec.Struct, frozen=True):
    """A review, whole or as far as it has got: `done` of its `total` parts.

    `chances` is by seat, before each move and after the last. `decisions` are in the order of
    play, and leave out the moves that were forced.
    """

    chances: tuple[tuple[float, ...], ...]
    seats: tuple[SeatSummary, ...]
    decisions: tuple[Decision, ...] = ()
    done: int = 0
    total: int = 0

    @property
    def complete(self) -> bool:
        return self.done == self.total

    def mistakes(self, seat: int | None = None) -> list[Decision]:
        """The decisions of one seat or of all that cost something, the costliest first.

        A win that was given away or passed up comes before them: it is certain, where a loss is an
        estimate, and it is the one to see even if the match was all but decided.
        """
        found = [d for d in self.decisions if d.grade != "good" and seat in (None, d.seat)]
        return sorted(found, key=lambda decision: (not decision.reason.certain, -decision.loss))

    def with_moves_of(self, game: AnyGame) -> "Review":
        """A review that was read from JSON, with its moves as the game's own types again."""
        typed = [
            replace(d, played=game.read_move(d.played), best=game.read_move(d.best))
            for d in self.decisions
        ]
        return replace(self, decisions=tuple(typed))
