"""From the bytes of a request to its handler, or to a refusal."""

from collections import Counter

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.codec import read_request
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Request
from nopcore.text import N_
from nopserver.damage import is_damage
from nopserver.delivery.committer import Committer
from nopserver.delivery.roster import Connection, Roster
from nopserver.limits import Limits
from nopserver.log import log, log_bug
from nopserver.requests.commands import Registry, WhilePaused

REFUSAL_COST = 5
MOST_DEFERRED = 8
_DEFER, _REFUSE = WhilePaused.DEFER, WhilePaused.REFUSE


class Dispatcher:
    """Reads each request, and handles it as the registry says. It is all that the router calls.

    Call `open` and `close` as connections come and go, `receive` for a batch of messages, and
    `flush` after either. Requests are charged to a connection's credit, and one that spends it
    twice over is cut off.
    """

    def __init__(
        self, registry: Registry, roster: Roster, committer: Committer, limits: Limits
    ) -> None:
        self.open, self.close, self.flush = roster.open, roster.close, committer.flush
        self.refusals: Counter[str] = Counter()
        self._registry, self._committer, self._limits = registry, committer, limits

    def receive(self, connection: Connection, data: bytes) -> None:
        request = None
        try:
            request = read_request(data)
            self._dispatch(connection, request)
        except Exception as error:
            self.refuse(connection, error, request)
        if connection.player is not None:
            connection.silent_seconds = 0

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
            self.close(connection)

    def _dispatch(self, connection: Connection, request: Request) -> None:
        handler, cost, paused, needs_credit, needs_hello = self._registry[type(request)]
        if needs_credit and connection.spent >= self._limits.credit:
            raise NopError(N_("Too many requests. Wait a moment."), code=ErrorCode.RATE)
        if needs_hello:
            connection.require_player()
        if paused is _DEFER:
            self.flush()
        trouble = self._committer.trouble
        if trouble is not None and paused is _REFUSE:
            raise trouble.with_traceback(None)
        if trouble is not None and paused is _DEFER:
            connection.deferred = (*connection.deferred, request)[-MOST_DEFERRED:]
        elif connection.open and handler(connection, request):
            return
        self._charge(connection, cost)
