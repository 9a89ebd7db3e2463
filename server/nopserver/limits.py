"""The server's own limits, each far above real use. docs/hosting.md lists them."""

from dataclasses import dataclass

from nopcore.protocol.table import ADJOURNED_DAYS


@dataclass(frozen=True)
class Limits:
    """How much the server takes on, and how long it waits."""

    connections: int = 12_000
    connections_per_address: int = 256
    """Loopback is exempt: tunnels all come from there."""
    tables: int = 10_000
    tables_per_player: int = 10
    watchers: int = 500
    grace_seconds: float = 60
    """How long a decision, or a seat at a waiting table, is kept for someone who is away."""
    expiry_seconds: float = 24 * 3600
    adjourned_seconds: float = ADJOURNED_DAYS * 24 * 3600
    adjourned: int = 1000
    """How many adjourned matches are kept at once."""
    handovers: int = 50
    """How often the seats of one match may change hands."""
    deal_seconds: float = 20
    match_moves: int = 10_000
    """The rules let some matches go on for ever, and a result must fit in one message."""
    unplayed_per_player: tuple[int, float] = (20, 10)
    """Matches that are begun and not played: how many at once, and the seconds for each more."""
    unplayed_per_address: tuple[int, float] = (300, 2)
    credit: int = 400
    """What a connection may spend on requests at once. Legal moves cost nothing."""
    credit_per_second: int = 100
