"""The server's own lines: each goes into the chat, and an announcement also over the screen."""

from collections.abc import Iterable

from nopclient.connection.events import ClientEvent
from nopclient.i18n import word_notice
from nopclient.model.addon import Addon, Offer
from nopclient.model.state import VisitState
from nopcore.protocol.chat import ServerLine

SHOWN_SECONDS = 30


class AnnouncementAddon(Addon):
    """Shows the latest announcement as an offer with no answers."""

    def __init__(self, state: VisitState) -> None:
        self._state = state
        self._count, self._until = 0, 0.0
        self._text = ""

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, ServerLine):
            text = word_notice(event)
            if event.announcement:
                self._count, self._text = self._count + 1, text
                session = self._state.session
                self._until = session.wake_at = session.now() + SHOWN_SECONDS
            self._state.chat.note(text, lasting=event.announcement)

    def offers(self) -> Iterable[Offer]:
        if self._text and self._state.session.now() < self._until:
            yield Offer(f"announcement {self._count}", self._text)
