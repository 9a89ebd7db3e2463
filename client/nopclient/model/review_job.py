"""Reviews as the model has them: what it may ask for, and how far each has got."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol, TypeVar

from nopclient.i18n import _, ngettext, word_error
from nopclient.storage.reviews import KeptReview
from nopcore.bots.search import Steps
from nopcore.errors import NopError
from nopcore.record import Record
from nopcore.review.result import Review

T = TypeVar("T")


@dataclass
class ReviewJob:
    """One seat's review, on its way or finished.

    `review` is None for a moment, then has the chart, and grows until the stage is `done`. What it
    holds stays if the job is cancelled or fails.
    """

    stage: Literal["waiting", "running", "done", "cancelled", "failed"] = "running"
    review: Review | None = None
    ahead: int = 0
    """How many reviews are before it in the queue, while it is `waiting`."""
    error: NopError | None = None
    on_cancel: Callable[[], None] = lambda: None

    @property
    def busy(self) -> bool:
        return self.stage in ("waiting", "running")

    @property
    def progress(self) -> float:
        """How much is done, from 0 to 1."""
        return self.review.done / self.review.total if self.review else 0.0

    def cancel(self) -> None:
        if self.busy:
            self.stage = "cancelled"
            self.on_cancel()

    def status(self) -> str:
        """How far it has got, or why it stopped. Empty once it is done."""
        if self.error is not None:
            return word_error(self.error)
        if self.stage == "waiting":
            return ngettext(
                "Waiting for {n} other review…", "Waiting for {n} other reviews…", self.ahead
            )
        if self.stage == "running":
            return _("Judging the moves… {percent}%", percent=round(100 * self.progress))
        return _("The review was stopped.") if self.stage == "cancelled" else ""


class Reviewer(Protocol):
    """What makes and keeps one person's reviews."""

    def start(self, record: Record, seat: int, on_change: Callable[[], object]) -> ReviewJob:
        """Begin a review, which cancels the one under way. One that is kept is `done` at once.

        `on_change` is called on the event loop, never from this call, and not after a cancel.
        """

    def all_kept(self) -> Iterator[KeptReview]:
        """The kept reviews, the newest first. Each is read only when it is reached."""

    def think(self, steps: Steps[T], then: Callable[[T], object]) -> Callable[[], object]:
        """Run one short search, such as `judging`, and hand on its result. Gives its cancel."""
