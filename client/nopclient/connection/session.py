"""The client's side of the protocol, with no I/O: bytes come in, and bytes and events go out."""

import os
import time
from collections.abc import Callable
from math import inf
from typing import Any

from msgspec import structs

from nopclient.connection.events import ClientEvent, Offline, Online
from nopclient.connection.match_follower import MatchFollower, MatchStore
from nopclient.connection.own_place import OwnPlace
from nopclient.connection.view import MatchView
from nopcore.errors import ErrorCode, Malformed, NopError
from nopcore.games.deck import Deck
from nopcore.protocol import VERSION, replies, requests
from nopcore.protocol.codec import check_request, pack, read_reply
from nopcore.protocol.features import OWN_FEATURES
from nopcore.protocol.message import type_of
from nopcore.protocol.players import Renamed
from nopcore.protocol.replies import Refused, TableInfo, Unseated
from nopcore.protocol.requests import Create, Join, QuickPlay
from nopcore.protocol.tournaments import EnterTournament
from nopcore.protocol.undo import Undo
from nopcore.text import N_

Entrance = Create | Join | QuickPlay | EnterTournament
_ENTRANCES = {type_of(kind) for kind in (Create, Join, QuickPlay)}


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
        self._place = OwnPlace(name)
        self.welcome: replies.Welcome | None = None
        self.online = False
        self.crowd = 0
        """How many clients the server has, as its latest pong said; 0 if they are few."""
        self.wake_at = inf
        """The first pong after this time is passed on, so that an idle screen is drawn again."""
        window = random_bytes(8).hex()
        self._hello = requests.Hello(
            VERSION, name, password, window, relay, OWN_FEATURES, device, link
        )
        self._tell, self.now = tell, now
        self._follower = MatchFollower(self._place, store, self._send, tell, now, random_bytes)
        self._write: Callable[[bytes], None] = lambda data: None
        self._browsing = False
        self._heading: Entrance | None = None
        self._way_back: Join | None = None
        self._arrived = False
        """The deck has come since we set out, so the next table that we hear of is the new one."""

    @property
    def name(self) -> str:
        return self._place.name

    @property
    def table(self) -> TableInfo | None:
        return self._place.table

    @property
    def deck(self) -> Deck | None:
        """That of the table at which the player last arrived."""
        return self._follower.deck

    @property
    def view(self) -> MatchView | None:
        return self._follower.view

    @property
    def awaiting_answer(self) -> bool:
        """A move, or an undo, is on its way."""
        return self._follower.awaiting_answer

    # The connection

    def connected(self, write: Callable[[bytes], None]) -> None:
        """Raises `NopError` if the hello cannot be sent."""
        self._write = write
        check_request(self._hello)
        self._send(self._hello)

    def disconnected(self) -> None:
        was_online, self.online = self.online, False
        self._arrived = False
        self._follower.disconnected()
        if was_online:
            self._tell(Offline())
            self._follower.show()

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
        return self._follower.is_open(seen)

    def play(self, move: Any, seen: MatchView | None = None) -> None:
        """Answer the open decision. The move is made once, or a `Refused` says that it was not.

        With the view in which it was `seen` and chosen, it never lands on a later decision.
        """
        self._follower.play(move, seen)

    def undo(self) -> None:
        """Take back this seat's last move. A snapshot or a `Refused` answers."""
        self._follower.undo()

    def resign(self) -> None:
        if self._follower.match is not None:
            self.request(requests.Resign(self._follower.match))

    def way_back(self, table: TableInfo) -> Join:
        return self._place.way_back(table)

    # What the server says

    def _handle(self, reply: replies.Reply | None) -> None:
        match reply:
            case replies.Update():
                self._follower.updated(reply)
            case replies.Welcome():
                self._welcomed(reply)
            case Refused():
                self._refused(reply)
            case replies.Seated():
                self._follower.deck, self._arrived = reply.deck, self._heading is not None
            case TableInfo():
                self._at_table(reply)
            case Unseated():
                self._unseated(reply)
            case replies.AskPledge():
                self._follower.pledge(reply)
            case replies.Proposed():
                self._follower.proposed(reply)
            case replies.Snapshot():
                self._follower.snapshot(reply)
            case replies.Result():
                self._follower.finished(reply)
            case replies.Paused():
                self._follower.server_paused = reply.reason is not None
                self._tell(reply)
                self._follower.show()
            case Renamed():
                self._place.take_name(reply.name)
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
        self._place.take_name(welcome.name)
        if returning:
            self._tell(Online())
        if self._follower.server_paused:
            self._handle(replies.Paused())
        if isinstance(self._heading, Create) and self._heading.table:
            # The table may have been made before the connection went.
            self._heading = Join(self._heading.table, setup=self._heading.setup)
        if self._heading is not None:
            self._send(self._heading)
        elif self.table is not None and self._follower.match is not None:
            self._send(requests.Resume(self._follower.match, self._place.watching, self.table.code))
        elif self.table is not None:
            self._rejoin(self.table)
        elif self._browsing:
            self._send(requests.Browse())

    def _rejoin(self, table: TableInfo) -> None:
        self._way_back = self.way_back(table)
        self.request(self._way_back)

    def _refused(self, refusal: Refused) -> None:
        if not self.online:
            raise refusal.error()
        if refusal.decision is not None:
            self._follower.move_refused(refusal, refusal.decision)
            return
        if refusal.request == type_of(Undo):
            self._follower.undo_refused()
        heading = None
        if refusal.request in _ENTRANCES:
            heading, self._heading = self._heading, None
        if refusal.request == type_of(requests.Resume) or (heading and heading is self._way_back):
            self._unseated(Unseated(refusal))
        else:
            self._tell(refusal)

    def _at_table(self, table: TableInfo) -> None:
        if self._arrived:
            self._place.came_to_watch = isinstance(self._heading, Join) and self._heading.watch
            if self._heading is not self._way_back:
                self._follower.start_afresh()
            self._heading, self._arrived, self._browsing = None, False, False
            self._follower.forget_match()
        self._place.table = table
        self._tell(table)
        self._follower.show()

    def _unseated(self, notice: Unseated) -> None:
        never_began = notice.reason is not None and notice.reason.code == ErrorCode.NOT_BEGUN
        if never_began and self.table and not self._follower.has_begun:
            self._rejoin(self.table)
            return
        self._place.table = None
        self._follower.forget_match()
        self._tell(notice)

    def _send(self, request: requests.Request) -> None:
        self._write(pack(request))
