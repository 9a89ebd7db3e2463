"""The big screen's guest: a spectator with no name of its own, of whom nothing is stored."""

import secrets

from nopclient.connection.client import Client
from nopclient.i18n import _
from nopclient.model.big_screen import BigScreenVisit
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopclient.web.guest import Caller, Guest
from nopclient.web.identities import Identity
from nopcore.protocol.requests import Browse


class BigScreen(Guest):
    """A television's visit. It has a key of its own, so the server never sends it a hand."""

    is_screen = True

    def identify(self, known: Identity | None) -> Identity:
        identity, password = self.door.identities.newcomer(), self.door.config.password
        if known is not None and known.was_given(password):
            identity.admit(password)
        return identity

    def answers_to(self, caller: Caller, known: Identity | None) -> bool:
        return (caller.cookie, caller.link) == (self.caller.cookie, self.caller.link)

    def greet(self) -> None:
        if not self.needs_password:
            self.switch_on()

    def switch_on(self, password: str = "") -> None:
        self.enter(f"{_('Big screen')} {secrets.randbelow(9000) + 1000}", password)

    def begin(self, client: Client) -> Visit:
        client.send(Browse())
        state = VisitState(client.session, client.address, self, guest=True, profile=client.profile)
        return BigScreenVisit(state, self.caller.link)

    def save_changes(self) -> bool:
        """Nothing is stored, as its address names the table to go back to."""
        return False

    def announce(self, title: str, text: str) -> None:
        """Nobody is there to close a dialog."""

    def tell(self, text: str) -> None:
        """Nobody is there to read why something was not done."""
