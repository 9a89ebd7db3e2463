"""What this visit knows of the server's tournaments, kept up to date."""

from nopclient.connection.events import ClientEvent, Online
from nopclient.connection.tournament_calls import TournamentCalls
from nopclient.model.state import VisitState
from nopcore.protocol.features import Feature
from nopcore.protocol.replies import LobbyInfo, TableInfo
from nopcore.protocol.requests import Leave
from nopcore.protocol.tournaments import (
    Entry,
    FollowTournaments,
    TournamentFormat,
    TournamentListing,
    TournamentReport,
    Tournaments,
)


class FollowedTournaments:
    """The list of tournaments, this player's entries, and the report of the one that is watched."""

    def __init__(self, state: VisitState) -> None:
        self.state, self.calls = state, TournamentCalls(state.session)
        self.listings: dict[str, TournamentListing] = {}
        self.report: TournamentReport | None = None
        self.in_lobby = False
        self._watched = ""
        self.watch("")

    @property
    def available(self) -> bool:
        return self.state.server_has(Feature.TOURNAMENTS) and not self.state.solo

    @property
    def waiting(self) -> bool:
        """Whether the player waits to be seated. In a league, that is asked for each match."""
        entry = self.calls.awaited
        listing = self.listings.get(entry.tournament) if entry else None
        if entry is None or listing is None or entry.done:
            return self.calls.ready
        return self.calls.ready or bool(entry.table) or listing.format != TournamentFormat.LEAGUE

    def watch(self, name: str) -> None:
        """Follow that tournament's report, or with no name, none."""
        if name != self._watched:
            self._watched, self.report = name, None
        if self.available and self.state.session.online:
            self.state.send(FollowTournaments(name))

    def take_seat(self, entry: Entry) -> None:
        """Go to the table to which the player is called, by way of the lobby."""
        self.state.panels.close_overlays()
        if self.in_lobby:
            self.calls.take_seat(entry)
        else:
            self.calls.expect(entry.tournament, ready=False)
            self.state.send(Leave())

    def be_ready(self, tournament: str) -> None:
        self.state.panels.close_overlays()
        if not self.in_lobby:
            self.state.send(Leave())
        self.calls.wait_for(tournament)

    def hear(self, event: ClientEvent) -> None:
        self.calls.hear(event)
        match event:
            case Tournaments():
                self.listings = {listing.name: listing for listing in event.tournaments}
                if self._watched not in self.listings:
                    self._watched, self.report = "", None
            case TournamentReport() if event.listing.name == self._watched:
                self.report = event
            case Online() if self.available:
                # The one that was watched may be gone, and then only this request is granted.
                self.state.send(FollowTournaments())
                if self._watched:
                    self.watch(self._watched)
            case LobbyInfo() | TableInfo():
                self.in_lobby = self.state.table is None
        if self.in_lobby and self.state.session.online and self.state.panels.overlay is None:
            self.calls.answer_call()
