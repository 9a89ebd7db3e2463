"""What the journal holds. Structs are stored as msgpack maps, so they can only grow."""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from nopcore.protocol.replies import Result
from nopcore.record import Terms


class MatchStatus(StrEnum):
    RUNNING = "running"
    FINISHED = "finished"
    EXPIRED = "expired"
    SET_ASIDE = "set-aside"


class Opening(msgspec.Struct, frozen=True):
    """All that is fixed when a match begins. `shares` and `keys` are by seat; bots have none."""

    terms: Terms
    secret: str
    shares: tuple[str | None, ...]
    keys: tuple[str | None, ...]
    code: str


class UnfinishedMatch(NamedTuple):
    opening: Opening
    moves: list[tuple[int, bytes]]
    resigned: tuple[int, ...]


class StoredMatch(NamedTuple):
    """`played` says whether the player who asks had a seat."""

    status: MatchStatus
    terms: Terms
    code: str
    played: bool
    result: Result | None


class Skill(NamedTuple):
    mu: float
    sigma: float
    matches: int = 0
    wins: int = 0

    @property
    def rating(self) -> int:
        """A cautious estimate of skill, scaled so that a newcomer has 1000."""
        return round(1000 + 30 * (self.mu - 3 * self.sigma))
