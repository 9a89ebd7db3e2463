"""The daily deal's page: today's deals, how the tries at them stand, and the last few days."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.daily.deal import DailyDeal, result_in_words
from nopclient.model.daily.match import DailyMatchModel, DailyResult
from nopclient.model.daily.tries import Attempt, DailyTries
from nopclient.model.panel import Button, Copyable, Grid, GridColumn, Heading, Panel, Part, Row
from nopcore.errors import NopError
from nopcore.games import GAMES

EARLIER_SHOWN = 6


class DailyPanel(Panel):
    """The way to the daily deals of some games."""

    def __init__(self, tries: DailyTries, games: Sequence[str] = tuple(GAMES)) -> None:
        self._tries, self._games = tries, games
        self._read()

    def title(self) -> str:
        return _("Daily deal, {date}", date=self._today)

    def parts(self) -> Iterable[Part]:
        yield Prompt(_("Everyone gets the same cards and the same bots today."))
        yield Prompt(_("Your first try counts, and has no hints and no undo."))
        for game in self._games:
            yield from self._todays(game)
        if rows := list(self._earlier()):
            yield Heading(_("Earlier days"))
            yield Grid([GridColumn("")] * 3, rows)

    def lines_to_share(self) -> list[str]:
        """A line for each of today's first tries that is over."""
        found = [self._attempts[self._today, game] for game in self._games]
        return [a.line_to_share() for a in found if isinstance(a, Attempt) and a.stored.ended]

    def _todays(self, game: str) -> Iterator[Part]:
        deal, title = DailyDeal(self._today, game), GAMES[game].title
        attempt, choose = self._attempts[self._today, game], partial(self._open, deal.date, game)
        if attempt is None:
            rivals = _("Against {rivals}.", rivals=deal.rivals())
            yield Button(game, _("Play {game}", game=title), choose, rivals)
        elif isinstance(attempt, NopError):
            yield Prompt(self._tries.word(attempt), "error")
            yield Button(game, _("Play {game} as practice", game=title), partial(self._play, deal))
        elif attempt.stored.ended:
            yield Copyable(attempt.line_to_share(), to_paste=True)
            about = _("Review it, or play it again as practice.")
            yield Button(game, _("Your result in {game}", game=title), choose, about)
        else:
            about = _("Your first try waits where you left it.")
            yield Button(game, _("Go on with {game}", game=title), choose, about)

    def _earlier(self) -> Iterator[Row]:
        for (date, game), attempt in self._attempts.items():
            if date != self._today and attempt is not None:
                if isinstance(attempt, NopError):
                    result = _("cannot be read")
                else:
                    ended = attempt.stored.ended
                    result = result_in_words(attempt.match) if ended else _("unfinished")
                cells = (str(date), GAMES[game].title, result)
                yield Row(f"{date} {game}", cells, partial(self._open, date, game))

    def _open(self, date: datetime.date, game: str) -> None:
        """Open a try, read anew, as another window may have played since this page was made."""
        attempt = self._tries.begin(date, game)
        if attempt.stored.ended:
            self._read()
            self.panels.open(DailyResult.of(self._tries, attempt))
        else:
            self._play(attempt.deal, attempt)

    def _play(self, deal: DailyDeal, first: Attempt | None = None) -> None:
        self.panels.open(DailyMatchModel(self._tries, deal, first, self._read))

    def _read(self) -> None:
        self._today = today = self._tries.today()
        earlier = [(date, g) for g in self._games for date in self._tries.dates(g) if date < today]
        latest = sorted(earlier, key=lambda one: one[0], reverse=True)[:EARLIER_SHOWN]
        self._attempts: dict[tuple[datetime.date, str], Attempt | NopError | None] = {}
        for key in [*((today, game) for game in self._games), *latest]:
            try:
                self._attempts[key] = self._tries.attempt(*key)
            except NopError as error:
                self._attempts[key] = error
