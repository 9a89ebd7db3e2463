"""One person at a browser: their visit to the server, and what lies over its screen."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from nopclient.address import parse_address
from nopclient.connection.client import Client
from nopclient.i18n import set_language, word_error
from nopclient.model.panel import Overlay
from nopclient.model.table.practice import PracticeModel
from nopclient.model.text.login import PASSWORD_QUESTION
from nopclient.model.visit import ScreenModel, Visit
from nopclient.storage.guest import for_a_guest
from nopclient.web.autoplay import Autoplay, Step
from nopclient.web.credit import Credit
from nopclient.web.identities import Identities, Identity
from nopclient.web.limits import WebLimits
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import Chat
from nopcore.protocol.requests import Join, Relay
from nopcore.text import N_
from nopcore.web_door import WebDoorConfig

log = logging.getLogger(__name__)

MOST_UNREAD = 99


@dataclass(frozen=True)
class DoorState:
    """What the guests of one door share. `now` gives the time of day."""

    config: WebDoorConfig
    limits: WebLimits
    identities: Identities
    now: Callable[[], float]


class Caller(NamedTuple):
    """Who has opened a page. `link` is the table that the page's address names."""

    cookie: str
    address: str
    language: str
    link: Join | None
    browser: str = ""
    """The kind of device, such as "iPhone"."""


class Dialog(NamedTuple):
    """What is open over the screen: the name of its template's macro, and what that is given."""

    name: str
    subject: Any = None


