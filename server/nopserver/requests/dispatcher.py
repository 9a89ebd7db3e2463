"""From the bytes of a request to its handler, or to a refusal."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.codec import read_request
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Play, Request
from nopcore.text import N_
from nopserver.damage import is_damage
from nopserver.delivery.backlog import Backlog, Job, JobLine
from nopserver.delivery.committer import Committer
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.limits import Limits
from nopserver.log import log, log_bug
from nopserver.moderation.roles import Role, Roles
from nopserver.requests.commands import Registry, WhilePaused

REFUSAL_COST = 5
NOTICES_A_CREDIT, BYTES_A_CREDIT = 8, 4096
MOST_SURCHARGE = 100
"""For what one request sends: nobody is cut off for speaking in a crowded lobby."""
MOST_DEFERRED = 8
SHORT_BYTES = 128
"""A longer message is costly even to read."""
CALM_CREDIT = 100
"""Nothing is light from a connection that has lately spent this much."""
WAITING_BYTES = 16 << 10
"""The most that a connection may have in the backlog. A short message counts as `SHORT_BYTES`."""
_DEFER, _REFUSE, _ANYONE = WhilePaused.DEFER, WhilePaused.REFUSE, Role.ANYONE


@dataclass(eq=False, slots=True)
class _Waiting:
    """A connection's line in the backlog, and the messages that wait in it."""

    line: JobLine = field(default_factory=JobLine)
    messages: list[bytes] = field(default_factory=list)


class Dispatcher:
    """Reads each request, and handles it as the registry says. It is all that the router calls.

    Call `open` and `close` as connections come and go, `receive` for a batch of messages, and
    `flush` after either. Requests are charged to a connection's credit, and one that spends it
    twice over is cut off. All but the light ones go through the backlog. A connection's
    requests keep their order, except that a light move overtakes those that wait.
    """

    def __init__(
        self,
        registry: Registry,
        roster: Roster,
        outbox: Outbox,
        committer: Committer,
        backlog: Backlog,
        limits: Limits,
        roles: Roles,
    ) -> None:
        self.flush, self._roles = committer.flush, roles
        self.refusals: Counter[str] = Counter()
        self._registry, self._roster, self._outbox = registry, roster, outbox
        self._committer, self._backlog, self._limits = committer, backlog, limits
        self._waiting: dict[Connection, _Waiting] = {}
        roster.on_close.append(self._forget)

    def open(self, connection: Connection) -> None:
        self._roles.recognise(connection)
        self._roster.open(connection)

    def receive(self, connection: Connection, data: bytes) -> None:
        request, waiting = None, self._waiting.get(connection)
        try:
            if len(data) <= SHORT_BYTES and connection.spent < CALM_CREDIT:
                request = read_request(data)
            if (
                request is not None
                and (type(request) is Play or not (waiting and waiting.messages))
                and self._registry[type(request)].light(connection)
            ):
                self._dispatch(connection, request)
            else:
                self._queue(connection, data)
        except Exception as error:
            self.refuse(connection, error, request)
        if connection.player is not None:
            connection.silent_seconds = 0

    def close(self, connection: Connection) -> None:
        """Of what still waits, the first last word of each kind is heard."""
        last_words: dict[type, bytes] = {}
        for data in self._waiting.get(connection, _Waiting()).messages:
            with suppress(NopError):
                if self._registry[kind := type(read_request(data))].last_word:
                    last_words.setdefault(kind, data)
        for data in last_words.values():
            self._handle(connection, data)
        self._roster.close(connection)

    def submit(self, connection: Connection, job: Job) -> None:
        """Do costly work for a connection, in its turn."""
        self._backlog.submit(self._waiting_of(connection).line, job)

    def run_deferred(self, connection: Connection) -> None:
        deferred, connection.deferred = connection.deferred, ()
        for request in deferred:
            try:
                if connection.open:
                    self._dispatch(connection, request)
            except Exception as error:
                self.refuse(connection, error, request)

    def refuse(
        self, connection: Connection, error: Exception, request: Request | None = None
    ) -> None:
        if is_damage(error):
            damaged = N_("The server's database is damaged. Tell its host.")
            error = NopError(damaged, code=ErrorCode.DAMAGED)
        elif not isinstance(error, NopError):
            log_bug(f"A request from {connection} hit a bug", error)
            error = NopError(N_("The server hit a bug. Tell its host."), code=ErrorCode.BUG)
        self.refusals[error.code] += 1
        self._committer.answer(connection, Refused.of(error, request))
        if connection.spent < self._limits.credit:
            log.info("Refused %s: %s", connection, error)
        self._charge(connection, REFUSAL_COST)

    def refill(self, connection: Connection) -> None:
        """Call once a second."""
        if connection.spent:
            connection.spent = max(0, connection.spent - self._limits.credit_per_second)

    def _charge(self, connection: Connection, cost: int) -> None:
        connection.spent += cost
        if connection.spent > 2 * self._limits.credit and connection.open:
            log.info("Cut off %s for flooding", connection)
            self.flush()
            self._roster.close(connection)

    def _forget(self, connection: Connection) -> None:
        self._waiting.pop(connection, None)

    def _waiting_of(self, connection: Connection) -> _Waiting:
        if connection not in self._waiting:
            self._waiting[connection] = _Waiting()
        return self._waiting[connection]

    def _queue(self, connection: Connection, data: bytes) -> None:
        if not connection.open:
            return
        messages = self._waiting_of(connection).messages
        if sum(max(len(each), SHORT_BYTES) for each in messages) >= WAITING_BYTES:
            self.refuse(connection, _too_many(), read_request(data))
            return
        messages.append(data)
        self.submit(connection, partial(self._handle_next, connection, messages))

    def _handle_next(self, connection: Connection, messages: list[bytes]) -> None:
        self._handle(connection, messages.pop(0))

    def _handle(self, connection: Connection, data: bytes) -> None:
        request = None
        try:
            if connection.open:
                request = read_request(data)
                self._dispatch(connection, request)
        except Exception as error:
            self.refuse(connection, error, request)

    def _dispatch(self, connection: Connection, request: Request) -> None:
        handling = self._registry[type(request)]
        if handling.needs_credit and connection.spent >= self._limits.credit:
            raise _too_many()
        if handling.role is not _ANYONE:
            self._roles.require(connection, handling.role)
        if (paused := handling.paused) is _DEFER:
            self.flush()
        trouble, outbox = self._committer.trouble, self._outbox
        notices, size = outbox.notices, outbox.size
        if trouble is not None and paused is _REFUSE:
            raise trouble.with_traceback(None)
        if trouble is not None and paused is _DEFER:
            connection.deferred = (*connection.deferred, request)[-MOST_DEFERRED:]
        elif connection.open and handling.handler(connection, request):
            return
        sent = (outbox.notices - notices) // NOTICES_A_CREDIT
        sent += (outbox.size - size) // BYTES_A_CREDIT
        self._charge(connection, handling.cost + min(sent, MOST_SURCHARGE))


def _too_many() -> NopError:
    return NopError(N_("Too many requests. Wait a moment."), code=ErrorCode.RATE)
