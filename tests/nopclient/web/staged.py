"""The real page in real Chromium, set with fixed news and no server, for tests and pictures."""

import socket
import time
from contextlib import asynccontextmanager

from nopclient.address import Address
from nopclient.connection.client import Client
from nopclient.model.big_screen import BigScreenVisit
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.web.big_screen import BigScreen
from nopclient.web.door import WebDoor
from nopclient.web.limits import WebLimits
from nopcore.protocol.replies import Welcome
from nopcore.web_door import WebDoorConfig
from tests.nopclient.web.browser import SMALL_PHONE, Browser

_CURTAIN = "The scene is being set."


class Stage:
    """One device, and the guest whom it shows. A scene is a function that is given that guest."""

    def __init__(self, device, guest):
        self.device, self.page, self.guest = device, device.page, guest

    async def show(self, scene, language="en"):
        guest = self.guest
        guest.browser_language = language
        guest.use_language()
        client = Client(guest.identity, Address("attic"), "Anna")
        client.session.welcome = Welcome(1, "attic", "Anna", (), (), elsewhere=False)
        state = VisitState(
            client.session, client.address, guest, guest=True, profile=client.profile
        )
        state.panels.reviewer = BackgroundReviewer(client.profile)
        guest.visit = BigScreenVisit(state, None) if isinstance(guest, BigScreen) else Visit(state)
        guest.dialog, guest.chat_open, guest.trouble = None, False, ""
        scene(guest)
        if guest.visit and guest.visit.match and guest.visit.match.result:
            guest.visit.match.result.seen = True
        await self.drawn()

    async def drawn(self):
        """Once a toast has come and gone, the page has surely drawn all that came before it."""
        guest, curtain = self.guest, self.page.get_by_text(_CURTAIN)
        for guest.toast, then in ((_CURTAIN, "attached"), ("", "detached")):
            guest.redraw()
            await curtain.wait_for(state=then)

    async def light(self, theme):
        await self.page.emulate_media(color_scheme=theme)
        await self.page.locator(f"html[data-theme={theme}]").wait_for(state="attached")

    async def screenshot(self):
        """With every picture loaded, and no ring round whatever has the focus."""
        await self.page.evaluate("document.activeElement.blur()")
        await self.page.evaluate("Promise.all([...document.images].map((i) => i.decode()))")
        return await self.page.screenshot()

    async def resize(self, size):
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})


@asynccontextmanager
async def stages(folder, size=SMALL_PHONE, **options):
    """A player's stage and the big screen's. The door's password keeps both from a server."""
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    config = WebDoorConfig("127.0.0.1", port, url, str(folder), "staged", "secret", "")
    door, both = WebDoor(config, WebLimits(), time.time), []
    async with door.open(listener, None), Browser() as browser:
        await browser.start()
        for path in ("", "screen"):
            device = await browser.open(url + path, size, **{"reduced_motion": "reduce", **options})
            await device.is_at("login")
            both.append(Stage(device, list(door.guests)[-1]))
        yield both
