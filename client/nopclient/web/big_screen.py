"""The big screen's guest: a spectator with no name of its own, of whom nothing is stored."""

import asyncio
import secrets

from nopclient.connection.client import Client
from nopclient.i18n import _
from nopclient.model.big_screen import BigScreenVisit
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopclient.web.guest import Guest
from nopclient.web.identities import Identity
from nopcore.protocol.requests import Browse, Join


class BigScreen(Guest):
    """A television's visit. It has a key of its own, so the server never sends it a hand."""

    def answers_to(self, cookie: str, known: Identity | None, link: Join | None) -> bool:
        return (cookie, link) == (self.cookie, self.link)

    def page_opened(self, page: asyncio.Event, link: Join | None) -> None:
        self.pages.append(page)
        self.link = link
        if not self.needs_password:
            self.enter()
        self.redraw()

    def enter(self, name: str = "", password: str = "") -> None:
        super().enter(f"{_('Big screen')} {secrets.randbelow(9000) + 1000}", password)

    def announce(self, title: str, text: str) -> None:
        """Nobody is there to close a dialog."""

    def tell(self, text: str) -> None:
        """Nor does anyone ask it for anything."""

    def _begin(self, client: Client) -> Visit:
        client.send(Browse())
        return BigScreenVisit(VisitState(client.session, client.address, self, True), self.link)

    def _note_place(self, visit: Visit) -> None:
        """Its link says where it belongs."""
