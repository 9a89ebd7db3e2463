"""One stay on a server: each piece of news goes to the screen that shows it."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import TYPE_CHECKING

from nopclient.connection.client import Client
from nopclient.connection.events import Changed, ClientEvent, Finished, Offline, Online
from nopclient.connection.plan import Plan
from nopclient.connection.session import Entrance
from nopclient.i18n import _, word_error
from nopclient.model.state import VisitState
from nopclient.tui.app import NopApp
from nopclient.tui.online.archive import HistoryPopup, LeaderboardPopup
from nopclient.tui.online.lobby import LobbyScreen
from nopclient.tui.online.login import AppLogin
from nopclient.tui.online.waiting_room import WaitingScreen
from nopclient.tui.widgets.canvas_screen import CanvasScreen
from nopclient.tui.widgets.page import NoticePopup
from nopcore.errors import ErrorCode, NopError
from nopcore.games import GAMES
from nopcore.protocol import replies
from nopcore.protocol.requests import Browse, Leave, Say

if TYPE_CHECKING:
    from nopclient.tui.online.match import LiveMatchScreen


async def visit_server(plan: Plan, app: NopApp) -> None:
    async with connected(plan, app) as client:
        if client is not None:
            await ScreenRouter(app, client).follow(plan.entrance)


@asynccontextmanager
async def connected(plan: Plan, app: NopApp) -> AsyncIterator[Client | None]:
    """None if the player gave up on the way in."""
    if plan.address is None or plan.guest:
        app.announce(_("Setting the table…"))
    else:
        app.announce(_("Connecting to {address}…", address=plan.address))
    async with plan.server() as address:
        client = await AppLogin(app, plan, address).enter()
        if client is None:
            yield None
        else:
            async with aclosing(client):
                yield client


class ScreenRouter:
    def __init__(self, app: NopApp, client: Client) -> None:
        self._app, self._client = app, client
        self._stay = VisitState(client, self._say)
        self._stay.kept_seats = set(self._stay.welcome.tables)
        self._scene: LobbyScreen | WaitingScreen | LiveMatchScreen | None = None
        self._match: LiveMatchScreen | None = None
        """The match on the screen, also once it is over."""
        self._over = False
        self._browsed = False

    async def follow(self, entrance: Entrance | None) -> None:
        """Until a solo player leaves. It raises `NopError` if the entrance is refused."""
        self._client.arrive(entrance)
        try:
            await self._listen(entrance)
        finally:
            # Otherwise a table that has not begun would wait for someone who has quit.
            if self._stay.table is not None and self._stay.table.phase != "playing":
                self._client.send(Leave())
            self._app.seat_kept = self._stay.holds_seat and not self._over

    async def _listen(self, entrance: Entrance | None) -> None:
        async for event in self._client:
            if isinstance(event, replies.Refused) and self._scene is None:
                if entrance is not None:
                    raise event.error()
                event = replies.Unseated(event)
            if isinstance(event, replies.Unseated) and self._stay.solo:
                if event.reason is not None:
                    raise event.reason.error()
                return
            self._hear(event)
            self._app.redraw()

    def _hear(self, event: ClientEvent) -> None:
        top = self._app.screen
        match event:
            case replies.LobbyInfo():
                self._in_lobby(event)
            case replies.TableInfo():
                self._at_table(event)
            case Changed():
                self._changed(event)
            case Finished():
                self._finished(event)
            case replies.Unseated():
                self._unseated(event.reason)
            case replies.Refused():
                self._tell(word_error(event))
            case replies.Chat():
                self._heard(event)
            case Offline():
                self._set_banner(_("The connection is lost. Trying to get it back…"))
            case replies.Paused(replies.Refused() as reason):
                self._set_banner(word_error(reason))
            case Online() | replies.Paused():
                self._set_banner("")
            case replies.Ratings() if isinstance(top, LeaderboardPopup):
                top.show(event)
            case replies.History() if isinstance(top, HistoryPopup):
                top.show(event)
            case replies.Archived() if isinstance(top, HistoryPopup):
                self._replay(event)

    def _in_lobby(self, lobby: replies.LobbyInfo) -> None:
        stay = self._stay
        if not self._browsed:
            # A match that lists this player, and keeps no seat for them, is one that they resigned.
            listed = {t.name for t in lobby.tables if t.playing and stay.me in t.players}
            stay.resigned_at |= listed - stay.kept_seats
        stay.lobby, self._browsed = lobby, True
        stay.kept_seats -= {table.name for table in lobby.tables}
        if self._scene is None:
            self._stage(LobbyScreen(stay))

    def _at_table(self, table: replies.TableInfo) -> None:
        stay = self._stay
        stay.table = table
        stay.last_game = table.game if table.game in GAMES else stay.last_game
        stay.kept_seats.discard(table.name)
        stay.resigned_at.discard(table.name)
        if isinstance(self._scene, WaitingScreen):
            self._scene.table = table
            return
        if table.phase == "playing" or (stay.solo and table.phase == "dealing"):
            return
        # After a match, its result stays up until this player asks for the next.
        if self._match is None or (self._over and stay.my_seat and stay.my_seat.ready):
            self._match = None
            self._stage(WaitingScreen(stay, table))

    def _changed(self, event: Changed) -> None:
        from nopclient.tui.online.match import LiveMatchScreen

        if self._match is not None and self._match.match == event.match:
            self._match.show(event.view, event.events)
        else:
            self._match, self._over = LiveMatchScreen(self._stay, event.match, event.view), False
            self._stage(self._match)

    def _finished(self, event: Finished) -> None:
        from nopclient.tui.online.result import ResultScreen

        self._changed(Changed(event.record.transcript.terms.match, event.view))
        assert self._match is not None
        self._over = True
        self._match.finish(lambda: self._app.push_screen(ResultScreen(self._stay, event)))

    def _unseated(self, reason: replies.Refused | None) -> None:
        stay, table, seat = self._stay, self._stay.table, self._stay.my_seat
        if table and table.phase == "playing" and seat and not self._over:
            (stay.kept_seats if stay.holds_seat else stay.resigned_at).add(table.name)
        stay.table = None
        if self._match is not None and self._over and reason and reason.code == ErrorCode.CLOSED:
            # The others have gone, which is no reason to snatch the result away.
            return
        self._match, self._over = None, False
        stay.chat.forget_table()
        self._client.send(Browse())
        self._stage(LobbyScreen(stay))
        if reason is not None:
            self._app.push_screen(NoticePopup(_("Back in the lobby"), word_error(reason)))

    def _stage(self, scene: "LobbyScreen | WaitingScreen | LiveMatchScreen") -> None:
        first, self._scene = self._scene is None, scene
        self._app.stage(scene)
        if first and (problem := self._app.settings.problem) and not self._app.guest:
            self._tell(word_error(problem))

    def _tell(self, text: str) -> None:
        screens = [
            screen for screen in self._app.screen_stack[1:] if isinstance(screen, CanvasScreen)
        ]
        if screens:
            screens[-1].tell(text)
        elif self._match is not None:
            self._match.refuse(text)

    def _set_banner(self, text: str) -> None:
        self._stay.banner = text
        if self._match is not None:
            self._match.banner(text)

    def _say(self, text: str) -> None:
        if answer := self._stay.chat.obey(text):
            self._heard(replies.Chat("", answer, self._stay.table is not None))
            self._app.redraw()
        else:
            self._client.send(Say(text))

    def _heard(self, line: replies.Chat) -> None:
        """A line with no name is the app's own."""
        self._stay.chat.add(line)
        if self._match is None or not line.at_table or self._stay.chat.is_muted(line.name):
            return
        if line.name:
            self._match.add_chat(line.name, line.text)
        else:
            self._match.add_note(line.text)

    def _replay(self, archived: replies.Archived) -> None:
        from nopclient.tui.replay.screen import open_replay

        try:
            open_replay(self._app, archived.record, self._stay.me)
        except NopError as error:
            self._tell(word_error(error))