class Guest(ABC):
    """The browser as the model's `FrontEnd`. All of a guest's pages show the same.

    It outlives its pages for a while, as a phone drops its connection whenever it is locked.
    `known` is the stored guest that the caller's cookie names.
    """

    is_screen = False

    def __init__(self, door: DoorState, caller: Caller, known: Identity | None) -> None:
        self.door, self.caller, self.browser_language = door, caller, caller.language
        self.identity = self.identify(known)
        self.credit = Credit(door.limits, door.now)
        self.pages: list[asyncio.Event] = []
        """One for each open page, set when it is to be drawn again."""
        self.visit: Visit | None = None
        self.dialog: Dialog | None = None
        self.chat_open = False
        self.unread = deque[Chat](maxlen=MOST_UNREAD)
        self.toast, self.toasts = "", 0
        """A passing message, and how many there have been, so that a repeat is shown again."""
        self.last_intent: object = None
        self.trouble = ""
        """Why the guest was not let in, or why their visit ended."""
        self.name_in_use = False
        """The trouble is that their name is taken, perhaps by their own other device."""
        self.dismissal: NopError | None = None
        """Why the guest's pages are to close."""
        self._client: Client | None = None
        self._task: asyncio.Task[None] | None = None
        self._leaving = False
        """The visit's task is ending. To cancel it now would leave its connection open."""
        self._shown: ScreenModel | Overlay | None = None
        self._autoplay = Autoplay(self._take_step)
        self._alone_since = door.now()

    # What tells a player from a big screen

    @abstractmethod
    def identify(self, known: Identity | None) -> Identity:
        """Whose key and settings this guest has."""

    @abstractmethod
    def answers_to(self, caller: Caller, known: Identity | None) -> bool:
        """Whether a page is this guest's."""

    @abstractmethod
    def greet(self) -> None:
        """A page has opened: come in, if nothing need be asked, and go where it leads."""

    @abstractmethod
    def begin(self, client: Client) -> Visit:
        """The server has let the guest in. Raises `NopError`."""

    @abstractmethod
    def save_changes(self) -> bool:
        """Store what a door that is started anew must know. False if there was nothing."""

    # What the pages show

    @property
    def unread_here(self) -> int:
        """How many lines of the chat are unread. Those of a table that was left do not count."""
        lines = self.visit.state.chat.lines() if self.unread and self.visit else ()
        return len(set(map(id, lines)) & set(map(id, self.unread)))

    @property
    def overlay(self) -> Overlay | None:
        """A tutorial, a replay or the like, in front of the visit's screen."""
        return self.visit.state.panels.overlay if self.visit else None

    @property
    def screen(self) -> ScreenModel | Overlay | None:
        return self.overlay or (self.visit.screen if self.visit else None)

    @property
    def front_dialog(self) -> Dialog | None:
        """What lies over the screen: the guest's own dialog, or else the model's top panel."""
        panel = self.visit.state.panels.top if self.visit else None
        return self.dialog or (Dialog("panel", panel) if panel else None)

    @property
    def busy(self) -> bool:
        """Whether the visit's task runs: connecting, connected or closing."""
        return self._task is not None

    @property
    def needs_password(self) -> bool:
        return not self.identity.was_given(self.door.config.password)

    def use_language(self) -> None:
        """Give the running task this guest's language."""
        set_language(self.identity.settings.current.language or self.browser_language)

    def redraw(self) -> None:
        visit = self.visit
        if visit is not None and self.screen is not self._shown:
            self._shown, self.dialog = self.screen, None
        match = visit.match if visit else None
        self._autoplay.follow(self.screen, match, bool(self.pages), bool(self.front_dialog))
        for page in self.pages:
            page.set()

    def tell(self, text: str) -> None:
        self.toast, self.toasts = text, self.toasts + 1

    def announce(self, title: str, text: str) -> None:
        self.dialog = Dialog("notice", (title, text))
        self.redraw()

    def report_bug(self, error: BaseException) -> NopError:
        """Log it, and put away whatever may have caused it. Gives what the guest is told."""
        log.error("A browser guest hit a bug", exc_info=error)
        self.dialog = None
        if self.visit is not None:
            self.visit.state.panels.close_all()
        return NopError(N_("NOP met a bug and had to stop. A seat in a running match is kept."))

    def _take_step(self, step: Step) -> None:
        self.use_language()
        try:
            step()
        except Exception as error:
            self.tell(word_error(self.report_bug(error)))
        self.redraw()

    # Pages coming and going

    def page_opened(self, page: asyncio.Event, caller: Caller) -> None:
        self.pages.append(page)
        self.caller, self.browser_language = caller, caller.language
        self.use_language()
        if self._client is not None:
            self._client.resume()
        self.greet()
        self.redraw()

    def page_closed(self, page: asyncio.Event) -> None:
        self.pages.remove(page)
        self._alone_since = self.door.now()

    def dismiss(self, why: NopError) -> None:
        self.dismissal = why
        self.redraw()

    @property
    def outstayed(self) -> bool:
        visit, limits = self.visit, self.door.limits
        # A result that has not been put away counts, though its table may have closed.
        at_table = visit is not None and (visit.state.table or visit.match)
        playing = at_table or isinstance(self.overlay, PracticeModel)
        return self._seconds_alone > (limits.table_seconds if playing else limits.lobby_seconds)

    async def report_absence(self) -> None:
        """Show a guest with no page as away, but only once their table waits for them."""
        client, match = self._client, self.visit.match if self.visit else None
        awaited = match is not None and match.view.decision is not None
        if client is not None and awaited and self._seconds_alone > self.door.limits.away_seconds:
            await client.suspend()
            # A page that opened meanwhile found nothing to resume yet.
            if self.pages and client is self._client:
                client.resume()

    @property
    def _seconds_alone(self) -> float:
        return 0 if self.pages else self.door.now() - self._alone_since

    # The visit

    def enter(self, name: str, password: str = "", link: str = "") -> None:
        if not self.busy and self.dismissal is None:
            self.trouble, self._leaving = "", False
            self._task = asyncio.create_task(self._visit_as(name, password, link))
            self._task.add_done_callback(self._ended)

    def leave(self) -> None:
        """Back to the question of the name. A seat at a table that has not begun is given up."""
        if self._task is not None and not self._leaving:
            self._leaving = True
            self._task.cancel()

    async def close(self) -> None:
        """The door is stopping. Every table keeps the guest's seat."""
        self.save_changes()
        if self._client is not None:
            await self._client.suspend()
        if (task := self._task) is not None:
            self.leave()
            await asyncio.wait([task])

    async def _visit_as(self, name: str, password: str, link: str) -> None:
        client = await self._connect(name, password, link)
        try:
            self.visit = visit = self.begin(client)
            self._client = client
            async for event in client:
                self.use_language()
                visit.hear(event)
        finally:
            self._client, self._leaving = None, True
            await client.aclose()

    async def _connect(self, name: str, password: str, link: str) -> Client:
        config = self.door.config
        if self.needs_password and not password.strip():
            raise NopError(PASSWORD_QUESTION, code=ErrorCode.PASSWORD)
        password = password if self.needs_password else config.password
        server = replace(parse_address(config.invite), password=password)
        self.identity.browser = self.caller.browser
        relay = Relay(config.token, self.caller.address, self.identity.code, screen=self.is_screen)
        client = Client(self.identity, server, name, relay, link)
        await client.connect()
        self.identity.admit(config.password)
        return client

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.use_language()
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, NopError):
            error = self.report_bug(error)
        self.trouble = word_error(for_a_guest(error)) if error else ""
        if self.visit is not None:
            self.visit.state.panels.close_all()
        self.name_in_use = isinstance(error, NopError) and "link" in error.values
        # The question for a code stays up until the guest is in.
        self.dialog = self.dialog if self.visit is None else None
        self._task = self.visit = self._shown = None
        self.chat_open = False
        self.unread.clear()
        self.redraw()
