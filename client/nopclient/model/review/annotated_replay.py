"""A replay with a review's verdicts on it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.review.replay import ReplayModel
from nopclient.model.review.try_again import TryAgainModel
from nopclient.model.review.verdict import Verdict, percent
from nopclient.model.review_job import ReviewJob
from nopclient.model.table.timeline import Timeline
from nopcore.review.result import Decision

_LONGEST_ADVICE = 100


class AnnotatedReplay(ReplayModel):
    """The replay that a review of the `judged` seat opens, which may still be under way.

    At a mistake, the better move is selected on the table. To make a move there tries again.
    """

    def __init__(self, timeline: Timeline, job: ReviewJob, judged: int, step: int) -> None:
        super().__init__(timeline)
        self._job, self.judged, self.seat = job, judged, judged
        self.seek(step)

    def chances(self) -> list[float]:
        """The judged seat's chance to win at each step."""
        return [row[self.judged] for row in self._job.review.chances] if self._job.review else []

    def chance(self) -> str:
        chances = self.chances()
        return _("Chance to win: {share}", share=percent(chances[self.step])) if chances else ""

    def mistakes(self) -> list[Decision]:
        """The decisions that cost something, in the order of play."""
        decisions = self._job.review.decisions if self._job.review else ()
        return [decision for decision in decisions if decision.loss]

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on the move made from here, unless a rival's side of the table is shown."""
        review = self._job.review if self.seat in (self.judged, None) else None
        here = (d for d in (review.decisions if review else ()) if d.seq == self.step)
        return next((Verdict.of(self.timeline, decision) for decision in here), None)

    def seek_mistake(self, way: int) -> None:
        """Go to the next mistake in either direction, going round at the ends."""
        steps = [decision.seq for decision in self.mistakes()][::way]
        if steps:
            self.seat = self.judged
            self.seek(next((at for at in steps if (at - self.step) * way > 0), steps[0]))

    def status(self, shorten: Callable[[str], str] = str) -> Prompt:
        if (verdict := self.verdict) is None:
            return super().status(shorten)
        badge = f"{verdict.mark} {verdict.name} {verdict.cost}".strip()
        return Prompt(badge, "urgent" if verdict.better else "good")

    def prompt(self) -> Prompt:
        if self.remark or (verdict := self.verdict) is None:
            return super().prompt()
        if not verdict.better:
            return Prompt(verdict.played)
        if self.view.legal and self.selection.move != verdict.decision.best:
            return super().prompt()
        if self.view.legal and len(verdict.better) > _LONGEST_ADVICE:
            return Prompt(_("The better move is set out on the table."), "good")
        return Prompt(verdict.better, "good")

    def fault(self) -> str:
        """What was played here and why that was worse, if it was."""
        verdict = self.verdict
        return f"{verdict.played} {verdict.why}" if verdict and verdict.better else ""

    def play(self, move: Any) -> None:
        self.try_again()
        if isinstance(practice := self.panels.overlay, TryAgainModel):
            practice.play(move)

    def _view_here(self) -> MatchView:
        view, verdict = super()._view_here(), self.verdict
        return replace(view, locked=False) if verdict and verdict.better else view

    def _go(self, step: int) -> None:
        super()._go(step)
        if self.view.legal and (verdict := self.verdict):
            self.selection.select(verdict.decision.best)
