"""The client's copy of one match: patched as updates come, and remembered for the final check."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from nopcore.convert import converter
from nopcore.games.deck import Deck
from nopcore.protocol.diff import patched
from nopcore.protocol.replies import SeatInfo, Snapshot, Update
from nopcore.record import game_of


class Seen(NamedTuple):
    """What the server showed after move `seq`, with the events that led up to it."""

    seq: int
    seat: int | None
    public: Any
    private: Any
    events: tuple[Any, ...]
    made: int
    """How many of the moves were that seat's."""


class MatchReplica:
    """The client's copy of one match, with all that was seen of it."""

    def __init__(self, snapshot: Snapshot, deck: Deck, now: float) -> None:
        self.terms = snapshot.terms
        self.game = game_of(self.terms, deck)
        self.seen: list[Seen] = []
        self.event_count = 0
        self.restart(snapshot, now)

    @property
    def latest(self) -> Seen:
        return self.seen[-1]

    def restart(self, snapshot: Snapshot, now: float) -> tuple[Any, ...]:
        """Take a snapshot, and give the events that were missed."""
        self.seat, self.practice = snapshot.seat, snapshot.practice
        self.answered = list(snapshot.answered)
        self._deadlines = {seat: now + left for seat, left in snapshot.clocks.items()}
        self._public, self._private = snapshot.public, snapshot.private
        self.events = self._note(snapshot.events)
        missed = self.events[max(0, self.event_count - snapshot.skipped) :]
        self.event_count = snapshot.skipped + len(self.events)
        return missed

    def take_back(self, decision: int) -> None:
        """Forget what was seen since this seat answered `decision`. Call before `restart`."""
        self.seen = [seen for seen in self.seen if seen.made <= decision]

    def follows(self, update: Update) -> bool:
        return update.seq == self.latest.seq + 1

    def advance(self, update: Update, now: float) -> tuple[Any, ...]:
        """Take the next update, and give its events."""
        self._public = patched(self._public, update.public)
        if update.private:
            self._private = patched(self._private, update.private)
        self.answered[update.seat] += 1
        events = self._note(update.events)
        self.events += events
        self.event_count += len(events)
        if clock := float(self.terms.options.get("clock", 0)):
            running = {seat: end for seat, end in self._deadlines.items() if seat != update.seat}
            to_act = self.game.to_act(self.latest.public)
            self._deadlines = {seat: running.get(seat, now + clock) for seat in to_act}
        return events

    def clocks(self, seats: Sequence[SeatInfo]) -> dict[int, float]:
        """When each clock ends. As on the server, only people have one, while any is there."""
        timed = [not (seat.bot or seat.stand_in or seat.resigned) for seat in seats]
        attended = any(is_timed and not s.away for is_timed, s in zip(timed, seats, strict=True))
        return {seat: end for seat, end in self._deadlines.items() if attended and timed[seat]}

    def _note(self, raw_events: list[Any]) -> tuple[Any, ...]:
        game = self.game
        public = msgspec.convert(self._public, game.public_type)
        private = None if self.seat is None else msgspec.convert(self._private, game.private_type)
        events = tuple(map(converter("event", game.event_type), raw_events))
        made = 0 if self.seat is None else self.answered[self.seat]
        self.seen.append(Seen(sum(self.answered), self.seat, public, private, events, made))
        return events
