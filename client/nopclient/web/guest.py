"""One person at a browser: their way in, their visit, and what lies over its screen."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from nopclient.address import parse_address
from nopclient.connection.client import Client
from nopclient.i18n import set_language, word_error
from nopclient.model.live_match import LINGER_SECONDS
from nopclient.model.lobby import LobbyModel
from nopclient.model.match import MatchModel
from nopclient.model.replay import PACE_SECONDS, ReplayModel
from nopclient.model.state import VisitState
from nopclient.model.tutorial import COACH_SECONDS, TutorialModel
from nopclient.model.visit import ScreenModel, Visit
from nopclient.storage.guest import for_a_guest
from nopclient.web.identities import Identities, Identity
from nopclient.web.limits import WebLimits
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.requests import Join, Relay
from nopcore.text import N_
from nopcore.web_door import WebDoorConfig

log = logging.getLogger("nopserver.web")


@dataclass
class DoorState:
    """What the guests of one door share. `now` gives the time of day."""

    config: WebDoorConfig
    limits: WebLimits
    identities: Identities
    now: Callable[[], float]
    guests: list["Guest"] = field(default_factory=list)


class Dialog(NamedTuple):
    """What is open over the screen: the name of its template's macro, and what that is given."""

    name: str
    subject: Any = None


