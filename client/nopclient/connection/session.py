"""The client's side of the protocol, with no I/O: bytes come in, and bytes and events go out."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from math import inf
from pathlib import Path
from typing import Any, Protocol

from msgspec import structs

from nopclient.connection.events import Changed, ClientEvent, Finished, Offline, Online
from nopclient.connection.fair_deal import FairDeal, TermsStore
from nopclient.connection.match_replica import MatchReplica
from nopclient.connection.view import MatchView
from nopcore.errors import ErrorCode, Malformed, NopError
from nopcore.games.deck import Deck
from nopcore.options import spell
from nopcore.protocol import VERSION, replies, requests
from nopcore.protocol.codec import check_request, pack, read_reply, unpack
from nopcore.protocol.features import OWN_FEATURES
from nopcore.protocol.message import type_of
from nopcore.protocol.players import Renamed
from nopcore.protocol.replies import Refused, SeatInfo, TableInfo, Unseated
from nopcore.protocol.requests import Create, Join, Play, QuickPlay, Setup
from nopcore.protocol.tournaments import EnterTournament
from nopcore.protocol.undo import Undo
from nopcore.record import FORMAT, Record, Transcript, holders
from nopcore.text import N_

Entrance = Create | Join | QuickPlay | EnterTournament
_ENTRANCES = {type_of(kind) for kind in (Create, Join, QuickPlay)}


class MatchStore(TermsStore, Protocol):
    """Where a session keeps agreed terms and the records of finished matches."""

    def save_record(self, record: Record) -> Path: ...


class Session:
    """One player's side of the protocol.

    It outlives connections: after each new one it finds its way back to where it was.
    """

    def __init__(
        self,
        name: str,
        password: str,
        store: MatchStore,
        tell: Callable[[ClientEvent], None],
        now: Callable[[], float] = time.monotonic,
        random_bytes: Callable[[int], bytes] = os.urandom,
        relay: requests.Relay | None = None,
        device: str = "",
        link: str = "",
    ) -> None:
        self.name = name
        self.welcome: replies.Welcome | None = None
        self.table: TableInfo | None = None
        self.view: MatchView | None = None
        self.online = False
        self.crowd = 0
        """As the latest pong had it."""
        self.wake_at = inf
        """The first pong after this time is passed on, so that an idle screen is drawn again."""
        window = random_bytes(8).hex()
        self._hello = requests.Hello(
            VERSION, name, password, window, relay, OWN_FEATURES, device, link
        )
        self._store, self._tell, self.now = store, tell, now
        self._fair_deal = FairDeal(store, random_bytes)
        self._write: Callable[[bytes], None] = lambda data: None
        self._browsing = False
        self._heading: Entrance | None = None
        self._way_back: Join | None = None
        self._arrived = False
        """The deck has come since we set out, so the next table that we hear of is the new one."""
        self._came_to_watch = False
        self._deck: Deck | None = None
        self._paused = False
        self._forget_match()

    def _forget_match(self) -> None:
        self.view = None
        self._match: int | None = None
        """The match to go back to. It is known from the deal, before its first snapshot."""
        self._replica: MatchReplica | None = None
        self._last_move: Play | None = None
        self._earlier_moves: dict[int, Play] = {}
        """By decision. A clock may have been quicker, and the refusal still be on its way."""
        self._undo: Undo | None = None
        """On its way. A server that goes back unasked fails the check of the deal."""
        self._told_result: int | None = None
        self._in_step = False

    # The connection

    def connected(self, write: Callable[[bytes], None]) -> None:
        """Raises `NopError` if the hello cannot be sent."""
        self._write = write
        check_request(self._hello)
        self._send(self._hello)

    def disconnected(self) -> None:
        was_online, self.online = self.online, False
        self._in_step = self._arrived = False
        if was_online:
            self._tell(Offline())
            self._show()

    def ping(self) -> None:
        self._send(requests.Ping())

    def receive(self, data: bytes) -> None:
        """Raises `NopError` if the server will not have us, or makes no sense."""
        try:
            self._handle(read_reply(data))
        except (LookupError, TypeError, ValueError, RecursionError) as error:
            raise Malformed(
                N_("The server sent something that makes no sense ({why}). Try upgrading."),
                why=type(error).__name__,
            ) from error

    # What the player asks

    def request(self, command: requests.Command) -> None:
        try:
            check_request(command)
        except NopError as error:
            self._tell(Refused.of(error))
            return
        if isinstance(command, (Create, Join, QuickPlay)):
            self._heading = command
        elif isinstance(command, requests.Browse):
            self._browsing = True
        elif isinstance(command, requests.Leave) and not self.online:
            self._unseated(Unseated())
        elif not self.online:
            self._tell(Refused.of(NopError(N_("The server is out of reach. Try again shortly."))))
        if self.online:
            self._send(command)

    def is_open(self, seen: MatchView) -> bool:
        """Whether the decision in a view is still the open one. A front end may be behind."""
        now = self.view
        return now is not None and (now.game, now.decision) == (seen.game, seen.decision)

    def play(self, move: Any, seen: MatchView | None = None) -> None:
        """Answer the open decision. The move is made once, or a `Refused` says that it was not.

        With the view in which it was `seen` and chosen, it never lands on a later decision.
        """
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
            self._show()

    def undo(self) -> None:
        """Take back this seat's last move. A snapshot or a `Refused` answers."""
        view = self.view
        if self._match is not None and view and view.seat is not None and not view.locked:
            self._undo = Undo(self._match, view.answered[view.seat] - 1)
            self._send(self._undo)
            self._show()

    def resign(self) -> None:
        if self._match is not None:
            self.request(requests.Resign(self._match))

    # What the server says

    def _handle(self, reply: replies.Reply | None) -> None:
        match reply:
            case replies.Update():
                self._updated(reply)
            case replies.Welcome():
                self._welcomed(reply)
            case Refused():
                self._refused(reply)
            case replies.Seated():
                self._deck, self._arrived = reply.deck, self._heading is not None
            case TableInfo():
                self._at_table(reply)
            case Unseated():
                self._unseated(reply)
            case replies.AskPledge():
                self._send(requests.Pledge(reply.match, self._fair_deal.pledge()))
            case replies.Proposed():
                self._proposed(reply)
            case replies.Snapshot():
                self._snapshot(reply)
            case replies.Result():
                self._finished(reply)
            case replies.Paused():
                self._paused = reply.reason is not None
                self._tell(reply)
                self._show()
            case Renamed():
                self._take_name(reply.name)
                self._tell(reply)
            case replies.Pong():
                self.crowd = reply.crowd
                if self.now() >= self.wake_at:
                    self.wake_at = inf
                    self._tell(reply)
            case None:
                pass
            case _:
                self._tell(reply)

    def _welcomed(self, welcome: replies.Welcome) -> None:
        returning = self.welcome is not None
        self.welcome, self.online = welcome, True
        self._hello = structs.replace(self._hello, link="")
        self._take_name(welcome.name)
        if returning:
            self._tell(Online())
        if self._paused:
            self._handle(replies.Paused())
        if isinstance(self._heading, Create) and self._heading.table:
            # The table may have been made before the connection went.
            self._heading = Join(self._heading.table, setup=self._heading.setup)
        if self._heading is not None:
            self._send(self._heading)
        elif self.table is not None and self._match is not None:
            self._send(requests.Resume(self._match, self._watching(), self.table.code))
        elif self.table is not None:
            self._rejoin(self.table)
        elif self._browsing:
            self._send(requests.Browse())

    def _take_name(self, name: str) -> None:
        """Our seat is known by its name, and we may have to find our way back to it."""
        if (table := self.table) is not None and name != self.name and not self._came_to_watch:
            own = {self.name: name}
            seats = tuple(structs.replace(s, name=own.get(s.name, s.name)) for s in table.seats)
            self.table = structs.replace(table, seats=seats)
        self.name = name

    def _rejoin(self, table: TableInfo) -> None:
        self._way_back = self.way_back(table)
        self.request(self._way_back)

    def way_back(self, table: TableInfo) -> Join:
        """A table that has not begun is not stored, so after a restart we set it up again."""
        options = {name: spell(value) for name, value in table.options.items()}
        bots = sum(seat.bot for seat in table.seats)
        setup = Setup(table.game, table.size, bots, options, table.auto)
        # The server reserves a tournament's table again itself, if it is still due.
        return Join(table.name, table.code, self._watching(), None if table.tournament else setup)

    def _watching(self) -> bool:
        seats = self.table.seats if self.table else ()
        seated = any(seat.name == self.name and not seat.resigned for seat in seats)
        return self._came_to_watch or not seated

    def _refused(self, refusal: Refused) -> None:
        if not self.online:
            raise refusal.error()
        if (decision := refusal.decision) is not None:
            if self._last_move and self._last_move.decision == decision:
                self._last_move = None
                self._tell(refusal)
                self._show()
            elif refusal.code == ErrorCode.STALE and self._earlier_moves.pop(decision, False):
                self._tell(refusal)
            return
        if refusal.request == type_of(Undo):
            self._undo = None
            self._show()
        heading = None
        if refusal.request in _ENTRANCES:
            heading, self._heading = self._heading, None
        if refusal.request == type_of(requests.Resume) or (heading and heading is self._way_back):
            self._unseated(Unseated(refusal))
        else:
            self._tell(refusal)

    def _at_table(self, table: TableInfo) -> None:
        if self._arrived:
            self._came_to_watch = isinstance(self._heading, Join) and self._heading.watch
            if self._heading is not self._way_back:
                self._fair_deal.start_afresh()
            self._heading, self._arrived, self._browsing = None, False, False
            self._forget_match()
        self.table = table
        self._tell(table)
        self._show()

    def _unseated(self, notice: Unseated) -> None:
        never_began = notice.reason is not None and notice.reason.code == ErrorCode.NOT_BEGUN
        if never_began and self.table and not self._replica:
            self._rejoin(self.table)
            return
        self.table = None
        self._forget_match()
        self._tell(notice)

    def _proposed(self, proposal: replies.Proposed) -> None:
        if self.table is None or self._deck is None:
            return
        terms = proposal.terms
        if share := self._fair_deal.reveal(terms, self.table, self._deck.digest, self.name):
            self._forget_match()
            self._match = terms.match
            self._send(requests.Reveal(terms.match, share))

    def _snapshot(self, snapshot: replies.Snapshot) -> None:
        if self._deck is None:
            return
        if self._replica is not None and self._replica.terms == snapshot.terms:
            self._settle_undo(self._replica, snapshot)
            events = self._replica.restart(snapshot, self.now())
        else:
            self._forget_match()
            self._replica = MatchReplica(snapshot, self._deck, self.now())
            events = self._replica.events
        self._fair_deal.follow(self._replica)
        self._match, self._in_step = snapshot.terms.match, True
        self._came_to_watch &= snapshot.seat is None
        if self._last_move is not None and snapshot.seat is not None:
            # The server makes it if it is still due, ignores it if it was made, and else says so.
            self._send(self._last_move)
        self._show(events, always=True)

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

    def _updated(self, update: replies.Update) -> None:
        if self._replica is None or not self._in_step:
            return
        if self._replica.follows(update):
            self._show(self._replica.advance(update, self.now()), always=True)
        elif update.seq > self._replica.latest.seq:
            self._in_step = False
            self._send(requests.Resync())

    def _finished(self, result: replies.Result) -> None:
        transcript, terms = result.transcript, result.transcript.terms
        if self._deck is None or self._match is None or terms.match == self._told_result:
            return
        record, seats = Record(FORMAT, transcript, self._deck), self._seats_of(transcript)
        replica = self._replica if self._match == terms.match else None
        named = [seat for seat, one in enumerate(transcript.players) if one.name == self.name]
        seat = replica.seat if replica else None if self._came_to_watch else next(iter(named), None)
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
        self._forget_match()
        self._match = self._told_result = terms.match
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
        made = [move for mover, move in transcript.moves if (mover, self.name) in held]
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

    @property
    def awaiting_answer(self) -> bool:
        """A move, or an undo, is on its way."""
        replica, sent = self._replica, self._last_move
        if replica is None or sent is None or replica.seat is None:
            return self._undo is not None
        return self._undo is not None or sent.decision == replica.answered[replica.seat]

    def _show(self, events: tuple[Any, ...] = (), always: bool = False) -> None:
        replica, table = self._replica, self.table
        if replica is None or table is None:
            return
        seats = tuple(SeatInfo(*holder) for holder in holders(replica.terms, table.handovers))
        if [seat.name for seat in table.seats] == [seat.name for seat in seats]:
            seats = table.seats
        running = self._in_step and not (self._paused or table.pause)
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

    def _send(self, request: requests.Request) -> None:
        self._write(pack(request))
