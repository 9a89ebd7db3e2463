"""One player's side of a match: the deal, the moves that they send, the view and the result."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from nopclient.connection.events import Changed, ClientEvent, Finished
from nopclient.connection.fair_deal import FairDeal, TermsStore
from nopclient.connection.match_replica import MatchReplica
from nopclient.connection.own_place import OwnPlace
from nopclient.connection.view import MatchView
from nopcore.errors import ErrorCode, NopError
from nopcore.games.deck import Deck
from nopcore.protocol import replies, requests
from nopcore.protocol.codec import pack, unpack
from nopcore.protocol.replies import Refused, SeatInfo
from nopcore.protocol.requests import Play
from nopcore.protocol.undo import Undo
from nopcore.record import FORMAT, Record, Transcript, holders
from nopcore.text import N_


class MatchStore(TermsStore, Protocol):
    """Where a session keeps agreed terms and the records of finished matches."""

    def save_record(self, record: Record) -> Path: ...


class MatchFollower:
    """Keeps the `view` of the match in step with the server, and sends each move until it is heard.

    It outlives connections, as its session does.
    """

    def __init__(
        self,
        place: OwnPlace,
        store: MatchStore,
        send: Callable[[requests.Request], None],
        tell: Callable[[ClientEvent], None],
        now: Callable[[], float],
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._place, self._store, self._send, self._tell, self._now = place, store, send, tell, now
        self._fair_deal = FairDeal(store, random_bytes)
        self.deck: Deck | None = None
        self.server_paused = False
        self.forget_match()

    def forget_match(self) -> None:
        self.view: MatchView | None = None
        self.match: int | None = None
        """The match to go back to. It is known from the deal, before its first snapshot."""
        self._replica: MatchReplica | None = None
        self._last_move: Play | None = None
        self._earlier_moves: dict[int, Play] = {}
        """Moves sent before the last, by decision. One that came too late may yet be refused."""
        self._undo: Undo | None = None
        """The undo that is on its way. A server that goes back unasked fails the deal's check."""
        self._told_result: int | None = None
        self._in_step = False

    @property
    def has_begun(self) -> bool:
        """Whether any of the match has been seen."""
        return self._replica is not None

    def start_afresh(self) -> None:
        """The player has chosen another table, so what was agreed at the last no longer counts."""
        self._fair_deal.start_afresh()

    def disconnected(self) -> None:
        self._in_step = False

    # What the player asks

    def is_open(self, seen: MatchView) -> bool:
        now = self.view
        return now is not None and (now.game, now.decision) == (seen.game, seen.decision)

    def play(self, move: Any, seen: MatchView | None = None) -> None:
        if seen is not None and not self.is_open(seen):
            self._tell(Refused.of(NopError(N_("That move came too late."), code=ErrorCode.STALE)))
        elif self._replica is None or self.view is None or self.view.decision is None:
            self._tell(Refused.of(NopError(N_("It is not your turn."), code=ErrorCode.ILLEGAL)))
        elif not self.awaiting_answer:
            if self._last_move is not None:
                self._earlier_moves[self._last_move.decision] = self._last_move
            self._last_move = Play(self._replica.terms.match, self.view.decision, move)
            if self._in_step:
                self._send(self._last_move)
            self.show()

    def undo(self) -> None:
        view = self.view
        if self.match is not None and view and view.seat is not None and not view.locked:
            self._undo = Undo(self.match, view.answered[view.seat] - 1)
            self._send(self._undo)
            self.show()

    @property
    def awaiting_answer(self) -> bool:
        replica, sent = self._replica, self._last_move
        if replica is None or sent is None or replica.seat is None:
            return self._undo is not None
        return self._undo is not None or sent.decision == replica.answered[replica.seat]

    # What the server says

    def move_refused(self, refusal: Refused, decision: int) -> None:
        if self._last_move and self._last_move.decision == decision:
            self._last_move = None
            self._tell(refusal)
            self.show()
        elif refusal.code == ErrorCode.STALE and self._earlier_moves.pop(decision, False):
            self._tell(refusal)

    def undo_refused(self) -> None:
        self._undo = None
        self.show()

    def pledge(self, ask: replies.AskPledge) -> None:
        self._send(requests.Pledge(ask.match, self._fair_deal.pledge()))

    def proposed(self, proposal: replies.Proposed) -> None:
        terms, table = proposal.terms, self._place.table
        if table is None or self.deck is None:
            return
        if share := self._fair_deal.reveal(terms, table, self.deck.digest, self._place.name):
            self.forget_match()
            self.match = terms.match
            self._send(requests.Reveal(terms.match, share))

    def snapshot(self, snapshot: replies.Snapshot) -> None:
        if self.deck is None:
            return
        if self._replica is not None and self._replica.terms == snapshot.terms:
            self._settle_undo(self._replica, snapshot)
            events = self._replica.restart(snapshot, self._now())
        else:
            self.forget_match()
            self._replica = MatchReplica(snapshot, self.deck, self._now())
            events = self._replica.events
        self._fair_deal.follow(self._replica)
        self.match, self._in_step = snapshot.terms.match, True
        self._place.came_to_watch &= snapshot.seat is None
        if self._last_move is not None and snapshot.seat is not None:
            # The server makes it if it is still due, ignores it if it was made, and else says so.
            self._send(self._last_move)
        self.show(events, always=True)

    def _settle_undo(self, replica: MatchReplica, snapshot: replies.Snapshot) -> None:
        if self._undo is None or snapshot.seat is None:
            return
        # Sent again, the move that is being undone would be made again.
        self._last_move, self._earlier_moves = None, {}
        if snapshot.answered[snapshot.seat] == self._undo.decision:
            replica.take_back(self._undo.decision)
            self._undo = None
        else:
            self._send(self._undo)

    def updated(self, update: replies.Update) -> None:
        if self._replica is None or not self._in_step:
            return
        if self._replica.follows(update):
            self.show(self._replica.advance(update, self._now()), always=True)
        elif update.seq > self._replica.latest.seq:
            self._in_step = False
            self._send(requests.Resync())

    def finished(self, result: replies.Result) -> None:
        transcript, terms = result.transcript, result.transcript.terms
        if self.deck is None or self.match is None or terms.match == self._told_result:
            return
        record, seats = Record(FORMAT, transcript, self.deck), self._seats_of(transcript)
        replica = self._replica if self.match == terms.match else None
        seat = replica.seat if replica else self._place.seat_in(transcript)
        doubt: NopError | None
        saved = None
        try:
            match, doubt = self._fair_deal.check(record, replica)
            view = MatchView.of(match, terms.table, seats, seat)
            missed = view.events[replica.event_count if replica else 0 :]
        except NopError as error:
            if self.view is None:
                raise
            doubt, view, missed = error, self.view, ()
        with suppress(NopError):
            saved = self._store.save_record(record)
        self._report_unmade_moves(transcript)
        self.forget_match()
        self.match = self._told_result = terms.match
        self.view = replace(
            view, winners=transcript.winners, deadlines={}, practice=transcript.practice
        )
        if missed or replica is None or view.seq != replica.latest.seq:
            self._tell(Changed(terms.match, self.view, missed))
        notes = result.unrated, result.provisional, result.absent
        self._tell(Finished(self.view, record, doubt, result.ratings, saved, *notes))

    def _report_unmade_moves(self, transcript: Transcript) -> None:
        held = [*enumerate(party.name for party in transcript.terms.seats)]
        held += [(handover.seat, handover.name) for handover in transcript.handovers]
        made = [move for mover, move in transcript.moves if (mover, self._place.name) in held]
        for sent in filter(None, (*self._earlier_moves.values(), self._last_move)):
            if made[sent.decision : sent.decision + 1] != [unpack(pack(sent.move))]:
                unmade = N_("The match is over, so that move was not made.")
                self._tell(Refused.of(NopError(unmade, code=ErrorCode.STALE), sent))

    @staticmethod
    def _seats_of(transcript: Transcript) -> tuple[SeatInfo, ...]:
        return tuple(
            SeatInfo(*holder, resigned=seat in transcript.resigned)
            for seat, holder in enumerate(transcript.players)
        )

    def show(self, events: tuple[Any, ...] = (), always: bool = False) -> None:
        replica, table = self._replica, self._place.table
        if replica is None or table is None:
            return
        seats = tuple(SeatInfo(*holder) for holder in holders(replica.terms, table.handovers))
        if [seat.name for seat in table.seats] == [seat.name for seat in seats]:
            seats = table.seats
        running = self._in_step and not (self.server_paused or table.pause)
        view = MatchView(
            replica.game,
            table.name,
            seats,
            replica.seat,
            replica.latest.public,
            replica.latest.private,
            replica.events,
            tuple(replica.answered),
            replica.game.winners(replica.latest.public),
            locked=self.awaiting_answer or not running,
            hints=bool(replica.terms.options.get("hints", True)),
            deadlines=replica.clocks(seats) if running else {},
            paused=table.pause is not None,
            spectators=table.spectators,
            watchers=table.watchers,
            practice=replica.practice,
        )
        if always or view != self.view:
            self.view = view
            self._tell(Changed(replica.terms.match, view, events))
