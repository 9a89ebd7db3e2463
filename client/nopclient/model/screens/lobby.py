"""The lobby: the ways into a match, the tables, and who is here."""

from functools import partial
from typing import NamedTuple

from nopclient.i18n import _, ngettext
from nopclient.model.archive import HistoryModel
from nopclient.model.controls import Action
from nopclient.model.setup import SetupModel
from nopclient.model.state import VisitState
from nopclient.model.tournaments.addon import TournamentEntry, TournamentsAddon
from nopcore.games import GAMES
from nopcore.protocol.features import Feature
from nopcore.protocol.replies import Listing
from nopcore.protocol.requests import Create, Join, QuickPlay, Setup
from nopcore.record import Record


class TableEntry(NamedTuple):
    """A table in the lobby, with `join` or `watch` or both. A private one has no `listing`."""

    name: str
    listing: Listing | None
    actions: dict[str, Action]

    @property
    def stage(self) -> str:
        """A word on a table whose match has begun; empty while it waits for players."""
        if self.listing is None:
            return ""
        return _("adjourned") if self.listing.adjourned else _("playing") * self.listing.playing


class LobbyModel:
    """The screen between tables. Its `setup` outlives the form, so a refusal loses nothing."""

    def __init__(self, state: VisitState) -> None:
        self.state = state
        self.setup = SetupModel(state.welcome.decks, skilled=state.server_has(Feature.SKILLED))
        self.history = HistoryModel(state.send)

    def tables(self) -> list[TableEntry]:
        """The tables to list, first those that keep a seat for this player."""
        state = self.state
        listed = sorted(state.lobby.tables, key=lambda table: state.me not in table.players)
        unlisted = [self._entry(name, None) for name in sorted(state.kept_seats)]
        return unlisted + [self._entry(table.name, table) for table in listed]

    def _entry(self, name: str, table: Listing | None) -> TableEntry:
        join = partial(self.state.send, Join(name))
        actions = {"watch": Action(_("Watch"), partial(self.state.send, Join(name, watch=True)))}
        if table is None or self.state.me in table.players:
            actions = {"join": Action(_("Back to your seat"), join)}
        elif len(table.players) < table.seats and not table.playing:
            actions = {"join": Action(_("Join"), join), **actions}
        return TableEntry(name, table, actions)

    def who_is_here(self) -> str:
        lobby = self.state.lobby
        count, names = lobby.player_count, ", ".join(lobby.players)
        return ngettext(
            "{n} player is here: {names}.", "{n} players are here: {names}.", count, names=names
        )

    def open_leaderboard(self, game: str) -> None:
        # Imported late, so that the lobby opens quickly.
        from nopclient.model.screens.leaderboard import LeaderboardPanel

        self.state.panels.open(LeaderboardPanel(self.state, game))

    def tournaments(self) -> list[TournamentEntry]:
        return self.state.addon(TournamentsAddon).in_lobby()

    def quick_play(self, game: str) -> None:
        self.state.send(QuickPlay(game))

    def play_bots(self, game: str) -> None:
        """A match at once, with bots in all the other seats."""
        seats = GAMES[game].usual_seats
        self.state.send(Create("", Setup(game, seats, bots=seats - 1)))

    def create(self) -> None:
        self.state.send(Create(self.setup.name, self.setup.request()))

    def replay(self, record: Record) -> None:
        """Open a record from the history, or say why it cannot be."""
        from nopclient.model.review.replay import open_replay

        open_replay(self.state, record)

    def join_by_code(self, code: str) -> None:
        self.state.send(Join(code=code))
