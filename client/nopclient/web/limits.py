"""The browser door's limits. docs/browser.md lists them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WebLimits:
    """How much the door takes on, and how long it waits. Loopback has no limit of its own."""

    guests: int = 500
    guests_per_address: int = 16
    pages_per_guest: int = 4
    connections: int = 3000
    connections_per_address: int = 128
    request_seconds: float = 20
    """How long a connection that is no page's WebSocket may take over its next request."""
    message_bytes: int = 4096
    burst: int = 100
    messages_per_second: float = 25
    """A guest's credit, and its refill. A tap costs 1; see also `intents.surcharge`."""
    heartbeat_seconds: float = 10
    unread_bytes: int = 64 << 10
    unread_seconds: float = 15
    """A page that leaves its output unread is sent no more, and after this long is cut off."""
    identities: int = 2000
    """Of guests who have played, and as many again of those who have not."""
    away_seconds: float = 5
    """How long a guest with a decision open has no page, before the table is told."""
    lobby_seconds: float = 120
    table_seconds: float = 1800
    """How long a guest with no page stays in the lobby, and at a table."""
