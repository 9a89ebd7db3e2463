"""The parts that every feature builds on: delivery, the tables and the lobby, and the players."""

from collections.abc import Callable, Sequence
from functools import partial

from nopcore.games.deck import Deck
from nopserver.clock import AwakeClock
from nopserver.delivery.backlog import Backlog
from nopserver.delivery.committer import Committer
from nopserver.delivery.outbox import Outbox, Wire
from nopserver.delivery.roster import Roster
from nopserver.delivery.timers import QueuedTimer, Timer
from nopserver.limits import Limits
from nopserver.lobby.feed import LobbyFeed
from nopserver.lobby.lobby import Lobby
from nopserver.lobby.table_directory import TableDirectory
from nopserver.moderation.acts import Acts
from nopserver.moderation.bans import Bans
from nopserver.players.directory import PlayerDirectory
from nopserver.store.journal import Journal
from nopserver.store.player_marks import PlayerMarks
from nopserver.store.players import PlayerRows
from nopserver.table.bot_pool import BotSearch
from nopserver.table.match_allowance import MatchAllowance
from nopserver.table.services import TableServices
from nopserver.table.settings import OfferedDecks
from nopserver.table.table import Table, Whereabouts


class CommonParts:
    """Those parts, made and connected. Only the wiring is handed all of them."""

    def __init__(
        self,
        decks: Sequence[Deck],
        limits: Limits,
        wire: Wire,
        clock: AwakeClock,
        journal: Journal,
        bot_search: BotSearch,
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self.limits, self.clock, self.journal = limits, clock, journal
        self.random_bytes = random_bytes
        self.roster = roster = Roster(wire.hang_up)
        self.outbox = outbox = Outbox(wire)
        self.committer = committer = Committer(journal, outbox, roster)
        self.backlog = Backlog(clock, outbox, committer)
        self.later = later = partial(Timer, clock, committer)

        self.whereabouts = Whereabouts()
        queued = partial(QueuedTimer, clock, committer, self.backlog)
        allowance = MatchAllowance(limits, clock.time)
        shared = outbox, journal, roster, clock, later, queued, bot_search, limits, allowance
        new_table = partial(Table, TableServices(*shared, random_bytes), self.whereabouts)
        self.tables = TableDirectory(new_table, random_bytes)
        self.feed = LobbyFeed(roster, outbox, later)
        self.decks = OfferedDecks(decks)
        self.lobby = Lobby(self.tables, self.whereabouts, self.feed, self.decks, outbox, limits)
        self.tables.on_change.append(self.feed.list)
        roster.on_leave.append(self.lobby.disconnect)

        self.players = PlayerDirectory(PlayerRows(journal), roster, clock.wall_time)
        self.marks = PlayerMarks(journal)
        self.bans = Bans(self.marks, roster)
        self.acts = Acts(journal, outbox, clock)
