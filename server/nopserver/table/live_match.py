"""A match at a table: each move is applied, journalled and told, and its result is made."""

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from nopcore.errors import ErrorCode, IllegalMove, NopError
from nopcore.match import Match
from nopcore.protocol.codec import pack, pack_update, unpack, with_private
from nopcore.protocol.diff import diff
from nopcore.protocol.replies import PastMatch, Result, Snapshot
from nopcore.protocol.requests import Play
from nopcore.record import Transcript, outcome, seed_of
from nopcore.text import N_
from nopserver.delivery.players import Seat
from nopserver.lobby.ratings import rate
from nopserver.store.rows import Opening
from nopserver.table.turn_timers import TurnTimers

if TYPE_CHECKING:
    from nopserver.table.table import Table

SNAPSHOT_EVENTS = 400


class LiveMatch:
    def __init__(self, table: "Table", opening: Opening) -> None:
        self.table, self.opening, self.terms = table, opening, opening.terms
        self.game = table.settings.loaded.game(self.terms.options, len(self.terms.seats))
        self.match = Match(self.game, seed_of(opening.secret, opening.shares))
        self.resigned: tuple[int, ...] = ()
        self.turn_timers = TurnTimers(self)

    def replay(self, moves: Iterable[tuple[int, bytes]], resigned: tuple[int, ...]) -> None:
        self.resigned = resigned
        for seat, move in moves:
            self.match.play(seat, self.game.read_move(unpack(move)))

    def snapshot(self, seat: Seat | None) -> Snapshot:
        match = self.match
        number = None if seat is None else self.table.seats.index(seat)
        skipped = max(0, len(match.events) - SNAPSHOT_EVENTS)
        return Snapshot(
            self.terms,
            number,
            tuple(match.answered),
            match.public,
            None if number is None else match.private(number),
            match.events[skipped:],
            self.turn_timers.clocks(),
            skipped,
        )

    def answer(self, seat: Seat, play: Play) -> bool:
        """Make a player's move. False if it was sent before, and made then."""
        number = self.table.seats.index(seat)
        move = self.game.read_move(play.move)
        if play.decision == self.match.answered[number]:
            self.make(number, move)
            return True
        made = [earlier for mover, earlier in self.match.moves if mover == number]
        if 0 <= play.decision < len(made) and made[play.decision] == move:
            return False
        raise NopError(
            N_("That decision is not open, so the move was not made."), code=ErrorCode.STALE
        )

    def make(self, number: int, move: Any) -> None:
        try:
            self._make(number, move)
        except IllegalMove:
            raise
        except Exception as error:
            self.table.set_aside(error)

    def resign(self, seat: Seat) -> None:
        self.resigned += (self.table.seats.index(seat),)
        self.table.context.journal.resign(self.terms.match, self.resigned)
        if winners := outcome(self.game, self.match.public, self.terms, self.resigned):
            self._finish(winners)

    def _make(self, number: int, move: Any) -> None:
        table, game, match = self.table, self.game, self.match
        context, before = table.context, match.state
        events = match.play(number, move)
        after, seq = match.state, len(match.moves)
        public = game.public(after)
        update = pack_update(seq, number, diff(game.public(before), public), events)
        context.journal.add_move(self.terms.match, seq, number, pack(move))
        context.moves_made += 1

        send = context.post.outbox.append
        for place, seat in enumerate(table.seats):
            if seat.connection is not None:
                was, now = game.private(before, place), game.private(after, place)
                same = was is now or was == now
                send((seat.connection, update if same else with_private(update, diff(was, now))))
        for watcher in table.watchers:
            send((watcher, update))

        if game.winners(public):
            self._finish(outcome(game, public, self.terms, self.resigned))
        elif self.turn_timers.needed:
            self.turn_timers.moved(number)

    def _finish(self, winners: tuple[int, ...]) -> None:
        opening, terms, journal = self.opening, self.terms, self.table.context.journal
        ended, scores = int(time.time()), self.game.scores(self.match.public)
        moves = tuple(self.match.moves)
        transcript = Transcript(
            terms, opening.secret, opening.shares, moves, self.resigned, winners, ended
        )
        names = tuple(party.name for party in terms.seats)
        summary = PastMatch(terms.match, terms.table, terms.game, names, scores, winners, ended)
        result = Result(transcript, rate(journal, opening.keys, summary, self.resigned))
        journal.finish(summary, result)
        self.table.end(result)
