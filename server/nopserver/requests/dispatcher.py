"""The server with no sockets: requests come in, and each goes to whatever it is for."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from ipaddress import ip_address

from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.protocol import VERSION, limits, requests
from nopcore.protocol.codec import read_request
from nopcore.protocol.names import player_name
from nopcore.protocol.replies import Paused, Pong, Refused, Welcome
from nopcore.protocol.requests import Command, Hello, Ping, Play, Request
from nopcore.text import N_
from nopserver.delivery.outbox import Clock, Outbox, Wire
from nopserver.delivery.players import Connection, Roster
from nopserver.limits import Limits
from nopserver.lobby.lobby import Lobby
from nopserver.log import log, log_bug
from nopserver.passwords import PasswordCheck
from nopserver.requests.commands import COSTS, MAY_WAIT, MOST_DEFERRED, Commands
from nopserver.store.journal import Journal
from nopserver.table.context import BotSearch, Context


class Dispatcher:
    """Its owner calls `receive` for a batch of messages, and then `flush`."""

    def __init__(
        self,
        name: str,
        wire: Wire,
        clock: Clock,
        journal: Journal,
        bot_search: BotSearch,
        decks: Sequence[Deck],
        passwords: PasswordCheck,
        limits: Limits,
        random_bytes: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.name = name
        self.connections: dict[Connection, None] = {}
        self.refusals: Counter[str] = Counter()
        self.post = Outbox(wire, clock, journal, self.close, self._pause)
        self.flush = self.post.flush
        self.context = Context(self.post, journal, Roster(), bot_search, limits, random_bytes)
        self.lobby = Lobby(self.context, decks)
        self._commands = Commands(self.context, self.lobby)
        self._wire, self._passwords, self._limits = wire, passwords, limits
        self._per_address: Counter[str] = Counter()
        self.lobby.restore()
        self._ticker = clock.call_later(1, self._tick)

    def stop(self) -> None:
        self._ticker.cancel()
        self.flush()

    def open(self, connection: Connection) -> None:
        self.connections[connection] = None
        self._per_address[connection.address] += 1
        connection.credit = self._limits.credit

    def close(self, connection: Connection) -> None:
        if not connection.open:
            return
        connection.open = False
        del self.connections[connection]
        self._per_address[connection.address] -= 1
        if not self._per_address[connection.address]:
            del self._per_address[connection.address]
        self._wire.hang_up(connection)
        if (player := connection.player) is not None:
            log.info("%s disconnected", player.name)
            player.connections.remove(connection)
            self.lobby.disconnect(connection)
            self.context.roster.release(player)

    def receive(self, connection: Connection, data: bytes) -> None:
        request = None
        try:
            request = read_request(data)
            if isinstance(request, Play):
                self._play(connection, request)
            else:
                self._command(connection, request)
        except NopError as error:
            self.refuse(connection, error, request)
        except Exception as error:
            log_bug(f"A request from {connection} hit a bug", error)
            bug = NopError(N_("The server hit a bug. Tell its host."), code=ErrorCode.BUG)
            self.refuse(connection, bug, request)
        if connection.player is not None:
            connection.silent_seconds = 0

    def refuse(
        self, connection: Connection, error: NopError, request: Request | None = None
    ) -> None:
        self.refusals[error.code] += 1
        self.post.answer(connection, Refused.of(error, request))
        if connection.credit > 0:
            log.info("Refused %s: %s", connection, error)
        self._charge(connection, 5)

    def _play(self, connection: Connection, play: Play) -> None:
        if self.post.trouble is not None:
            raise self.post.trouble.with_traceback(None)
        running = connection.table and connection.table.running
        if not running or connection.seat is None or running.terms.match != play.match:
            raise NopError(
                N_("You have no seat in that match, or it is over."), code=ErrorCode.STALE
            )
        if not running.answer(connection.seat, play):
            self._charge(connection, 1)

    def _command(self, connection: Connection, command: Command) -> None:
        if connection.credit <= 0 and not isinstance(command, (requests.Pledge, requests.Reveal)):
            raise NopError(N_("Too many requests. Wait a moment."), code=ErrorCode.RATE)
        cost = COSTS.get(type(command), 1)
        if isinstance(command, Hello):
            self._hello(connection, command)
        elif connection.player is None:
            raise NopError(N_("Send a hello first."), code=ErrorCode.HELLO)
        elif isinstance(command, Ping):
            self.post.answer(connection, Pong())
        elif self._journal_is_ready(connection, command):
            # A step that the table was waiting for is free, as a move is.
            cost = 0 if self._commands.handle(connection, connection.player, command) else cost
        self._charge(connection, cost)

    def _journal_is_ready(self, connection: Connection, command: Command) -> bool:
        """What is read back from the journal must be in it, so commit first."""
        if isinstance(command, MAY_WAIT):
            self.flush()
        if self.post.trouble is None:
            return connection.open
        if not isinstance(command, MAY_WAIT):
            raise self.post.trouble.with_traceback(None)
        connection.deferred = (*connection.deferred, command)[-MOST_DEFERRED:]
        return False

    def _charge(self, connection: Connection, cost: int) -> None:
        connection.credit -= cost
        if connection.credit < -self._limits.credit and connection.open:
            log.info("Cut off %s for flooding", connection)
            self.flush()
            self.close(connection)

    def _hello(self, connection: Connection, hello: Hello) -> None:
        self._admit(connection, hello)
        player = self.context.roster.arrive(connection, player_name(hello.name))
        connection.window = hello.window
        for other in player.connections[:-1]:
            if hello.window and other.window == hello.window:
                self.close(other)
        log.info("%s connected from %s", player.name, connection.address)
        tables = tuple(table.name for table in reversed(player.tables))
        elsewhere = len(player.connections) > 1
        offers = self.lobby.setups.offers
        self.post.answer(
            connection, Welcome(VERSION, self.name, player.name, offers, tables, elsewhere)
        )
        if self.post.trouble is not None:
            self.post.answer(connection, Paused(Refused.of(self.post.trouble)))
        self.lobby.feed.changed()

    def _admit(self, connection: Connection, hello: Hello) -> None:
        if connection.player is not None:
            raise NopError(N_("This connection has already said hello."), code=ErrorCode.HELLO)
        if hello.version != VERSION:
            raise NopError(
                N_("The server speaks protocol {ours} and you speak {theirs}: upgrade the older."),
                code=ErrorCode.VERSION,
                ours=VERSION,
                theirs=hello.version,
            )
        if len(connection.route) < limits.ROUTING_ID_BYTES:
            raise NopError(
                N_("Give your socket a random routing id of at least {count} bytes."),
                code=ErrorCode.HELLO,
                count=limits.ROUTING_ID_BYTES,
            )
        crowded = self._per_address[connection.address] > self._limits.connections_per_address
        if len(self.connections) > self._limits.connections or (
            crowded and not ip_address(connection.address).is_loopback
        ):
            raise NopError(N_("The server is full. Try again later."), code=ErrorCode.BUSY)
        known = self.context.roster.knows(connection.key)
        self._passwords.check(connection.address, hello.password, known)

    def _tick(self) -> None:
        """Seconds are counted, not read, so a server that was frozen holds it against nobody."""
        self._ticker = self.post.clock.call_later(1, self._tick)
        if self.post.trouble is not None and self.post.recover():
            self._unpause()
        most, refill = self._limits.credit, self._limits.credit_per_second
        for connection in list(self.connections):
            if connection.credit < most:
                connection.credit = min(most, connection.credit + refill)
            connection.silent_seconds += 1
            if connection.silent_seconds > limits.SILENCE_SECONDS:
                self.close(connection)
            elif connection.stalled_seconds is not None:
                self._nudge(connection, connection.stalled_seconds)
        self.flush()

    def _nudge(self, connection: Connection, stalled: int) -> None:
        """A reader that fell behind gets everything anew once it has room."""
        connection.stalled_seconds = stalled + 1
        if stalled > limits.SILENCE_SECONDS:
            log.info("Cut off %s, who stopped reading", connection)
            self.close(connection)
        elif self.post.trouble is None and self.post.send_now(connection, Pong()):
            connection.stalled_seconds = None
            if not self.lobby.resync(connection):
                # What it missed is not known. Its client will come back and ask again.
                self.close(connection)

    def _pause(self) -> None:
        assert self.post.trouble is not None
        log.error("%s", self.post.trouble)
        for connection in self.connections:
            if connection.player is not None:
                self.post.send_now(connection, Paused(Refused.of(self.post.trouble)))

    def _unpause(self) -> None:
        log.info("The journal can be written again. Play goes on.")
        self.post.send_all((c for c in self.connections if c.player is not None), Paused())
        for table in list(self.lobby.tables.values()):
            table.carry_on()
        for connection in list(self.connections):
            deferred, connection.deferred = connection.deferred, ()
            for command in deferred:
                try:
                    if connection.open:
                        self._command(connection, command)
                except NopError as error:
                    self.refuse(connection, error, command)
