"""Putting together all of the server that needs no socket."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from nopcore.games.deck import Deck
from nopcore.protocol.requests import Say
from nopserver.background import Background, at_once
from nopserver.clock import AwakeClock
from nopserver.delivery.backlog import Backlog
from nopserver.delivery.committer import Committer
from nopserver.delivery.outbox import Outbox, Wire
from nopserver.delivery.roster import Roster
from nopserver.delivery.timers import QueuedTimer, Timer
from nopserver.limits import Limits
from nopserver.lobby.adjourned import AdjournedMatches
from nopserver.lobby.directory import TableDirectory
from nopserver.lobby.feed import LobbyFeed
from nopserver.lobby.linking import Linker
from nopserver.lobby.live_names import LiveNames
from nopserver.lobby.lobby import Lobby
from nopserver.lobby.recovery import Recovery
from nopserver.moderation.acts import Acts
from nopserver.moderation.announcements import Announcements
from nopserver.moderation.bans import Bans
from nopserver.moderation.expulsion import Expulsion
from nopserver.moderation.marked import MarkedNames
from nopserver.moderation.moderator import Moderator
from nopserver.moderation.records import HostRecords
from nopserver.moderation.roles import Roles
from nopserver.moderation.who import WhoHandler
from nopserver.passwords import PasswordCheck
from nopserver.players.codes import LinkCodes
from nopserver.players.directory import PlayerDirectory
from nopserver.players.leaderboard import Leaderboard
from nopserver.players.ratings import RatingLedger
from nopserver.requests.admin_commands import admin_registry
from nopserver.requests.chat_commands import ChatCommands
from nopserver.requests.commands import registry
from nopserver.requests.dispatcher import Dispatcher
from nopserver.requests.hello import HelloHandler
from nopserver.requests.player_commands import player_registry
from nopserver.requests.table_commands import TableCommands
from nopserver.requests.table_tools import TableTools
from nopserver.requests.tournament_commands import tournament_registry
from nopserver.requests.undo import undo_registry
from nopserver.requests.watchdog import Watchdog
from nopserver.store.journal import Journal
from nopserver.store.ledger import LedgerRows
from nopserver.store.marks import Marks
from nopserver.store.players import PlayerRows
from nopserver.store.tournaments import TournamentStore
from nopserver.table.bot_pool import BotSearch
from nopserver.table.match_allowance import MatchAllowance
from nopserver.table.questions import Questions
from nopserver.table.services import TableServices
from nopserver.table.settings import OfferedDecks
from nopserver.table.table import Table, Whereabouts
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.entering import EntrantCommands
from nopserver.tournaments.feed import TournamentFeed
from nopserver.tournaments.fixture_tables import FixtureTables
from nopserver.tournaments.organising import OrganiserCommands
from nopserver.tournaments.reports import TournamentReports


class ServerCore:
    """The server's parts, made and connected, with the journal's matches restored.

    It is handed its wire, clock and randomness, so a test can run it whole. No part knows of it.
    """

    def __init__(
        self,
        name: str,
        password: str,
        decks: Sequence[Deck],
        limits: Limits,
        wire: Wire,
        clock: AwakeClock,
        journal: Journal,
        bot_search: BotSearch,
        random_bytes: Callable[[int], bytes] = os.urandom,
        web_url: str = "",
        door_token: str = "",
        host_key: str = "",
        solo: bool = False,
        background: Background = at_once,
    ) -> None:
        self.journal = journal
        self.roster = roster = Roster(wire.hang_up)
        self.outbox = outbox = Outbox(wire)
        self.committer = committer = Committer(journal, outbox, roster)
        self.backlog = backlog = Backlog(clock, outbox, committer)
        later = partial(Timer, clock, committer)
        queued = partial(QueuedTimer, clock, committer, backlog)

        self.whereabouts = whereabouts = Whereabouts()
        self.feed = feed = LobbyFeed(roster, outbox, later)
        allowance = MatchAllowance(limits, clock.time)
        shared = outbox, journal, roster, clock, later, queued, bot_search, limits, allowance
        new_table = partial(Table, TableServices(*shared, random_bytes), whereabouts)
        self.players = players = PlayerDirectory(PlayerRows(journal), roster, clock.wall_time)
        ledger_rows = LedgerRows(journal)
        self.ratings = ratings = RatingLedger(journal, ledger_rows, players)
        on_change: list[Callable[[Table], None]] = [feed.list]
        on_result = [ratings.rate]
        self.tables = tables = TableDirectory(new_table, random_bytes, on_change, on_result)
        live_names = LiveNames(players, roster, tables, feed, outbox, later)
        on_change.append(live_names.table_changed)
        self.marks = marks = Marks(journal)
        self.chat = chat = ChatCommands(roster, whereabouts, feed, marks, outbox, clock, later)
        on_change.append(chat.table_changed)
        tables.on_enter.append(chat.arrived)
        adjourned = AdjournedMatches(outbox)
        on_change.append(adjourned.table_changed)
        offered = OfferedDecks(decks)
        self.lobby = lobby = Lobby(tables, whereabouts, feed, offered, outbox, limits)
        roster.on_leave.append(lobby.disconnect)
        recovery = Recovery(journal, tables, lobby, outbox)
        recovery.restore_matches()

        self.roles = roles = Roles(host_key, marks)
        self.acts = acts = Acts(journal, outbox, clock)
        bans = Bans(marks, roster)
        players.before_merge.append(bans.forbid_merge)
        players.on_merge.append(marks.merge)

        codes = LinkCodes(players, clock.time, random_bytes)
        linker = Linker(players, codes, roster, tables, journal.archive, outbox, acts, clock.time)

        passwords = PasswordCheck(password, clock.time)
        hello = HelloHandler(
            name,
            offered.offers,
            passwords,
            limits,
            roster,
            committer,
            feed,
            players,
            live_names,
            bans,
            roles,
            adjourned,
            linker,
            web_url,
            door_token,
        )
        self.registry = registry(
            hello,
            TableCommands(whereabouts),
            lobby,
            recovery,
            journal.archive,
            outbox,
            committer,
            roster,
        )
        self.registry |= chat.registry
        names, expel = MarkedNames(marks, players), Expulsion(roster, tables.by_name)
        self.announcements = Announcements(chat.lines, acts, later)
        self.registry |= admin_registry(
            WhoHandler(roster, chat.presences, names, committer),
            Moderator(
                players, roster, marks, names, bans, expel, acts, chat.lines, outbox, chat.silence
            ),
            self.announcements,
            HostRecords(journal.archive, ratings.void, acts, committer),
        )
        self.registry |= undo_registry(solo, TableCommands(whereabouts), journal, committer)
        leaderboard = Leaderboard(journal.archive, ledger_rows, players, outbox)
        self.registry |= player_registry(leaderboard, linker)
        questions = Questions(limits, clock.wall_time, adjourned.count, players.current_key)
        table_tools = TableTools(whereabouts, TableCommands(whereabouts), questions, offered)
        self.registry |= table_tools.registry(self.registry[Say])

        fixture_tables = FixtureTables(lobby, tables, chat.lines, later, live_names.seat_name)
        self.tournaments = director = TournamentDirector(
            TournamentStore(journal), fixture_tables, whereabouts, later, background
        )
        reports = TournamentReports(director, players.label)
        followers = TournamentFeed(director, reports, roster, outbox, later)
        tables.listen(followers.table_changed)
        players.on_rename.append(lambda _: followers.changed())
        players.before_merge.append(director.check_merge)
        players.on_merge.append(director.merge)
        director.restore()
        self.registry |= tournament_registry(
            EntrantCommands(director, followers, players),
            OrganiserCommands(director, reports, players, offered, journal.skill, acts, outbox),
        )

        self.dispatcher = Dispatcher(
            self.registry, roster, outbox, committer, backlog, limits, roles
        )
        self._watchdog = Watchdog(clock, roster, committer, outbox, self.dispatcher, lobby)

    def close(self, tell_clients: bool = False) -> None:
        """After this no timer acts, so the journal and the wire may be closed."""
        self._watchdog.stop()
        self.backlog.stop()
        self.committer.stop(tell_clients)
