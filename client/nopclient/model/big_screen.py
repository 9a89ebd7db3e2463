"""A television in the middle of the room: it finds a table, and keeps the evening's tally."""

from collections import Counter
from collections.abc import Sequence

from nopclient.connection.events import ClientEvent, Finished
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.state import VisitState
from nopclient.model.text.tournaments import round_name
from nopclient.model.tournaments.addon import TournamentsAddon
from nopclient.model.visit import Visit
from nopcore.errors import ErrorCode
from nopcore.protocol.replies import LobbyInfo, TableInfo, Unseated
from nopcore.protocol.requests import Join, Leave
from nopcore.protocol.tournaments import (
    FixtureInfo,
    TournamentFormat,
    TournamentListing,
    TournamentReport,
    Tournaments,
    TournamentStage,
)

NAMES_TALLIED = 100
BRACKET_TABLES = 8


class BigScreenVisit(Visit):
    """A visit that only ever watches: the `wanted` table, or else the fullest public one."""

    def __init__(self, state: VisitState, wanted: Join | None) -> None:
        super().__init__(state)
        self.wanted, self.keeps_result = wanted, False
        self._wins: Counter[str] = Counter()
        self._passed_over = self._sent_from = ""
        self._followed = state.addon(TournamentsAddon).followed
        self._featured = self._asked_for = ""
        """The tournament that is shown, and a table that someone wanted to see in its place."""

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Finished):
            view = event.view
            for seat, player in enumerate(view.seats):
                if player.name in self._wins or len(self._wins) < NAMES_TALLIED:
                    self._wins[player.name] += seat in view.winners
        table = self.state.table
        reason = event.reason if isinstance(event, Unseated) else None
        if table and reason and reason.code == ErrorCode.REMOVED:
            self.wanted, self._sent_from = None, table.name
        super().hear(event)
        adjourned = isinstance(event, TableInfo) and event.pause and event.pause.until
        if adjourned and self.wanted is None:
            self.next_table()
        if isinstance(event, Tournaments) and self.wanted is None:
            self._feature(event.tournaments)
        elsewhere = self.state.table is not None and self.state.table.name != self._asked_for
        if isinstance(event, Tournaments | TableInfo) and self._held and elsewhere:
            self.state.send(Leave())
        if isinstance(event, LobbyInfo) and isinstance(self.screen, LobbyModel) and not self._held:
            self._choose(event)

    @property
    def tournament(self) -> TournamentReport | None:
        """The tournament to show in the place of a table, if any."""
        return self._followed.report if self.state.table is None else None

    def bracket(self) -> list[tuple[str, tuple[FixtureInfo, ...]]]:
        """A knockout's rounds by name, without those that are over and too large to read."""
        report = self.tournament
        if report is None or report.listing.format != TournamentFormat.KNOCKOUT:
            return []
        rounds = [(round_name(report, n), tables) for n, tables in enumerate(report.rounds, 1)]
        return [one for one in rounds[:-1] if len(one[1]) <= BRACKET_TABLES] + rounds[-1:]

    @property
    def _held(self) -> bool:
        """Whether the screen stays on its tournament, as it does while the rounds are played."""
        listing = self._followed.listings.get(self._featured)
        return self.wanted is None and listing is not None and _in_rounds(listing)

    def _feature(self, listings: Sequence[TournamentListing]) -> None:
        """Choose the tournament to show. One that has ended stays up until there is another."""
        coming = [one for one in listings if one.stage != TournamentStage.FINISHED]
        best = min(coming, key=lambda one: (not _in_rounds(one), not one.round), default=None)
        shown = self._followed.listings.get(self._featured)
        if shown and shown.winner and best and best.format == TournamentFormat.LEAGUE:
            best = shown
        if best is not None and best.name != self._featured:
            self._featured = best.name
            self._followed.watch(best.name)

    def tally(self) -> list[tuple[str, int]]:
        """Each player's wins, from the most: in what this screen has shown, or at this table."""
        wins = self._wins.copy()
        for line in self.state.table.tally if self.state.table else ():
            wins[line.name] = max(wins[line.name], line.wins)
        return wins.most_common()

    def next_table(self) -> None:
        if self.state.table is not None:
            self.wanted, self._passed_over = None, self.state.table.name
            self.state.send(Leave())
        else:
            self._choose(self.state.lobby)

    def _choose(self, lobby: LobbyInfo) -> None:
        tables = [t for t in lobby.tables if not t.adjourned and t.name != self._sent_from]
        names = [t.name for t in sorted(tables, key=lambda t: (-len(t.players), t.name))]
        after = names.index(self._passed_over) + 1 if self._passed_over in names else 0
        if self.wanted is not None:
            self.state.send(Join(self.wanted.table, self.wanted.code, watch=True))
        elif names:
            name = names[after % len(names)]
            self._asked_for = name if self._held else ""
            self.state.send(Join(name, watch=True))


def _in_rounds(listing: TournamentListing) -> bool:
    playing = listing.stage in (TournamentStage.RUNNING, TournamentStage.PAUSED)
    return playing and listing.format != TournamentFormat.LEAGUE
