"""What the journal holds. Structs are stored as msgpack maps, so they can only grow."""

from enum import StrEnum
from typing import NamedTuple

import msgspec

from nopcore.protocol.table import PauseInfo, TallyLine
from nopcore.record import Handover, Terms


class MatchStatus(StrEnum):
    """What has become of a stored match."""

    RUNNING = "running"
    FINISHED = "finished"
    EXPIRED = "expired"
    SET_ASIDE = "set-aside"
    TOO_LONG = "too-long"
    CALLED_OFF = "called-off"


class Opening(msgspec.Struct, frozen=True):
    """All that is fixed when a match begins. `shares` and `keys` are by seat; bots have none."""

    terms: Terms
    secret: str
    shares: tuple[str | None, ...]
    keys: tuple[str | None, ...]
    code: str
    first_match: int = 0
    practice: bool = False
    """Set later, when a move is undone."""

    @property
    def table_number(self) -> int:
        """The number of the first match at its table. Version 1.0.0 stored none."""
        return self.first_match or self.terms.match


class StoredTally(msgspec.Struct, frozen=True):
    """A table's tally: a line for each key or bot's name, and when the last result came."""

    lines: dict[str, TallyLine] = {}
    ended: int = 0


class TableNotes(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a table with a match in play must remember, besides the match's opening and moves."""

    pause: PauseInfo | None = None
    handovers: tuple[tuple[Handover, str | None], ...] = ()
    """Each with the key of whoever took the seat; a bot has none."""
    barred: tuple[str, ...] = ()
    """The keys of those whom the host has sent away."""
    tally: StoredTally = StoredTally()


class UnfinishedMatch(NamedTuple):
    """A running match as it is stored: all that it takes to replay it."""

    opening: Opening
    moves: list[tuple[int, bytes, int]]
    """Each with its seat, and whether a bot made it. Version 1.0.0 marked none as a bot's."""
    resigned: tuple[int, ...]
    notes: TableNotes


class StoredMatch(NamedTuple):
    """A match that a player asks about. `played` says whether they had a seat in it."""

    status: MatchStatus
    opening: Opening
    played: bool


class Skill(NamedTuple):
    """One player's standing in one game: the model's estimate, and their tally."""

    mu: float
    sigma: float
    matches: int = 0
    wins: int = 0

    @property
    def rating(self) -> int:
        """A cautious estimate of skill, scaled so that a newcomer has 1000."""
        return round(1000 + 30 * (self.mu - 3 * self.sigma))

    def with_rating(self, rating: int) -> "Skill":
        """The nearest estimate that shows as `rating`."""
        return self._replace(mu=self.mu + (rating - self.rating) / 30)
