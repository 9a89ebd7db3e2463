"""Every moment of a recorded match, checked, and with its text made safe to show."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nopclient.connection.view import MatchView
from nopcore.protocol import limits
from nopcore.protocol.replies import SeatInfo
from nopcore.record import Record, holders, replay
from nopcore.text import clean


class _Moment(NamedTuple):
    state: Any
    events: int
    answered: tuple[int, ...]


class Timeline:
    """A match step by step, from the deal at 0. A record that does not add up raises `NopError`."""

    def __init__(self, record: Record) -> None:
        self.record, transcript = record, record.transcript
        terms = transcript.terms
        self.table = clean(terms.table)[: limits.TABLE_NAME_CHARS]
        self.names = [clean(holder.name)[: limits.NAME_CHARS] for holder in transcript.players]
        """The names of those who held the seats at the end."""
        self._moments: list[_Moment] = []
        self.scores: list[tuple[int, ...]] = []
        for match in replay(record):
            self._moments.append(_Moment(match.state, len(match.events), tuple(match.answered)))
            self.scores.append(match.game.scores(match.public))
        self.game, self._events = match.game, tuple(match.events)
        self.moves: Sequence[tuple[int, Any]] = match.moves
        """Each move with its seat. Move number `step` leads from that step to the next."""
        self.last = len(self._moments) - 1

    @property
    def top_score(self) -> int:
        """The top of a chart's scale."""
        return max(1, *map(max, self.scores))

    def view(self, step: int, seat: int | None) -> MatchView:
        """A step as one seat saw it; with none, all cards are open."""
        game, transcript, moment = self.game, self.record.transcript, self._moments[step]
        over = step == self.last
        resigned = transcript.resigned if over else ()
        so_far = (handover for handover in transcript.handovers if handover.seq <= step)
        seats = tuple(
            SeatInfo(clean(name)[: limits.NAME_CHARS], is_bot, resigned=place in resigned)
            for place, (name, is_bot) in enumerate(holders(transcript.terms, so_far))
        )
        hands = tuple(game.private(moment.state, place) for place in range(game.seats))
        return MatchView(
            game,
            self.table,
            seats,
            seat,
            game.public(moment.state),
            None if seat is None else hands[seat],
            self._events[: moment.events],
            moment.answered,
            transcript.winners if over else (),
            locked=True,
            hints=False,
            open_hands=hands if seat is None else (),
        )

    def events_of(self, step: int) -> Sequence[Any]:
        """What the deal or the move that led to a step caused."""
        since = self._moments[step - 1].events if step else 0
        return self._events[since : self._moments[step].events]

    def next_score(self, step: int, way: int) -> int:
        """The nearest step in that direction at which a score changes, else the start or end."""
        steps = range(step + 1, self.last) if way > 0 else range(step - 1, 0, -1)
        changes = (at for at in steps if self.scores[at] != self.scores[at - 1])
        return next(changes, self.last if way > 0 else 0)
