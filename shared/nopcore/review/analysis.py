"""Reviews a record, a part at a time."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from nopcore.bots.search import finish
from nopcore.errors import ErrorCode, NopError
from nopcore.games.interface import AnySight, Sight
from nopcore.protocol.limits import NAME_CHARS
from nopcore.record import Record, replay
from nopcore.review.judge import DIGITS, judging
from nopcore.review.luck import luck_by_seat
from nopcore.review.result import Decision, Review, SeatSummary
from nopcore.text import N_, clean

MOST_MOVES = 3000
"""Over twice the longest match of NOP that the rules allow with the built-in deck."""


class _UnforcedMove(NamedTuple):
    """A move that was not forced, and what its seat knew."""

    seq: int
    sight: AnySight
    move: Any


class Analysis:
    """Reviews some seats of a record, or all of them. A record that is unfit raises `NopError`.

    `chart` gives the chances at once, and `run` goes on to the luck and the moves.
    """

    def __init__(self, record: Record, seats: Collection[int] | None = None) -> None:
        self._transcript = transcript = record.transcript
        self._judged = range(len(transcript.terms.seats)) if seats is None else seats
        self._states: list[Any] = []
        self._events_seen: list[int] = []
        self._check_size_and_seats()
        for match in replay(record):
            self._states.append(match.state)
            self._events_seen.append(len(match.events))
        self.game, self._match = match.game, match

    def chart(self) -> Review:
        """A review with only the chances. The last are the result, even after a resignation."""
        game, winners = self.game, self._transcript.winners
        result = tuple((seat in winners) / len(winners) for seat in range(game.seats))
        seats = [
            SeatSummary(clean(holder.name[:NAME_CHARS]), 0.0 if seat in self._judged else None)
            for seat, holder in enumerate(self._transcript.players)
        ]
        chances = (*map(game.chances, self._states[:-1]), result)
        return Review(chances, tuple(seats), total=1 + len(self._to_judge()))

    def run(self) -> Iterator[Review]:
        """The chart, then the review after each further part. To cancel it, stop asking."""
        review = self.chart()
        yield review
        lucks = luck_by_seat(self.game, self._states, self._match.moves)
        seats = [
            replace(s, luck=round(x, DIGITS)) for s, x in zip(review.seats, lucks, strict=True)
        ]
        review = replace(review, seats=tuple(seats), done=1)
        yield review
        for seq, sight, move in self._to_judge():
            decision = finish(judging(self.game, sight, move, seq))
            own = seats[sight.seat]
            seats[sight.seat] = replace(own, loss=round((own.loss or 0) + decision.loss, DIGITS))
            decisions = (*review.decisions, decision)
            review = replace(review, seats=tuple(seats), decisions=decisions, done=review.done + 1)
            yield review

    def sight(self, seq: int) -> AnySight:
        """What the seat that made a move knew before it."""
        game, state, seat = self.game, self._states[seq], self._match.moves[seq][0]
        events = self._match.events[: self._events_seen[seq]]
        return Sight(seat, game.public(state), game.private(state, seat), events)

    def decision_number(self, decision: Decision) -> int:
        """How many moves its seat had made before it, by which `--json` names a decision."""
        return sum(seat == decision.seat for seat, _ in self._match.moves[: decision.seq])

    def _to_judge(self) -> list[_UnforcedMove]:
        """The judged seats' unforced moves, but for those from before a person took a seat over."""
        game, unforced = self.game, []
        since = {h.seat: h.seq if h.name else 0 for h in self._transcript.handovers}
        for seq, (seat, move) in enumerate(self._match.moves):
            if seat in self._judged and seq >= since.get(seat, 0):
                sight = self.sight(seq)
                if len(game.legal(sight.public, sight.private, seat)) > 1:
                    unforced.append(_UnforcedMove(seq, sight, move))
        return unforced

    def _check_size_and_seats(self) -> None:
        moves, seats = len(self._transcript.moves), len(self._transcript.terms.seats)
        if moves > MOST_MOVES:
            raise NopError(
                N_("That match has {moves} moves, and a review takes at most {most}."),
                code=ErrorCode.LIMIT,
                moves=moves,
                most=MOST_MOVES,
            )
        for seat in self._judged:
            if seat not in range(seats):
                raise NopError(
                    N_("That match has no seat {seat}. Its seats are 0 to {last}."),
                    code=ErrorCode.SEAT,
                    seat=seat,
                    last=seats - 1,
                )
