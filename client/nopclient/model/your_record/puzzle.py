"""One of the player's own mistakes, set again as a puzzle, and the verdict on an answer."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

import msgspec

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.games.interface import Prompt
from nopclient.games.review_text import explain
from nopclient.i18n import _
from nopclient.model.panel import Button, Panel, Part
from nopclient.model.review.try_again import SeatPosition, TryAgainModel
from nopclient.model.review.verdict import percent
from nopclient.model.table.practice import PracticeModel, PracticeSeats
from nopclient.model.table.timeline import Timeline
from nopclient.storage.reviews import KeptReview
from nopcore.record import Record
from nopcore.review.judge import judging
from nopcore.review.result import Decision

MOST_PER_MATCH = 3
"""A fault that was repeated turn after turn must not fill the list."""
_FAULTS = ("mistake", "blunder")


class Puzzle(NamedTuple):
    """A `mistake` from a review. Its `id` is the same whenever that match is reviewed."""

    id: str
    record: Record
    mistake: Decision


def puzzles_in(kept: KeptReview) -> list[Puzzle]:
    """A review's puzzles, the costliest first. A guess has no right answer, so it makes none."""
    faults = [d for d in kept.review.mistakes(kept.seat) if d.grade in _FAULTS and not d.guess]
    transcript = kept.record.transcript
    played = msgspec.json.encode((transcript.terms.pledge, transcript.moves))
    match = hashlib.sha256(played).hexdigest()[:12]
    return [Puzzle(f"{match}-{d.seq}", kept.record, d) for d in faults[:MOST_PER_MATCH]]


def cost_of(decision: Decision) -> str:
    return percent(max(decision.loss, 0.01))


class PuzzleModel(PracticeModel):
    """The table as the player saw it then. A move is judged as a review would, and is not made.

    `solve` notes a right answer, and gives why it could not. `go_on` opens the next puzzle.
    """

    practice = False

    def __init__(
        self, puzzle: Puzzle, solve: Callable[[], str], go_on: Callable[[], object] | None
    ) -> None:
        self.mistake, self.go_on, self._solve = puzzle.mistake, go_on, solve
        position = SeatPosition(Timeline(puzzle.record), self.mistake.seq, self.mistake.seat)
        self.position = position
        self.answer_shown = False
        seating = PracticeSeats(_("Puzzle"), position.timeline.names, position.seat, position.level)
        super().__init__(position.dealt_afresh(Random()), seating, "")
        played = explain(self.view, self.mistake).played
        self.remark = Prompt(f"{played} {_('Find a better move.')}", "strong")

    def prompt(self) -> Prompt:
        return Prompt(_("Judging your move…"), "quiet") if self.thinking else super().prompt()

    def submit(self, move: Any, seen: MatchView) -> None:
        """Judge an answer. The played and the best move keep the review's own verdict."""
        if move == self.mistake.played:
            self._judged(self.mistake)
        elif move == self.mistake.best:
            self._judged(Decision(seen.seq, self.mistake.seat, move, move))
        else:
            self._think(judging(seen.game, seen.sight, move, seen.seq), self._judged)

    def _judged(self, answer: Decision) -> None:
        self.unlock()
        verdict = PuzzleVerdict(self, answer)
        if verdict.right and self.answer_shown:
            verdict.note = _("It stays in your list, as you had seen the answer.")
        elif verdict.right:
            verdict.note = self._solve()
        self.panels.open(verdict)


class PuzzleVerdict(Panel):
    """Whether an answer was good, and why. The right one is told only when asked for."""

    note = ""

    def __init__(self, model: PuzzleModel, answer: Decision) -> None:
        self._model, self._answer = model, answer
        self.right = answer.grade not in _FAULTS

    def title(self) -> str:
        return _("Solved") if self.right else _("Not that one")

    def parts(self) -> Iterable[Part]:
        model = self._model
        yield from self._why_right() if self.right else self._why_wrong()
        yield Prompt(self.note, "warning")
        if not (self.right or model.answer_shown):
            yield Button("again", _("Try again"), self.panels.close)
            show = partial(setattr, model, "answer_shown", True)
            yield Button("show", _("Show the answer"), show)
        if model.go_on is not None:
            yield Button("next", _("Next puzzle"), model.go_on)
        about = _("From the same position, with the unseen cards dealt afresh.")
        yield Button("play", _("Play it out against bots"), self._play_on, about)
        yield Button("list", _("All puzzles"), model.close)

    def _why_right(self) -> Iterator[Prompt]:
        view, answer, mistake = self._model.view, self._answer, self._model.mistake
        now, then = explain(view, answer), explain(view, mistake)
        if answer.played == mistake.best:
            yield Prompt(f"{now.played} {_('That is the best move.')} {self._merit()}", "good")
        elif answer.grade == "good":
            yield Prompt(f"{now.played} {_('That is as good as any move.')}", "good")
        else:
            close = _("That is within {cost} of the best.", cost=cost_of(answer))
            yield Prompt(f"{now.played} {close} {now.better}", "good")
        cost = _("It cost {cost} of your chance to win.", cost=cost_of(mistake))
        yield Prompt(_("In the match: {what}", what=f"{then.played} {then.why} {cost}"))

    def _why_wrong(self) -> Iterator[Prompt]:
        view, answer = self._model.view, self._answer
        now = explain(view, answer)
        cost = _("It costs {cost} of your chance to win.", cost=cost_of(answer))
        yield Prompt(f"{now.played} {now.why} {cost}", "warning")
        if self._model.answer_shown:
            best = game_text(view.game.name).move(view, self._model.mistake.best)
            yield Prompt(f"{_('Better: {move}', move=best)} {self._merit()}", "good")

    def _merit(self) -> str:
        view = self._model.view
        return _(view.game.explain(view.sight, self._model.mistake.best))

    def _play_on(self) -> None:
        self.panels.replace(self._model, TryAgainModel(self._model.position))
