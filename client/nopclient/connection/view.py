"""One moment of a match, as every front end draws it: live, in a replay or in a tutorial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from nopclient.i18n import _
from nopcore.games.interface import AnyGame, AnySight, Sight
from nopcore.match import Match
from nopcore.protocol.replies import SeatInfo


@dataclass(frozen=True)
class MatchView:
    """One moment of a match, as one seat or a spectator sees it.

    Every name in it, of a player, a table or a card, has been through `clean`.
    """

    game: AnyGame
    table: str
    seats: tuple[SeatInfo, ...]
    seat: int | None
    """None for a spectator, who has no `private` either."""
    public: Any
    private: Any | None
    events: tuple[Any, ...]
    """From the start of the match; after a snapshot of a very long one, only the latest."""
    answered: tuple[int, ...]
    """How many moves each seat has made."""
    winners: tuple[int, ...] = ()
    """Set once the match is over, also when a resignation ended it."""
    locked: bool = False
    """No move can be made: one is on its way, the server is out of reach, or this is a replay."""
    hints: bool = True
    deadlines: Mapping[int, float] = field(default_factory=dict)
    """When each running clock ends, by seat, in `time.monotonic` seconds."""
    open_hands: tuple[Any, ...] = ()
    """Every seat's private view, in a replay with all cards open."""
    practice: bool = False
    """The match counts for nothing, as when a move has been undone."""
    paused: bool = False
    """The players have agreed to a pause, or to adjourn."""
    spectators: tuple[str, ...] = ()
    """The names of the last few to come."""
    watchers: int = 0

    @classmethod
    def of(cls, match: Match, table: str, seats: Sequence[SeatInfo], seat: int | None) -> Self:
        """A match that runs in this process."""
        return cls(
            match.game,
            table,
            tuple(seats),
            seat,
            match.public,
            None if seat is None else match.private(seat),
            tuple(match.events),
            tuple(match.answered),
            match.game.winners(match.public),
        )

    @property
    def own_seat(self) -> int | None:
        """The seat that is shown as the viewer's. With all hands open, none is set apart."""
        return None if self.open_hands else self.seat

    @property
    def short_table_name(self) -> str:
        """The table's name without the game's title, which a solo table's begins with."""
        name = self.table.removeprefix(f"{self.game.title} ")
        return _("{table} (practice)", table=name) if self.practice else name

    @property
    def playing(self) -> bool:
        """Whether the viewer has a seat in a match that goes on."""
        return self.seat is not None and not self.winners and not self.seats[self.seat].resigned

    @property
    def seq(self) -> int:
        return sum(self.answered)

    @property
    def decision(self) -> int | None:
        """The number of this seat's open decision, if it has one."""
        if self.seat is None or self.seat not in self.to_act or self.seats[self.seat].resigned:
            return None
        return self.answered[self.seat]

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.winners else self.game.to_act(self.public)

    @cached_property
    def legal(self) -> list[Any]:
        """The moves that can be made now."""
        if self.seat is None or self.decision is None or self.locked:
            return []
        return self.game.legal(self.public, self.private, self.seat)

    @property
    def sight(self) -> AnySight:
        assert self.seat is not None, "a spectator has no seat to see from"
        return Sight(self.seat, self.public, self.private, self.events)
