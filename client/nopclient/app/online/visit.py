"""One stay on a server: each piece of news goes to the screen that shows it."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import TYPE_CHECKING

from nopclient.app.online.archive import Leaderboard, PastMatches
from nopclient.app.online.lobby import LobbyScreen
from nopclient.app.online.login import AppLogin
from nopclient.app.online.stay import Stay
from nopclient.app.online.waiting import WaitingRoom
from nopclient.app.sheets.page import Notice
from nopclient.app.sheets.sheet import Sheet
from nopclient.app.window import Window
from nopclient.client import Client
from nopclient.i18n import _, word_error
from nopclient.news import Changed, Finished, News, Offline, Online
from nopclient.plan import Plan
from nopclient.session import Entrance
from nopcore.errors import ErrorCode, NopError
from nopcore.games import GAMES
from nopcore.protocol import replies
from nopcore.protocol.requests import Browse, Leave, Say

if TYPE_CHECKING:
    from nopclient.app.online.match import LiveMatch


async def carry_out(plan: Plan, app: Window) -> None:
    async with connected(plan, app) as client:
        if client is not None:
            await Visit(app, client).follow(plan.entrance)


@asynccontextmanager
async def connected(plan: Plan, app: Window) -> AsyncIterator[Client | None]:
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


class Visit:
    def __init__(self, app: Window, client: Client) -> None:
        self._app, self._client = app, client
        self._stay = Stay(client, self._say)
        self._stay.kept_seats = set(self._stay.welcome.tables)
        self._scene: LobbyScreen | WaitingRoom | LiveMatch | None = None
        self._match: LiveMatch | None = None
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
        async for news in self._client:
            if isinstance(news, replies.Refused) and self._scene is None:
                if entrance is not None:
                    raise news.error()
                news = replies.Unseated(news)
            if isinstance(news, replies.Unseated) and self._stay.solo:
                if news.reason is not None:
                    raise news.reason.error()
                return
            self._hear(news)
            self._app.redraw()

    def _hear(self, news: News) -> None:
        top = self._app.screen
        match news:
            case replies.LobbyInfo():
                self._in_lobby(news)
            case replies.TableInfo():
                self._at_table(news)
            case Changed():
                self._changed(news)
            case Finished():
                self._finished(news)
            case replies.Unseated():
                self._unseated(news.reason)
            case replies.Refused():
                self._tell(word_error(news))
            case replies.Chat():
                self._heard(news)
            case Offline():
                self._set_banner(_("The connection is lost. Trying to get it back…"))
            case replies.Paused(replies.Refused() as reason):
                self._set_banner(word_error(reason))
            case Online() | replies.Paused():
                self._set_banner("")
            case replies.Ratings() if isinstance(top, Leaderboard):
                top.show(news)
            case replies.History() if isinstance(top, PastMatches):
                top.show(news)
            case replies.Archived() if isinstance(top, PastMatches):
                self._replay(news)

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
        if isinstance(self._scene, WaitingRoom):
            self._scene.table = table
            return
        if table.phase == "playing" or (stay.solo and table.phase == "dealing"):
            return
        # After a match, its result stays up until this player asks for the next.
        if self._match is None or (self._over and stay.my_seat and stay.my_seat.ready):
            self._match = None
            self._stage(WaitingRoom(stay, table))

    def _changed(self, news: Changed) -> None:
        from nopclient.app.online.match import LiveMatch

        if self._match is not None and self._match.match == news.match:
            self._match.show(news.view, news.events)
        else:
            self._match, self._over = LiveMatch(self._stay, news.match, news.view), False
            self._stage(self._match)

    def _finished(self, news: Finished) -> None:
        from nopclient.app.online.result import ResultScreen

        self._changed(Changed(news.record.transcript.terms.match, news.view))
        assert self._match is not None
        self._over = True
        self._match.finish(lambda: self._app.push_screen(ResultScreen(self._stay, news)))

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
            self._app.push_screen(Notice(_("Back in the lobby"), word_error(reason)))

    def _stage(self, scene: "LobbyScreen | WaitingRoom | LiveMatch") -> None:
        first, self._scene = self._scene is None, scene
        self._app.stage(scene)
        if first and (problem := self._app.settings.problem) and not self._app.guest:
            self._tell(word_error(problem))

    def _tell(self, text: str) -> None:
        sheets = [screen for screen in self._app.screen_stack[1:] if isinstance(screen, Sheet)]
        if sheets:
            sheets[-1].tell(text)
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
        from nopclient.app.replay.screen import open_replay

        try:
            open_replay(self._app, archived.record, self._stay.me)
        except NopError as error:
            self._tell(word_error(error))
