"""Putting together all of the server that needs no socket."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from nopcore.games.deck import Deck
from nopserver.clock import Clock
from nopserver.delivery.committer import Committer
from nopserver.delivery.connections import Connections
from nopserver.delivery.outbox import Outbox, Wire
from nopserver.delivery.roster import Roster
from nopserver.delivery.timers import Timer
from nopserver.limits import Limits
from nopserver.lobby.directory import TableDirectory
from nopserver.lobby.feed import LobbyFeed
from nopserver.lobby.lobby import Lobby
from nopserver.lobby.ratings import rate
from nopserver.lobby.recovery import Recovery
from nopserver.passwords import PasswordCheck
from nopserver.requests.commands import registry
from nopserver.requests.dispatcher import Dispatcher
from nopserver.requests.hello import HelloHandler
from nopserver.requests.rate_limiter import RateLimiter
from nopserver.requests.table_commands import TableCommands
from nopserver.requests.watchdog import Watchdog
from nopserver.store.journal import Journal
from nopserver.table.bot_pool import BotSearch
from nopserver.table.factory import TableFactory
from nopserver.table.settings import OfferedDecks
from nopserver.table.table import Whereabouts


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
        clock: Clock,
        journal: Journal,
        bot_search: BotSearch,
        random_bytes: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.journal = journal
        self.roster = roster = Roster()
        self.outbox = outbox = Outbox(wire)
        self.connections = connections = Connections(wire, roster)
        self.committer = committer = Committer(journal, outbox, connections)
        later = partial(Timer, clock, committer)

        self.whereabouts = whereabouts = Whereabouts()
        self.feed = feed = LobbyFeed(roster, outbox, later)
        factory = TableFactory(
            outbox, journal, roster, whereabouts, clock, later, bot_search, limits, random_bytes
        )
        self.tables = tables = TableDirectory(
            factory.table, random_bytes, on_change=[feed.list], on_result=[partial(rate, journal)]
        )
        offered = OfferedDecks(decks)
        self.lobby = lobby = Lobby(tables, whereabouts, feed, offered, outbox, limits)
        connections.on_leave.append(lobby.disconnect)
        recovery = Recovery(journal, tables, lobby, outbox)
        recovery.restore_matches()

        passwords = PasswordCheck(password, clock.time)
        hello = HelloHandler(
            name, offered.offers, passwords, limits, connections, roster, committer, feed
        )
        self.registry = registry(
            hello, TableCommands(whereabouts), lobby, recovery, journal.archive, outbox, committer
        )
        limiter = RateLimiter(limits, connections, committer)
        self.dispatcher = Dispatcher(self.registry, connections, committer, limiter)
        self._watchdog = Watchdog(
            clock, connections, committer, outbox, limiter, self.dispatcher, lobby
        )

    def close(self) -> None:
        self._watchdog.stop()
        self.committer.flush()
