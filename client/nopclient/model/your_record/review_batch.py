"""Reviewing several of a player's matches at one go."""

from collections.abc import Sequence

from nopclient.i18n import _, word_error
from nopclient.model.panel import PanelStack
from nopclient.model.review_job import ReviewJob
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.storage.results import MatchResult
from nopcore.errors import NopError
from nopcore.record import Record


class ReviewBatch:
    """Reviews some matches, one after another. One that fails is passed over, and is `trouble`."""

    def __init__(
        self, matches: OwnMatches, panels: PanelStack, results: Sequence[MatchResult]
    ) -> None:
        self._matches, self._panels = matches, panels
        self._left, self._count = list(results), len(results)
        self._job: ReviewJob | None = None
        self.trouble = ""
        self._next()

    @property
    def busy(self) -> bool:
        """Whether matches are left, and no other review has cancelled this batch's."""
        return bool(self._left) and not (self._job and self._job.stage == "cancelled")

    def status(self) -> str:
        if self._job and self._job.stage == "waiting":
            return self._job.status()
        place = self._count - len(self._left) + 1
        return _("Reviewing match {place} of {count}…", place=place, count=self._count)

    def cancel(self) -> None:
        self._left = []
        self._matches.give_up()
        if self._job is not None:
            self._job.cancel()

    def _next(self) -> None:
        self._job = None
        if self._left:
            self._matches.find(self._left[0], self._found)

    def _found(self, found: Record | NopError) -> None:
        if isinstance(found, NopError):
            self._pass_on(found)
        else:
            self._job = self._panels.reviewer.start(found, self._left[0].seat, self._changed)
            self._changed()

    def _changed(self) -> None:
        if self._job is not None and not self._job.busy:
            self._pass_on(self._job.error)
        self._panels.changed()

    def _pass_on(self, error: NopError | None) -> None:
        self.trouble = word_error(error) if error else self.trouble
        del self._left[0]
        self._next()
