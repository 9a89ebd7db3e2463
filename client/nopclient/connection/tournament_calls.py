"""A player's part in tournaments, with no screen: entering one, and answering its call."""

from msgspec.structs import replace

from nopclient.connection.events import ClientEvent, Online
from nopclient.connection.session import Session
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.message import type_of
from nopcore.protocol.replies import Refused, TableInfo, Unseated
from nopcore.protocol.requests import Join
from nopcore.protocol.tournaments import EnterTournament, Entries, Entry
from nopcore.text import N_, clean, fold


def no_more_matches(tournament: str) -> NopError:
    return NopError(
        N_("You have no more matches in {name}."), code=ErrorCode.TOURNAMENT, name=tournament
    )


class TournamentCalls:
    """Knows the player's entries, and takes their seat in the tournament that they wait for."""

    def __init__(self, session: Session) -> None:
        self.entries: tuple[Entry, ...] = ()
        self.ready = False
        """The server has been told that we wait, and has yet to call."""
        self.heading_for = ""
        """The table whose seat has been asked for, until the server answers."""
        self._session = session
        self._awaited = self._joined = self._at = ""

    def entry(self, tournament: str) -> Entry | None:
        wanted = fold(clean(tournament))
        return next((entry for entry in self.entries if fold(entry.tournament) == wanted), None)

    @property
    def awaited(self) -> Entry | None:
        return self.entry(self._awaited)

    def wait_for(self, tournament: str) -> None:
        """Enter it if need be, and be ready for its next match."""
        self.expect(tournament)
        self._session.request(EnterTournament(tournament, ready=True))

    def expect(self, tournament: str, ready: bool = True) -> None:
        """Answer that tournament's next call. `ready` if the server is being told that we wait."""
        self._awaited, self._joined, self.ready = tournament, "", ready

    def stop_waiting(self) -> None:
        awaited, self._awaited, self.ready = self.awaited, "", False
        if awaited is not None and not awaited.done:
            self._session.request(EnterTournament(awaited.tournament))

    def answer_call(self) -> None:
        """Take the seat that the awaited tournament has ready, unless the player has left it."""
        entry = self.awaited
        if entry is not None and entry.table not in ("", self._joined):
            self.take_seat(entry)

    def take_seat(self, entry: Entry) -> None:
        self._awaited, self._joined = entry.tournament, entry.table
        self.heading_for = entry.table
        self._session.request(Join(entry.table))

    def hear(self, event: ClientEvent) -> None:
        match event:
            case Entries():
                self.entries = event.entries
                awaited = self.awaited
                self.ready &= awaited is None or not (awaited.table or awaited.done)
                if awaited is not None and not awaited.table:
                    self._joined = ""
            case TableInfo():
                self._at, self.heading_for = event.name, ""
            case Refused() if event.request == type_of(Join):
                self.heading_for = ""
            case Unseated(Refused(code=ErrorCode.CLOSED)):
                # The server is about to say so too, and until then nobody should go back there.
                self.entries = tuple(
                    replace(entry, table="", opponents=()) if entry.table == self._at else entry
                    for entry in self.entries
                )
                self._joined = "" if self._joined == self._at else self._joined
            case Online() if self.ready:
                self.wait_for(self._awaited)
            case Refused() if event.request == type_of(EnterTournament):
                self._awaited, self.ready = "", False
