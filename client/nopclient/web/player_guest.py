"""The guest who has a name and plays, and whom the door knows again."""

from contextlib import suppress

from nopclient.connection.client import Client
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopclient.reviewing.background import BackgroundReviewer
from nopclient.web.guest import Caller, Guest
from nopclient.web.identities import Identity
from nopcore.errors import NopError
from nopcore.link_codes import require_code
from nopcore.protocol.replies import Chat
from nopcore.protocol.requests import Join

_REFRESH_SECONDS = 600
"""A stored place expires, so it is stored again while the guest is still there."""


class PlayerGuest(Guest):
    """A player's visit. Their identity is stored once they have come in."""

    _link: Join | None = None
    """The table that a page's address named, until the guest is in."""

    def identify(self, known: Identity | None) -> Identity:
        return known or self.door.identities.newcomer()

    def answers_to(self, caller: Caller, known: Identity | None) -> bool:
        if known is not None:
            return known is self.identity
        return caller.cookie == self.caller.cookie and not self.identity.stored.cookie

    def greet(self) -> None:
        link, name = self.caller.link, self.identity.settings.current.name
        if self.visit is None:
            self._link = link or self._link
            if name and not self.needs_password and not self.trouble:
                self.enter(name)
        elif link is not None:
            self.visit.state.send(link)

    def begin(self, client: Client) -> Visit:
        identity = self.identity
        state = VisitState(client.session, client.address, self, guest=True, profile=client.profile)
        state.panels.reviewer = BackgroundReviewer(client.profile)
        place = None if state.welcome.tables else identity.last_place(self.door.now())
        self.door.identities.keep(identity, self.caller.cookie)
        if identity.settings.current.name != state.me:
            identity.settings.change(name=state.me)
        state.chat.listeners.append(lambda line: self._note_unread(line, state.me))
        link, self._link = self._link, None
        client.arrive(link or place)
        return Visit(state)

    def save_changes(self) -> bool:
        """The way back to the guest's table, and that they have played."""
        visit, stored = self.visit, self.identity.stored
        if visit is None or visit.screen is None:
            return False
        table = None if self.outstayed else visit.state.table
        place = visit.state.session.way_back(table) if table else None
        if place and visit.match is not None:
            place = Join(place.table, place.code, place.watch)
        played = stored.played or (visit.match is not None and visit.match.view.seat is not None)
        aging = place is not None and self.door.now() - stored.seen > _REFRESH_SECONDS
        if (place, played) == (stored.place, stored.played) and not aging:
            return False
        stored.place, stored.played = place, played
        with suppress(NopError):
            self.identity.save(self.door.now())
        return True

    def link(self, typed: str, password: str) -> None:
        """Come in as the player whose code this is. The server then pays no heed to the name."""
        self.enter(self.identity.settings.current.name or "Guest", password, require_code(typed))

    def _note_unread(self, line: Chat, me: str) -> None:
        if line.name != me and not self.chat_open:
            self.unread.append(line)
