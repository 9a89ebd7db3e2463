"""Practise my mistakes: the list of puzzles, and the reviews that find more."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from nopclient.dates import date_and_time
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _, ngettext
from nopclient.model.panel import Button, Grid, GridColumn, Panel, PanelStack, Part, Row
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.model.your_record.puzzle import Puzzle, PuzzleModel, cost_of, puzzles_in
from nopclient.model.your_record.review_batch import ReviewBatch
from nopclient.storage.guest import word_for
from nopclient.storage.results import MatchResult, result_of
from nopcore.errors import NopError
from nopcore.text import fold

MOST_MATCHES = 30
"""Puzzles come from this many of the latest reviews, and are looked for in as many matches."""
MOST_LISTED = 8
BATCH = 3
"""How many matches are reviewed at one go."""


class PuzzlesPanel(Panel):
    """A player's worst decisions that they have not solved yet.

    If there is none, it begins at once to review their latest matches. The record lies beneath
    it, and tells the `matches` what the server sends.
    """

    def __init__(self, panels: PanelStack, matches: OwnMatches) -> None:
        self.panels, self._matches, self._profile = panels, matches, matches.profile
        self._batch: ReviewBatch | None = None
        self._batch_stood_at = self._trouble = ""
        self._solved: set[str] = set()
        self._tried: set[object] = set()
        """The keys of the results that a batch has had, so that none that fails blocks the rest."""
        try:
            self._solved = set(self._profile.solved_puzzles.read())
        except NopError as error:
            self._trouble = word_for(self._profile, error)
        self._read_reviews()
        if self._unreviewed and not self._unsolved():
            self._look_for_more()

    def title(self) -> str:
        return _("Practise my mistakes")

    def parts(self) -> Iterable[Part]:
        self._follow_batch()
        unsolved, total = self._unsolved(), len(self._puzzles)
        yield Prompt(self._trouble, "error")
        if unsolved:
            yield Prompt(_("Each is a move of yours that cost you. Find a better one."))
        elif not (self._batch and self._batch.busy):
            yield Prompt(self._why_none())
        if total:
            count = _("Solved: {solved} of {total}.", solved=total - len(unsolved), total=total)
            yield Prompt(count, "quiet")
        columns = [GridColumn(_("Match")), GridColumn(_("Move number"), numbers=True)]
        rows = [self._row(puzzle) for puzzle in unsolved[:MOST_LISTED]]
        yield Grid([*columns, GridColumn(_("Cost"), numbers=True)], rows)
        yield from self._batch_parts()

    def closed(self) -> None:
        self._stop()

    def _why_none(self) -> str:
        if self._puzzles:
            return _("You have solved them all. New matches bring new ones.")
        if self._unreviewed:
            return _("No mistake has been found yet.")
        return _("There is no mistake to practise. Play a match, and come back.")

    def _unsolved(self) -> list[Puzzle]:
        unsolved = [puzzle for puzzle in self._puzzles if puzzle.id not in self._solved]
        return sorted(unsolved, key=lambda one: (not one.mistake.reason.certain, -one.mistake.loss))

    def _row(self, puzzle: Puzzle) -> Row:
        transcript, mistake = puzzle.record.transcript, puzzle.mistake
        match = f"{date_and_time(transcript.ended)} {game_title(transcript.terms.game)}"
        cells = (match, str(mistake.seq), cost_of(mistake))
        return Row(puzzle.id, cells, lambda: self.panels.open(self._model_of(puzzle)))

    # A puzzle

    def _model_of(self, puzzle: Puzzle) -> PuzzleModel:
        """A puzzle's table. It leads to the next in the list, and the last to the first."""
        unsolved = self._unsolved()
        place = unsolved.index(puzzle) if puzzle in unsolved else -1
        others = [*unsolved[place + 1 :], *unsolved[: max(place, 0)]]

        def go_on() -> None:
            self.panels.replace(model, self._model_of(others[0]))

        solve = partial(self._solve, puzzle)
        model: PuzzleModel = PuzzleModel(puzzle, solve, go_on if others else None)
        return model

    def _solve(self, puzzle: Puzzle) -> str:
        self._solved.add(puzzle.id)
        try:
            self._profile.solved_puzzles.add(puzzle.id)
        except NopError as error:
            return word_for(self._profile, error)
        return ""

    # Finding them

    def _read_reviews(self) -> None:
        """Collect the puzzles in the reviews of the player's own seats, and what is unreviewed."""
        results, name = self._matches.results(), fold(self._matches.name)
        own, reviewed = {result.key for result in results}, set()
        found: dict[str, Puzzle] = {}
        for kept in islice(self.panels.reviewer.all_kept(), MOST_MATCHES):
            holder = kept.record.transcript.players[kept.seat]
            reviewed.add(key := result_of(kept.record, kept.seat).key)
            if key in own or (not holder.is_bot and fold(holder.name) == name):
                found |= {puzzle.id: puzzle for puzzle in puzzles_in(kept)}
        self._puzzles = list(found.values())
        latest = results[-MOST_MATCHES:][::-1]
        self._unreviewed: list[MatchResult] = [
            r for r in latest if r.loss is None and r.key not in reviewed | self._tried
        ]

    def _follow_batch(self) -> None:
        status = self._batch.status() if self._batch and self._batch.busy else ""
        if status != self._batch_stood_at:
            self._batch_stood_at = status
            self._read_reviews()

    def _batch_parts(self) -> Iterator[Part]:
        if self._batch is not None:
            yield Prompt(self._batch.trouble, "error")
        if self._batch is not None and self._batch.busy:
            yield Prompt(self._batch.status(), "quiet")
            yield Button("stop", _("Stop"), self._stop)
        elif count := len(self._unreviewed):
            about = ngettext("{n} match is not reviewed.", "{n} matches are not reviewed.", count)
            yield Button("more", _("Look for more"), self._look_for_more, about)

    def _look_for_more(self) -> None:
        chosen = self._unreviewed[:BATCH]
        self._tried |= {result.key for result in chosen}
        self._batch = ReviewBatch(self._matches, self.panels, chosen)
        self._batch_stood_at = "begun"

    def _stop(self) -> None:
        if self._batch is not None and self._batch.busy:
            self._batch.cancel()
            self._tried.clear()
