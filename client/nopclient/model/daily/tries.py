"""One player's tries at the daily deals: which is the first, and how far it has got."""

import datetime
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from nopclient.model.daily.deal import SEAT, DailyDeal
from nopclient.storage.daily import FORMAT, FirstTry
from nopclient.storage.guest import word_for
from nopclient.storage.profile import Profile
from nopclient.storage.results import MatchResult
from nopclient.storage.settings import UNNAMED
from nopcore.errors import NopError
from nopcore.match import Match
from nopcore.record import Record, pledge_of
from nopcore.text import N_


class Attempt(NamedTuple):
    """A first try as it is `stored`, and the match that its moves lead to."""

    deal: DailyDeal
    stored: FirstTry
    match: Match

    def line_to_share(self) -> str:
        return self.deal.line_to_share(self.match, self.stored.streak)


class DailyTries:
    """The tries of the profile's owner, or of another `name` there. `now` is in Unix seconds.

    A try that cannot be read or stored raises `NopError`.
    """

    def __init__(
        self, profile: Profile, name: str = "", now: Callable[[], float] = time.time
    ) -> None:
        self.player = name or profile.settings.current.name or UNNAMED
        self._profile, self._folder, self._now = profile, profile.daily(name), now

    def today(self) -> datetime.date:
        """The date by the local clock, so a new deal comes at midnight."""
        return datetime.date(*time.localtime(self._now())[:3])

    def dates(self, game: str) -> list[datetime.date]:
        return self._folder.dates(game)

    def attempt(self, date: datetime.date, game: str) -> Attempt | None:
        if (stored := self._folder.read(date, game)) is None:
            return None
        deal = DailyDeal(date, game, stored.rules)
        deal.match()  # Rules that this version lacks are no damage, and say so themselves.
        try:
            return Attempt(deal, stored, deal.match(stored.moves))
        except NopError as error:
            raise self._folder.damaged(date, game, error) from None

    def begin(self, date: datetime.date, game: str) -> Attempt:
        """The try that has begun, or else a new one. That is stored before a card is shown."""
        if (attempt := self.attempt(date, game)) is not None:
            return attempt
        deal, yesterday = DailyDeal(date, game), None
        with suppress(NopError):
            yesterday = self._folder.read(date - datetime.timedelta(days=1), game)
        stored = FirstTry(FORMAT, deal.game.version, 1 + (yesterday.streak if yesterday else 0))
        self._folder.write(date, game, stored)
        return Attempt(deal, stored, deal.match())

    def is_current(self, attempt: Attempt) -> bool:
        """Whether the disk still has this attempt, and no other window has gone on with it."""
        return self._folder.holds(attempt.deal.date, attempt.deal.game_name, attempt.stored)

    def advanced(self, attempt: Attempt, resigning: bool = False) -> Attempt:
        """The attempt with the moves that its match has by now. It is not stored yet."""
        match, was = attempt.match, attempt.stored
        over = resigning or match.game.winners(match.public)
        ended = max(int(self._now()), 1) if over else 0
        stored = FirstTry(FORMAT, was.rules, was.streak, tuple(match.moves), ended)
        return attempt._replace(stored=stored)

    def store(self, attempt: Attempt) -> None:
        self._folder.write(attempt.deal.date, attempt.deal.game_name, attempt.stored)
        if attempt.stored.ended:
            self._keep(self.record_of(attempt))

    def record_of(self, attempt: Attempt) -> Record:
        return attempt.deal.record(attempt.match, self.player, attempt.stored.ended)

    def find_record(self, result: MatchResult) -> Record:
        """Make a daily deal's record anew from its try: a guest keeps none, nor does the server."""
        for date in self.dates(result.game):
            if pledge_of(DailyDeal(date, result.game).secret).startswith(result.deal):
                attempt = self.attempt(date, result.game)
                if attempt is not None and attempt.stored.ended:
                    return attempt.deal.record(attempt.match, result.name, attempt.stored.ended)
        raise NopError(N_("That daily deal is no longer kept."))

    def keep_practice(self, deal: DailyDeal, match: Match) -> Record:
        record = deal.record(match, self.player, int(self._now()), practice=True)
        self._keep(record)
        return record

    def word(self, error: NopError) -> str:
        return word_for(self._profile, error)

    def _keep(self, record: Record) -> None:
        """Add a record to the player's replays and results. A guest gets only the result."""
        saved = None
        with suppress(NopError):
            saved = self._profile.save_record(record)
        with suppress(NopError):
            self._profile.results.add(record, SEAT, saved)