class Guest:
    """The browser as the model's `FrontEnd`. All of a guest's pages show the same.

    It outlives its pages for a while, as a phone drops its connection whenever it is locked.
    """

    def __init__(self, door: DoorState, identity: Identity, cookie: str) -> None:
        self.door, self.identity, self.cookie = door, identity, cookie
        self.address, self.browser_language = "", "en"
        self.pages: list[asyncio.Event] = []
        """One for each open page, set when it is to be drawn again."""
        self.visit: Visit | None = None
        self.overlay: MatchModel | None = None
        """A tutorial or a replay, in front of the visit's screen."""
        self.dialog: Dialog | None = None
        self.chat_open, self.unread = False, 0
        self.toast, self.toasts = "", 0
        self.last_intent: object = None
        self.trouble = ""
        """Why the guest is not in."""
        self.link: Join | None = None
        """The table that the page's address named, until the guest is in."""
        self._client: Client | None = None
        self._task: asyncio.Task[None] | None = None
        self._shown: ScreenModel | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timed: object = None
        self._alone_since = door.now()

    @property
    def screen(self) -> ScreenModel | MatchModel | None:
        return self.overlay or (self.visit.screen if self.visit else None)

    @property
    def busy(self) -> bool:
        """On the way in, or in."""
        return self._task is not None and not self._task.done()

    @property
    def needs_password(self) -> bool:
        return not self.identity.was_given(self.door.config.password)

    def speak(self) -> None:
        """Give the running task this guest's language."""
        set_language(self.identity.settings.current.language or self.browser_language)

    # Pages

    def answers_to(self, cookie: str, known: Identity | None, link: Join | None) -> bool:
        """Whether a page is this guest's. `known` is the stored guest that its cookie names."""
        unstored = not self.identity.stored.cookies
        return self.identity is known if known else unstored and cookie == self.cookie

    def page_opened(self, page: asyncio.Event, link: Join | None) -> None:
        self.pages.append(page)
        self.link = link or self.link
        name = self.identity.settings.current.name
        if self._client is not None:
            self._client.resume()
            self._follow_link()
        elif name and not self.needs_password and not self.trouble:
            self.enter(name)
        self.redraw()

    def page_closed(self, page: asyncio.Event) -> None:
        self.pages.remove(page)
        self._alone_since = self.door.now()

    async def outstayed(self) -> bool:
        """Call every second. A table is told of an absence only once it waits for this guest."""
        if self.pages or self.visit is None or self._client is None:
            return not self.pages and not self.busy
        limits, match = self.door.limits, self.visit.match
        alone = self.door.now() - self._alone_since
        if match is not None and match.view.decision is not None and alone > limits.away_seconds:
            await self._client.suspend()
        return alone > (limits.table_seconds if self.visit.state.table else limits.lobby_seconds)

    async def close(self, keep_seat: bool = False) -> None:
        """With `keep_seat`, a table that has not begun waits for the guest too."""
        if keep_seat and self._client is not None:
            await self._client.suspend()
        if self._task is not None:
            self._task.cancel()
            await asyncio.wait([self._task])

    # The visit

    def enter(self, name: str, password: str = "") -> None:
        if not self.busy:
            self.trouble = ""
            self._task = asyncio.create_task(self._visit_as(name, password))
            self._task.add_done_callback(self._ended)

    def leave(self) -> None:
        """Back to the question of the name."""
        if self._task is not None:
            self._task.cancel()

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.speak()
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, NopError):
            log.error("A browser guest's visit hit a bug", exc_info=error)
            error = NopError(
                N_("NOP met a bug and had to stop. A seat in a running match is kept.")
            )
        self.trouble = word_error(for_a_guest(error)) if error else ""
        self._client = self.visit = self.overlay = self.dialog = None
        self.redraw()

    async def _visit_as(self, name: str, password: str) -> None:
        client = await self._connect(name, password)
        try:
            self.visit = visit = self._begin(client)
            self._client = client
            async for event in client:
                self.speak()
                visit.hear(event)
        finally:
            await client.aclose()

    async def _connect(self, name: str, password: str) -> Client:
        config = self.door.config
        if self.needs_password and not password.strip():
            ask = N_("This server has a password. Its host can tell you what it is.")
            raise NopError(ask, code=ErrorCode.PASSWORD)
        password = password if self.needs_password else config.password
        server = replace(parse_address(config.invite), password=password)
        client = Client(self.identity, server, name, Relay(config.token, self.address))
        await client.connect()
        self.identity.admit(config.password)
        return client

    def _begin(self, client: Client) -> Visit:
        door, identity = self.door, self.identity
        state = VisitState(client.session, client.address, self, guest=True)
        place = None if state.welcome.tables else identity.last_place(door.now())
        door.identities.keep(identity, self.cookie, [guest.identity for guest in door.guests])
        identity.settings.change(name=state.me)
        state.chat.listeners.append(lambda line: self._count_unread(line.name != state.me))
        client.arrive(self.link or place)
        self.link = None
        return Visit(state)

    def _follow_link(self) -> None:
        link, self.link = self.link, None
        if link is not None and self.visit is not None:
            self.visit.state.send(link)

    def _count_unread(self, from_another: bool) -> None:
        self.unread += from_another and not self.chat_open

    def _note_place(self, visit: Visit) -> None:
        """So that a door that is started anew brings the guest back to the same table."""
        stored, table = self.identity.stored, visit.state.table
        place = visit.state.session.way_back(table) if table else None
        if place and visit.match is not None:
            place = Join(place.table, place.code, place.watch)
        if place != stored.place or (visit.playing and not stored.played):
            stored.place, stored.played = place, stored.played or visit.playing
            with suppress(NopError):
                self.identity.save(self.door.now())

    # What the model asks

    def redraw(self) -> None:
        if self.visit is not None and (screen := self.visit.screen) is not None:
            self._note_place(self.visit)
            if screen is not self._shown:
                self._shown, self.dialog = screen, None
                self.overlay = self.overlay if isinstance(screen, LobbyModel) else None
        self._keep_time()
        for page in self.pages:
            page.set()

    def tell(self, text: str) -> None:
        self.toast, self.toasts = text, self.toasts + 1

    def announce(self, title: str, text: str) -> None:
        self.dialog = Dialog("notice", (title, text))
        self.redraw()

    def _keep_time(self) -> None:
        """At most one thing is due by itself: the coach's move, a replay's step, or the result."""
        seconds, due = 0.0, None
        screen, match = self.screen, self.visit and self.visit.match
        if isinstance(screen, TutorialModel) and screen.coach_is_due:
            seconds, due = COACH_SECONDS, screen.coach_moves
        elif isinstance(screen, ReplayModel) and screen.playing and self.pages:
            seconds, due = PACE_SECONDS, screen.advance
        elif match and match.result and not match.result.seen and self.dialog is None:
            seconds, due = LINGER_SECONDS, match.result.show
        if due != self._timed:
            if self._timer is not None:
                self._timer.cancel()
            self._timed = due
            self._timer = due and asyncio.get_running_loop().call_later(seconds, self._ring, due)

    def _ring(self, due: Callable[[], None]) -> None:
        self._timed = None
        self.speak()
        due()
        self.redraw()
