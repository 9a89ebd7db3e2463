"""The matches in a player's record: their results, and finding each match again."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from nopclient.connection.events import ClientEvent
from nopclient.model.archive import RecordFetcher
from nopclient.model.daily.tries import DailyTries
from nopclient.storage.guest import GuestProfile, for_a_guest
from nopclient.storage.profile import Profile
from nopclient.storage.results import MatchResult, result_of
from nopclient.storage.settings import UNNAMED
from nopcore.errors import NopError
from nopcore.protocol.requests import Command
from nopcore.record import Record
from nopcore.text import N_, fold

Found = Callable[[Record | NopError], None]


class OwnMatches:
    """The results of one `name` in a profile. A guest has them all, whatever the name.

    A guest's records are with the server, which is asked through `send`. A daily deal has
    no number there, and is found among the guest's tries.
    """

    def __init__(
        self,
        profile: Profile,
        name: str = "",
        send: Callable[[Command], None] | None = None,
    ) -> None:
        self._owner = profile.settings.current.name or UNNAMED
        self.profile, self.name = profile, name or self._owner
        self._guest = isinstance(profile, GuestProfile)
        self._fetcher = RecordFetcher(send) if self._guest and send else None
        self._first_name = cache(profile.first_name)
        self._all: list[MatchResult] = []
        self._revision: int | None = None
        self.put_aside: Path | None = None
        """Where a damaged file of results is, for as long as it is there."""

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
        """The chosen name's results, from the oldest."""
        if self._revision != self.profile.results.revision:
            self.refresh()
        own = {name for name in {r.name for r in self._all} if self._is_own(name)}
        return [result for result in self._all if self._guest or result.name in own]

    def _is_own(self, name: str) -> bool:
        return fold(self._player(name)) == fold(self._player(self.name))

    def _player(self, name: str) -> str:
        """The name under which a result that was stored for `name` is listed.

        What was played with no name is the profile's owner's. All the names of a renamed player
        count as one: the chosen name if it is among them, and else the first.
        """
        first = self._first_name(self._owner if name == UNNAMED else name)
        return self.name if fold(first) == fold(self._first_name(self.name)) else first

    def find(self, result: MatchResult, then: Found) -> None:
        """Hand on its record, or why there is none: at once, or when the server answers."""
        if self._fetcher is not None and result.match:
            lost = NopError(N_("The server did not send that match."))
            self._fetcher.fetch(result.match, lambda record: then(_checked(result, record or lost)))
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
        if self._fetcher is not None:
            self._fetcher.hear(event)

    def give_up(self) -> None:
        if self._fetcher is not None:
            self._fetcher.give_up()


def _checked(result: MatchResult, found: Record | NopError) -> Record | NopError:
    if isinstance(found, NopError):
        return found
    seated = result.seat < len(found.transcript.terms.seats)
    if seated and result_of(found, result.seat).deal == result.deal:
        return found
    return NopError(N_("The record that is kept there now is of another match."))
