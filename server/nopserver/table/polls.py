"""Asking the players of a match for their consent."""

from collections.abc import Callable
from dataclasses import dataclass, field

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.table import TAKE_SEAT, PollFailed, PollInfo
from nopcore.text import N_
from nopserver.delivery.roster import Connection
from nopserver.delivery.timers import StartTimer, Timer
from nopserver.table.seating import Seat, Seating

ASK_AGAIN_SECONDS = 30
"""How long someone who was turned down waits before they may ask anything again."""


@dataclass(eq=False)
class Poll:
    """One question, and what is to be done if the table agrees.

    `check` raises `NopError` unless that can be done, and the poll is dropped when it does. With
    `silence_agrees`, only those who are present are asked, and it passes when its time is up. With
    no `veto`, nobody but the asker can stop it.
    """

    question: str
    asker: Connection
    seconds: int
    check: Callable[[], None]
    carry_out: Callable[[], None]
    seat: int | None = None
    silence_agrees: bool = False
    veto: bool = True
    agreed: set[Seat] = field(default_factory=set)


@dataclass(eq=False)
class Polls:
    """A table's poll, of which it has one at a time. It is not stored: a restart drops it.

    Whoever opens one or votes must settle the table, which calls `review`.
    """

    _seating: Seating
    _later: StartTimer
    _random_bytes: Callable[[int], bytes]
    _on_failure: Callable[[PollFailed], None]
    _settle: Callable[[], None]

    def __post_init__(self) -> None:
        self._poll: Poll | None = None
        self._timer: Timer | None = None
        self._id = 0
        self._turned_down: dict[str, Timer] = {}

    @property
    def info(self) -> PollInfo | None:
        if (poll := self._poll) is None:
            return None
        awaited = tuple(map(self._seating.seats.index, self._awaited(poll)))
        return PollInfo(self._id, poll.question, str(poll.asker), poll.seat, awaited, poll.seconds)

    def asked_by(self, connection: Connection) -> bool:
        return self._poll is not None and self._poll.asker is connection

    def open(self, poll: Poll) -> None:
        """A player's question displaces a spectator's, so that none can hold up a pause."""
        poll.check()
        if (other := self._poll) is not None:
            same_asker = poll.question != TAKE_SEAT or other.asker is poll.asker
            if (other.question, other.seat) == (poll.question, poll.seat) and same_asker:
                self.vote(poll.asker, True)
                return
            if other.question != TAKE_SEAT or poll.question == TAKE_SEAT:
                busy = N_("The table is deciding something else. Ask again in a moment.")
                raise NopError(busy, code=ErrorCode.POLL)
        if poll.veto and (wait := self._turned_down.get(poll.asker.key)):
            raise NopError(
                N_("The table has just turned you down. Ask again in {seconds} s."),
                code=ErrorCode.RATE,
                seconds=max(1, round(wait.seconds_left)),
            )
        self.close()
        # Random, so that a vote from before a restart cannot land in a later poll.
        self._poll, self._id = poll, int.from_bytes(self._random_bytes(4))
        self._timer = self._later(poll.seconds, lambda: self._time_out(poll))
        self.vote(poll.asker, True)

    def vote(self, voter: Connection, yes: bool) -> None:
        if (poll := self._poll) is None:
            return
        seat = self._seating.seat_at(voter)
        if voter is poll.asker and not yes:
            self._turn_down(poll)
        elif seat is not None and yes:
            poll.agreed.add(seat)
        elif seat is not None and poll.veto:
            self._turn_down(poll)
            self._on_failure(PollFailed(poll.question, seat.name))
        elif seat is not None:
            raise NopError(
                N_("A pause lasts only while everyone wants it. You can ask for another."),
                code=ErrorCode.POLL,
            )
        elif voter is not poll.asker:
            raise NopError(N_("Only the players have a say in that."), code=ErrorCode.SEAT)

    def review(self) -> bool:
        """Drop the poll if it has lost its point. True if it has passed, and was carried out."""
        if (poll := self._poll) is None:
            return False
        try:
            poll.check()
        except NopError:
            self.close()
            if poll.question == TAKE_SEAT:
                self._turn_down(poll)
            return False
        if self._awaited(poll):
            return False
        self.close()
        poll.carry_out()
        return True

    def close(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._poll = self._timer = None

    def _awaited(self, poll: Poll) -> list[Seat]:
        seating = self._seating
        return [
            seat
            for number, seat in enumerate(seating.seats)
            if seat not in poll.agreed and number != poll.seat and not seating.is_vacant(seat)
            if seat.connection or not poll.silence_agrees
        ]

    def _time_out(self, poll: Poll) -> None:
        if poll.silence_agrees:
            poll.agreed.update(self._seating.seats)
        elif self._awaited(poll):
            self._turn_down(poll)
            self._on_failure(PollFailed(poll.question, ""))
        self._settle()

    def _turn_down(self, poll: Poll) -> None:
        self.close()
        waits, key = self._turned_down, poll.asker.key
        if key not in waits:
            waits[key] = self._later(ASK_AGAIN_SECONDS, lambda: waits.__delitem__(key))
