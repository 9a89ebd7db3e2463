"""Your record: wins by game and level, streaks, what mistakes cost, and the level to try next."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from functools import partial

from nopclient.connection.events import ClientEvent
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _, ngettext
from nopclient.model.controls import Field
from nopclient.model.panel import Button, Grid, GridColumn, Panel, Part, Row, Trend
from nopclient.model.your_record import progress
from nopclient.model.your_record.match_list import OwnMatchesPanel, rivals_of
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.model.your_record.progress import NextLevel
from nopclient.model.your_record.puzzle_list import PuzzlesPanel
from nopclient.model.your_record.review_batch import ReviewBatch
from nopclient.storage.results import MatchResult
from nopcore.games import GAMES
from nopcore.text import clean

BATCH = 10
"""How many of the latest matches one button reviews."""


class YourRecordPanel(Panel):
    """A player's record. With `play`, the next level can be played from here.

    Raises `NopError` if the results cannot be read.
    """

    def __init__(
        self,
        matches: OwnMatches,
        play: Callable[[NextLevel], object] | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        self._matches, self._play, self._today = matches, play, today
        self._batch: ReviewBatch | None = None
        matches.refresh()

    def title(self) -> str:
        return _("Your record")

    def parts(self) -> Iterable[Part]:
        matches, results = self._matches, self._matches.results()
        if (path := matches.put_aside) is not None:
            damaged = _(
                "Your record was damaged, and has been made again from the saved matches."
                " Delete the old one, {path}, to end this notice.",
                path=clean(str(path)),
            )
            yield Prompt(damaged, "warning")
        yield from self._totals(results)
        steps = [step for game in GAMES if (step := progress.next_level(results, game))]
        for step in steps:
            yield Prompt(f"{game_title(step.game)} · {step.sentence()}", "good")
        yield from self._buttons(results, steps)
        if len(names := matches.names()) > 1:
            about, choose = _("Each name has a record of its own."), self._choose_name
            yield Field("name", _("Player"), about, matches.name, {n: n for n in names}, choose)
        titles = (GridColumn(_("Game")), GridColumn(_("Against")))
        figures = (GridColumn(_("Wins"), numbers=True), GridColumn(_("Best streak"), numbers=True))
        yield Grid([*titles, *figures], [*map(_row, progress.by_game_and_level(results))])
        for game, kind in GAMES.items():
            label = _(
                "{game}, chance lost in {count} decisions",
                game=kind.title,
                count=progress.TREND_DECISIONS,
            )
            costs = progress.cost_trend([result for result in results if result.game == game])
            yield Trend(label, [round(cost) for cost in costs], "%")

    def _totals(self, results: Sequence[MatchResult]) -> Iterator[Part]:
        if not results:
            yield Prompt(_("Matches that you finish on this device count here. Practice does not."))
            return
        wins, streak = sum(result.won for result in results), progress.streak_of_wins(results)
        total = ngettext(
            "You have won {wins} of {n} match.",
            "You have won {wins} of {n} matches.",
            len(results),
            wins=wins,
        )
        days = progress.days_in_a_row(results, self._today())
        runs = []
        if streak.now > 1:
            runs.append(_("{count} wins in a row.", count=streak.now))
        if streak.best > max(streak.now, 1):
            runs.append(_("Your best streak is {count}.", count=streak.best))
        if days > 1:
            runs.append(_("{count} days of play in a row.", count=days))
        yield Prompt(total, "strong")
        yield Prompt(" ".join(runs))

    def _buttons(self, results: Sequence[MatchResult], steps: list[NextLevel]) -> Iterator[Part]:
        batch, waiting = self._batch, [r for r in results[-BATCH:] if r.loss is None]
        if batch is not None:
            yield Prompt(batch.status() if batch.busy else "", "quiet")
            yield Prompt(batch.trouble, "error")
        if self._play is not None:
            yield from (Button(s.game, s.verb(), partial(self._play, s)) for s in steps)
        if results:
            about = _("Choose one to see its review.")
            yield Button("matches", _("Your matches"), self._list_matches, about)
            about = _("Your worst moves come back as puzzles.")
            yield Button("puzzles", _("Practise my mistakes"), self._practise, about)
        if batch is not None and batch.busy:
            yield Button("review", _("Stop"), batch.cancel)
        elif waiting:
            label = ngettext("Review {n} recent match", "Review {n} recent matches", len(waiting))
            about = _("Reviewed matches show whether your mistakes are shrinking.")
            yield Button("review", label, partial(self._review, waiting), about)

    def _choose_name(self, name: str) -> None:
        self._stop_reviewing()
        self._matches.name = name

    def _list_matches(self) -> None:
        self._stop_reviewing()
        self.panels.open(OwnMatchesPanel(self._matches))

    def _practise(self) -> None:
        self._stop_reviewing()
        self.panels.open(PuzzlesPanel(self.panels, self._matches))

    def _review(self, results: Sequence[MatchResult]) -> None:
        self._batch = ReviewBatch(self._matches, self.panels, results)

    def _stop_reviewing(self) -> None:
        if self._batch is not None:
            self._batch.cancel()
        self._batch = None

    def hear(self, event: ClientEvent) -> None:
        self._matches.hear(event)

    def closed(self) -> None:
        self._stop_reviewing()


def _row(results: Sequence[MatchResult]) -> Row:
    first, wins = results[0], sum(result.won for result in results)
    cells = (
        game_title(first.game),
        rivals_of(first),
        _("{wins} of {played}", wins=wins, played=len(results)),
        str(progress.streak_of_wins(results).best),
    )
    return Row(f"{first.game} {first.level}", cells)
