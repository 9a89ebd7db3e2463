"""The review of one seat's play in a finished match."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from nopclient.games.interface import Prompt
from nopclient.i18n import _, ngettext
from nopclient.model.controls import Action
from nopclient.model.panel import Overlay, PanelStack, SimplePanel
from nopclient.model.review.annotated_replay import AnnotatedReplay
from nopclient.model.review.replay import ReplayModel
from nopclient.model.review.try_again import SeatPosition, TryAgainModel
from nopclient.model.review.verdict import Verdict, percent, signed_percent
from nopclient.model.review_job import ReviewJob
from nopclient.model.table.timeline import Timeline
from nopcore.review.result import BLUNDER, MISTAKE

MOST_LISTED = 20
EVEN_LUCK = 0.1
"""Luck of less than this, either way, is called even."""


def open_review(panels: PanelStack, timeline: Timeline, own_seat: int | None) -> None:
    """Open the review of the viewer's own seat, or if they had none, of a person who lost."""
    players, winners = timeline.record.transcript.players, timeline.record.transcript.winners
    likely = min(range(len(players)), key=lambda seat: (players[seat].is_bot, seat in winners))
    panels.open(ReviewModel(panels, timeline, likely if own_seat is None else own_seat, own_seat))


def review_replay(replay: ReplayModel) -> None:
    """Review the seat that a replay shows. A review's own replay goes back to that review."""
    replay.playing = False
    if isinstance(replay, AnnotatedReplay):
        replay.close()
    elif replay.seat is None:
        open_review(replay.panels, replay.timeline, replay.own_seat)
    else:
        replay.panels.open(
            ReviewModel(replay.panels, replay.timeline, replay.seat, replay.own_seat)
        )


