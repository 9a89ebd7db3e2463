"""Your matches: the list of a player's results, each of which opens its review."""

from collections.abc import Iterable
from functools import partial

from nopclient.dates import date_and_time
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _, pgettext, word_error
from nopclient.model.panel import Button, Grid, GridColumn, Panel, Part, Row
from nopclient.model.review.page import open_review
from nopclient.model.review.verdict import signed_percent
from nopclient.model.table.timeline import Timeline
from nopclient.model.text.options import word_level
from nopclient.model.your_record.own_matches import OwnMatches
from nopclient.storage.results import MatchResult
from nopcore.errors import NopError
from nopcore.record import Record

PAGE = 15


def rivals_of(result: MatchResult) -> str:
    return word_level(result.level) if result.level else _("people")


class OwnMatchesPanel(Panel):
    """A player's matches, from the latest. Each opens its review."""

    def __init__(self, matches: OwnMatches) -> None:
        self._matches, self._page, self._trouble = matches, 0, ""

    def title(self) -> str:
        return _("Your matches")

    def parts(self) -> Iterable[Part]:
        results = self._matches.results()[::-1][self._page * PAGE :]
        yield Prompt(self._trouble, "error")
        titles = (_("Match"), _("Against"), _("Result"))
        columns = [*map(GridColumn, titles), GridColumn(_("Mistakes"), numbers=True)]
        yield Grid(columns, [self._row(result) for result in results[:PAGE]])
        if len(results) > PAGE:
            yield Button("older", _("Older matches…"), partial(self._turn, 1))
        if self._page:
            yield Button("newer", _("Newer matches…"), partial(self._turn, -1))

    def _turn(self, way: int) -> None:
        self._page += way

    def _row(self, result: MatchResult) -> Row:
        cells = (
            f"{date_and_time(result.ended)} {game_title(result.game)}",
            rivals_of(result),
            pgettext("a match", "won") if result.won else pgettext("a match", "lost"),
            "" if result.loss is None else signed_percent(-result.loss),
        )
        review = partial(self._matches.find, result, partial(self._review, result))
        return Row(f"{result.deal} {result.seat}", cells, review, "good" if result.won else "plain")

    def _review(self, result: MatchResult, found: Record | NopError) -> None:
        try:
            if isinstance(found, NopError):
                raise found
            self._trouble = ""
            open_review(self.panels, Timeline(found), result.seat)
        except NopError as error:
            self._trouble = word_error(error)

    def closed(self) -> None:
        self._matches.give_up()
