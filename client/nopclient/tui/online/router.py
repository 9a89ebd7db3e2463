"""A visit to a server in the app: it keeps the screen that the model says is current in front."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from textual.screen import Screen

from nopclient.connection.client import Client
from nopclient.connection.plan import Plan
from nopclient.connection.session import Entrance
from nopclient.i18n import _, word_error
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.screens.result import ResultModel
from nopclient.model.screens.waiting_room import WaitingModel
from nopclient.model.state import VisitState
from nopclient.model.visit import ScreenModel, Visit
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.tui.app import NopApp
from nopclient.tui.online.lobby import LobbyScreen
from nopclient.tui.online.login import AppLogin
from nopclient.tui.widgets.more import OfferBar


async def visit_server(plan: Plan, app: NopApp) -> None:
    async with connected(plan, app) as client:
        if client is not None:
            await ScreenRouter(app, client, plan.entrance).follow()


@asynccontextmanager
async def connected(plan: Plan, app: NopApp) -> AsyncIterator[Client | None]:
    """None if the player gave up on the way in."""
    if plan.address is None or plan.guest:
        app.announce(_("Setting the table…"))
    else:
        app.announce(_("Connecting to {address}…", address=plan.address))
    client = None
    with app.offering_plain(lambda: plan.resumed(client)):
        async with plan.server() as address:
            client = await AppLogin(app, plan, address).enter()
            if client is None:
                yield None
            else:
                async with aclosing(client):
                    yield client


class ScreenRouter:
    """The app as the model's `FrontEnd`."""

    def __init__(self, app: NopApp, client: Client, entrance: Entrance | None) -> None:
        self._app, self._client, self._entrance = app, client, entrance
        state = VisitState(client.session, client.address, self, app.guest, client.profile)
        state.panels.reviewer = BackgroundReviewer(client.profile)
        self.visit = Visit(state, entrance)
        self._staged: ScreenModel | None = None

    async def follow(self) -> None:
        """Until a solo player leaves. It raises `NopError` if the entrance is refused."""
        self._client.arrive(self._entrance)
        try:
            while not self.visit.over:
                self.visit.hear(await anext(self._client))
        finally:
            self._app.seat_kept = self.visit.playing

    def redraw(self) -> None:
        app, model = self._app, self.visit.screen
        if model is not None and model is not self._staged:
            first, self._staged = self._staged is None, model
            app.stage(_screen_for(model))
            if first and app.settings.problem and not app.guest:
                self.tell(word_error(app.settings.problem))
        state = self.visit.state
        # The bar of the screen beneath still rings.
        app.show_panels(state.panels, lambda: OfferBar(state, rings=False))

    def tell(self, text: str) -> None:
        self._app.tell(text)

    def announce(self, title: str, text: str) -> None:
        if self.visit.state.chat.draft.open:
            # A popup would take the keys of someone who is typing.
            self.tell(text)
        else:
            from nopclient.tui.widgets.page import NoticePopup

            self._app.push_screen(NoticePopup(title, text))


def _screen_for(model: ScreenModel) -> Screen[None]:
    """All but the lobby are imported late, so that it opens quickly."""
    if isinstance(model, LobbyModel):
        return LobbyScreen(model)
    if isinstance(model, WaitingModel):
        from nopclient.tui.online.waiting_room import WaitingScreen

        return WaitingScreen(model)
    from nopclient.tui.online.match import LiveMatchScreen
    from nopclient.tui.online.result import ResultScreen

    return ResultScreen(model) if isinstance(model, ResultModel) else LiveMatchScreen(model)
