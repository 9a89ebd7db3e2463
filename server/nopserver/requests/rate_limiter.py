"""How much a connection may ask."""

from nopserver.delivery.committer import Committer
from nopserver.delivery.connections import Connections
from nopserver.delivery.roster import Connection
from nopserver.limits import Limits
from nopserver.log import log


class RateLimiter:
    """Charges requests to a connection's credit, and cuts off one that spends it twice over."""

    def __init__(self, limits: Limits, connections: Connections, committer: Committer) -> None:
        self._limits, self._connections, self._committer = limits, connections, committer

    def has_credit(self, connection: Connection) -> bool:
        return connection.spent < self._limits.credit

    def charge(self, connection: Connection, cost: int) -> None:
        connection.spent += cost
        if connection.spent > 2 * self._limits.credit and connection.open:
            log.info("Cut off %s for flooding", connection)
            self._committer.flush()
            self._connections.close(connection)

    def refill(self, connection: Connection) -> None:
        """Call once a second."""
        if connection.spent:
            connection.spent = max(0, connection.spent - self._limits.credit_per_second)
