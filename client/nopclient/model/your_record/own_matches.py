"""The matches in a player's record: finding each again, listing them, and reviewing several."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path

from nopclient.connection.events import ClientEvent, Offline
from nopclient.dates import date_and_time
from nopclient.games import game_title
from nopclient.games.interface import Prompt
from nopclient.i18n import _, pgettext, word_error
from nopclient.model.daily.tries import DailyTries
from nopclient.model.panel import Button, Grid, GridColumn, Panel, PanelStack, Part, Row
from nopclient.model.review.page import open_review
from nopclient.model.review.verdict import signed_percent
from nopclient.model.review_job import ReviewJob
from nopclient.model.table.timeline import Timeline
from nopclient.model.text.options import word_level
from nopclient.storage.guest import for_a_guest
from nopclient.storage.profile import Profile
from nopclient.storage.results import MatchResult, result_of
from nopclient.storage.settings import UNNAMED
from nopcore.errors import NopError
from nopcore.protocol.replies import Archived, Refused
from nopcore.protocol.requests import AskRecord, Command
from nopcore.record import Record
from nopcore.text import N_, fold

PAGE = 15
Found = Callable[[Record | NopError], None]


class OwnMatches:
    """The results of one `name` in a profile. A `guest` has them all, whatever the name.

    A guest's records are with the server, which is asked through `send`. A daily deal has
    no number there, and is found among the guest's tries.
    """

    def __init__(
        self,
        profile: Profile,
        name: str = "",
        guest: bool = False,
        send: Callable[[Command], None] | None = None,
    ) -> None:
        self._owner = profile.settings.current.name or UNNAMED
        self.profile, self.name, self._guest, self._send = profile, name or self._owner, guest, send
        self._first_name = cache(profile.first_name)
        self._all: list[MatchResult] = []
        self._revision: int | None = None
        self.put_aside: Path | None = None
        """Where a damaged file of results is, for as long as it is there."""
        self._awaited: tuple[MatchResult, Found] | None = None

    def refresh(self) -> None:
        """Count what is new on the disk. Raises `NopError`."""
        stored = self.profile.results
        names = [] if self._guest else [*self.profile.names(), self.name, UNNAMED]
        self._all, self._revision = stored.catch_up(names), stored.revision
        self.put_aside = stored.damaged if not self._guest and stored.was_damaged else None

    def names(self) -> list[str]:
        others = [] if self._guest else [self._player(result.name) for result in self._all]
        return sorted({fold(name): name for name in (*others, self.name)}.values())

    def results(self) -> list[MatchResult]:
        """From the oldest."""
        if self._revision != self.profile.results.revision:
            self.refresh()
        own = {name for name in {r.name for r in self._all} if self._is_own(name)}
        return [result for result in self._all if self._guest or result.name in own]

    def _is_own(self, name: str) -> bool:
        return fold(self._player(name)) == fold(self._player(self.name))

    def _player(self, name: str) -> str:
        """What was played before any name was given is the profile's owner's.

        The names of a renamed player count as one, which is the chosen one if it is theirs.
        """
        first = self._first_name(self._owner if name == UNNAMED else name)
        return self.name if fold(first) == fold(self._first_name(self.name)) else first

    def find(self, result: MatchResult, then: Found) -> None:
        """Hand on its record, or why there is none: at once, or when the server answers."""
        if self._guest and self._send and result.match:
            self._awaited = result, then
            self._send(AskRecord(result.match))
            return
        found: Record | NopError
        try:
            if self._guest:
                found = DailyTries(self.profile).find_record(result)
            else:
                found = self.profile.results.record_of(result)
        except NopError as error:
            found = for_a_guest(error) if self._guest else error
        then(_checked(result, found))

    def hear(self, event: ClientEvent) -> None:
        if self._awaited and isinstance(event, Archived | Refused | Offline):
            (result, then), self._awaited = self._awaited, None
            lost = NopError(N_("The server did not send that match."))
            then(_checked(result, event.record if isinstance(event, Archived) else lost))

    def give_up(self) -> None:
        self._awaited = None


def _checked(result: MatchResult, found: Record | NopError) -> Record | NopError:
    if isinstance(found, NopError):
        return found
    seated = result.seat < len(found.transcript.terms.seats)
    if seated and result_of(found, result.seat).deal == result.deal:
        return found
    return NopError(N_("The record that is kept there now is of another match."))


def rivals_of(result: MatchResult) -> str:
    return word_level(result.level) if result.level else _("people")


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
        """Not if another review has taken its turn."""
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
