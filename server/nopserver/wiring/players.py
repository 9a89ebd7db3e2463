"""The parts for players' names, devices and ratings, and their requests."""

from nopcore.protocol import players as asks
from nopcore.protocol.requests import AskRatings
from nopserver.lobby.linking import Linker
from nopserver.lobby.live_names import LiveNames
from nopserver.moderation.roles import Role
from nopserver.players.codes import LinkCodes
from nopserver.players.leaderboard import Leaderboard
from nopserver.players.ratings import RatingLedger
from nopserver.requests.commands import Handling, Registry, WhilePaused
from nopserver.store.ledger import LedgerRows
from nopserver.wiring.common import CommonParts


class PlayerParts:
    """The `ratings`, the `live_names` and the `linker`, listening to the tables."""

    def __init__(self, common: CommonParts) -> None:
        players, roster, tables = common.players, common.roster, common.tables
        journal, outbox, now = common.journal, common.outbox, common.clock.time
        rows = LedgerRows(journal)
        self.ratings = RatingLedger(journal, rows, players)
        leaderboard = Leaderboard(journal.archive, rows, players, outbox)
        self.live_names = LiveNames(
            players, roster, tables, common.whereabouts, common.feed, outbox, common.later
        )
        codes = LinkCodes(players, now, common.random_bytes)
        self.linker = linker = Linker(
            players, codes, roster, tables, journal.archive, outbox, common.acts, common.marks, now
        )
        tables.on_result.append(self.ratings.rate)
        tables.on_change.append(self.live_names.table_changed)
        defer = WhilePaused.DEFER
        self.registry: Registry = {
            AskRatings: Handling(leaderboard.standings, 5, defer),
            asks.AskProfile: Handling(leaderboard.profile, 15, defer),
            asks.AskDevices: Handling(linker.list_devices, 5, defer),
            asks.AskLinkCode: Handling(linker.give_code, 5),
            asks.AskCodeFor: Handling(linker.give_code_for, 5, role=Role.HOST),
            asks.LinkDevice: Handling(linker.link, 15, defer),
            asks.Unlink: Handling(linker.unlink, 15),
            asks.Rename: Handling(linker.rename, 15),
        }
