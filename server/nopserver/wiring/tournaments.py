"""The tournaments' parts, and their requests."""

from nopcore.protocol import tournaments as asks
from nopserver.background import Background
from nopserver.chat.server_lines import ServerLines
from nopserver.lobby.live_names import LiveNames
from nopserver.moderation.roles import Role
from nopserver.requests.commands import Handling, Registry, WhilePaused
from nopserver.store.tournaments import TournamentStore
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.entering import EntrantCommands
from nopserver.tournaments.fixture_tables import FixtureTables
from nopserver.tournaments.followers import TournamentFeed
from nopserver.tournaments.organising import OrganiserCommands
from nopserver.tournaments.reports import TournamentReports
from nopserver.wiring.common import CommonParts


class TournamentParts:
    """The `director` and its handlers, listening to the tables and to changes of players."""

    def __init__(
        self, common: CommonParts, lines: ServerLines, names: LiveNames, background: Background
    ) -> None:
        players, journal = common.players, common.journal
        later, outbox = common.later, common.outbox
        tables = FixtureTables(common.lobby, common.tables, lines, later, names.seat_name)
        self.director = director = TournamentDirector(
            TournamentStore(journal), tables, common.whereabouts, later, background
        )
        reports = TournamentReports(director, players.label)
        feed = TournamentFeed(director, reports, common.roster, outbox, later)
        common.tables.on_change.append(feed.table_changed)
        players.on_rename.append(lambda _: feed.changed())
        players.before_merge.append(director.check_merge)
        players.on_merge.append(director.merge)
        entrant = EntrantCommands(director, feed, players, common.clock.time)
        organiser = OrganiserCommands(
            director,
            reports,
            players,
            common.bans,
            common.decks,
            journal.skill,
            common.acts,
            outbox,
        )
        defer, admin = WhilePaused.DEFER, Role.ADMIN
        self.registry: Registry = {
            asks.FollowTournaments: Handling(entrant.follow, 5, defer),
            asks.EnterTournament: Handling(entrant.enter, 20, defer),
            asks.LeaveTournament: Handling(entrant.leave, 20, last_word=True),
            asks.AskTournaments: Handling(organiser.ask, 10, role=admin),
            asks.CreateTournament: Handling(organiser.create, 20, role=admin),
            asks.StartTournament: Handling(organiser.start, 20, role=admin),
            asks.PauseTournament: Handling(organiser.pause, 20, role=admin),
            asks.EndTournament: Handling(organiser.end, 20, role=admin),
            asks.DeleteTournament: Handling(organiser.delete, 20, role=admin),
            asks.SetEntrant: Handling(organiser.set_entrant, 20, role=admin),
            asks.SetResult: Handling(organiser.set_result, 20, role=admin),
            asks.ReplayFixture: Handling(organiser.replay, 20, role=admin),
        }