class ReviewModel(Overlay):
    """The screen of a review, which fills in as its `job` goes on. One mistake is `selected`."""

    job: ReviewJob

    def __init__(
        self, panels: PanelStack, timeline: Timeline, seat: int, own_seat: int | None
    ) -> None:
        self.panels, self.timeline, self._own_seat = panels, timeline, own_seat
        self._shown: AnnotatedReplay | None = None
        self._begin(seat)

    def _begin(self, seat: int) -> None:
        self.seat = seat
        self._chosen: int | None = None
        self._worded: dict[int, Verdict] = {}
        self.job = self.panels.reviewer.start(self.timeline.record, seat, self.panels.changed)

    def closed(self) -> None:
        self.job.cancel()

    # What it says

    def headline(self) -> str:
        transcript, scores = self.timeline.record.transcript, self.timeline.scores[-1]
        own = scores[self.seat]
        best = max(score for seat, score in enumerate(scores) if seat != self.seat)
        if self.seat in transcript.resigned:
            return _("You resigned")
        if self.seat not in transcript.winners:
            return _("You lost {own} to {best}", own=own, best=best)
        if len(transcript.winners) > 1:
            return _("You shared the win")
        return _("You won {own} to {best}", own=own, best=best) if own > best else _("You won")

    def viewpoint(self) -> str:
        """Every sentence says "you", so this says who that is, unless it is the viewer."""
        name = self.timeline.names[self.seat]
        return "" if self.seat == self._own_seat else _("In {name}'s place", name=name)

    @property
    def chances(self) -> Sequence[Sequence[float]]:
        """The chances to win, by step and seat. Empty until they are known."""
        return self.job.review.chances if self.job.review else ()

    def seats(self) -> list[int]:
        """Every seat in order, from the one that is judged."""
        count = len(self.timeline.names)
        return [(self.seat + place) % count for place in range(count)]

    def course_of(self, seat: int) -> str:
        """One line of the chart, in words. The last step is left out, as it is only the result."""
        line = [row[seat] for row in self.chances[:-1] or self.chances]
        high, low = max(line), min(line)
        return _(
            "{name} began at {first}, was highest with {high} at move {best},"
            " and lowest with {low} at move {worst}.",
            name=self.timeline.names[seat],
            first=percent(line[0]),
            high=percent(high),
            best=line.index(high),
            low=percent(low),
            worst=line.index(low),
        )

    def figures(self) -> list[tuple[str, Prompt]]:
        """What the mistakes cost and what luck gave, each once it is known."""
        if (review := self.job.review) is None:
            return []
        own, figures = review.seats[self.seat], []
        if own.loss is not None and review.complete:
            cost = Prompt(signed_percent(-own.loss), "warning" if own.loss else "good")
            figures.append((_("Mistakes"), cost))
        if own.luck is not None:
            luck = Prompt(signed_percent(own.luck), "warning" if own.luck < 0 else "good")
            figures.append((_("Luck"), luck))
        return figures

    def summary(self) -> Prompt:
        """How far the work has got; and then how much was luck."""
        job = self.job
        if job.stage != "done" or job.review is None:
            return Prompt(job.status(), "error" if job.error else "quiet")
        own = job.review.seats[self.seat]
        loss, luck = own.loss or 0, own.luck or 0
        if abs(luck) < EVEN_LUCK:
            return Prompt(_("Luck played little part."))
        if 0 < luck < loss and self.seat not in self.timeline.record.transcript.winners:
            return Prompt(_("Luck was on your side, but your mistakes cost more."))
        if luck > 0:
            return Prompt(_("Luck was on your side."))
        if loss > -luck:
            return Prompt(_("Luck was against you, but your mistakes cost more."))
        return Prompt(_("Bad luck cost you more than any mistakes did."))

    def tally(self) -> str:
        """How many of the decisions so far were good, and how many were not."""
        if (review := self.job.review) is None or not review.decisions:
            return _("There was no decision to judge.") if self.job.stage == "done" else ""
        grades = Counter(decision.grade for decision in review.decisions)
        faults = {
            ngettext("{n} blunder", "{n} blunders", grades["blunder"]): grades["blunder"],
            ngettext("{n} mistake", "{n} mistakes", grades["mistake"]): grades["mistake"],
            ngettext("{n} slip", "{n} slips", grades["slip"]): grades["slip"],
        }
        good = _("Good moves: {good} of {all}", good=grades["good"], all=len(review.decisions))
        return ", ".join([good, *(words for words, count in faults.items() if count)])

    def mistakes(self) -> list[Verdict]:
        """The mistakes that are listed, the costliest first."""
        found = self.job.review.mistakes(self.seat)[:MOST_LISTED] if self.job.review else []
        for decision in found:
            if decision.seq not in self._worded:
                self._worded[decision.seq] = Verdict.of(self.timeline, decision)
        return [self._worded[decision.seq] for decision in found]

    def note(self) -> Prompt:
        """What to say in the place of an empty list of mistakes."""
        if self.mistakes():
            return Prompt()
        if self.job.busy:
            return Prompt(_("Your costliest decisions appear here as they are found."), "quiet")
        judged = self.job.stage == "done" and self.job.review and self.job.review.decisions
        return Prompt(_("No mistake found. Well played!") if judged else "", "good")

    @property
    def selected(self) -> Verdict | None:
        """The mistake that was last looked at, here or on the table; at first, the costliest."""
        mistakes = self.mistakes()
        for step in (self._shown and self._shown.step, self._chosen):
            if found := [verdict for verdict in mistakes if verdict.step == step]:
                return found[0]
        return next(iter(mistakes), None)

    # What can be done

    def select(self, step: int) -> None:
        self._chosen, self._shown = step, None

    def select_next(self, way: int) -> None:
        """Select the next mistake in either direction, going round at the ends."""
        if (selected := self.selected) is not None:
            mistakes = self.mistakes()
            self.select(mistakes[(mistakes.index(selected) + way) % len(mistakes)].step)

    def show(self, step: int) -> None:
        """Open the table at any step."""
        self._shown = AnnotatedReplay(self.timeline, self.job, self.seat, step)
        self.panels.open(self._shown)

    def review_seat(self, seat: int) -> None:
        if seat in range(len(self.timeline.names)):
            self.job.cancel()
            self._shown = None
            self._begin(seat)

    def actions(self) -> dict[str, Action]:
        job, selected = self.job, self.selected
        step = selected.step if selected else 0
        unfinished = job.stage in ("cancelled", "failed")
        return {
            "show": Action(_("Show the position"), partial(self.show, step), bool(selected)),
            "try": Action(_("Try again from here"), partial(self._try_again, step), bool(selected)),
            "replay": Action(_("Replay"), partial(self.show, 0)),
            "stop": Action(_("Stop"), job.cancel, job.busy),
            "restart": Action(_("Start again"), partial(self.review_seat, self.seat), unfinished),
            "help": Action(_("How to read it"), self._explain),
        }

    def _try_again(self, step: int) -> None:
        self.panels.open(TryAgainModel(SeatPosition(self.timeline, step, self.seat)))

    def _explain(self) -> None:
        paragraphs = (
            _(
                "The chart is each player's chance to win, with all the cards in sight."
                " It also moves when a rival errs, or a card is drawn."
            ),
            _(
                "A move is judged only by what you knew then. Its cost is the chance to win that"
                " it gave up, beside the better move. A close call is no mistake."
            ),
            _(
                "A slip (?!) costs less than {mistake}, a mistake (?) more, and a blunder (??)"
                " {blunder} or a sure thing. The costs of a long match can add up to over 100%.",
                mistake=percent(MISTAKE),
                blunder=percent(BLUNDER),
            ),
            _("Luck is what the deal, the draws and the lots gave you, beyond an even share."),
        )
        self.panels.open(SimplePanel(_("How to read it"), *map(Prompt, paragraphs)))
