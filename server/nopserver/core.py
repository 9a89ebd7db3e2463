"""Putting together all of the server that needs no socket."""

import os
from collections.abc import Callable, Sequence

from nopcore.games.deck import Deck
from nopcore.protocol.requests import Say
from nopserver.background import Background, at_once
from nopserver.clock import AwakeClock
from nopserver.delivery.outbox import Wire
from nopserver.limits import Limits
from nopserver.lobby.recovery import Recovery
from nopserver.moderation.roles import Roles
from nopserver.passwords import PasswordCheck
from nopserver.requests.commands import registry
from nopserver.requests.dispatcher import Dispatcher
from nopserver.requests.hello import HelloHandler
from nopserver.requests.table_commands import TableCommands
from nopserver.requests.undo import undo_registry
from nopserver.requests.watchdog import Watchdog
from nopserver.store.journal import Journal
from nopserver.table.bot_pool import BotSearch
from nopserver.wiring.chat import ChatParts
from nopserver.wiring.common import CommonParts
from nopserver.wiring.moderation import ModerationParts
from nopserver.wiring.players import PlayerParts
from nopserver.wiring.polls import PollParts
from nopserver.wiring.tournaments import TournamentParts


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
        common = CommonParts(decks, limits, wire, clock, journal, bot_search, random_bytes)
        self.journal, self.tables, self.players = journal, common.tables, common.players
        self.roster, self.outbox = roster, outbox = common.roster, common.outbox
        self.committer, self.backlog = committer, backlog = common.committer, common.backlog
        self.lobby, self.marks = lobby, marks = common.lobby, common.marks
        self.roles = roles = Roles(host_key, marks)

        players, chat = PlayerParts(common), ChatParts(common)
        polls = PollParts(common, chat.registry[Say])
        tournaments = TournamentParts(common, chat.lines, players.live_names, background)
        moderation = ModerationParts(common, chat, players.ratings, tournaments.director)
        self.ratings, self.tournaments = players.ratings, tournaments.director
        self.announcements = moderation.announcements

        hello = HelloHandler(
            name,
            common.decks.offers,
            PasswordCheck(password, clock.time),
            limits,
            roster,
            committer,
            common.feed,
            common.players,
            players.live_names,
            common.bans,
            roles,
            polls.adjourned,
            players.linker,
            web_url,
            door_token,
        )
        table = TableCommands(common.whereabouts)
        recovery = Recovery(journal, common.tables, lobby, outbox)
        self.registry = registry(
            hello, table, lobby, recovery, journal.archive, outbox, committer, roster
        )
        self.registry |= undo_registry(solo, table, journal, committer)
        # The polls come after the chat, as they hear its lines too.
        for feature in players, chat, polls, tournaments, moderation:
            self.registry |= feature.registry
        self.dispatcher = Dispatcher(
            self.registry, roster, outbox, committer, backlog, limits, roles
        )

        recovery.restore_matches()
        self.tournaments.restore()
        self._watchdog = Watchdog(clock, roster, committer, outbox, self.dispatcher, lobby)

    def close(self, tell_clients: bool = False) -> None:
        """After this no timer acts, so the journal and the wire may be closed."""
        self._watchdog.stop()
        self.backlog.stop()
        self.committer.stop(tell_clients)
