"""What the plain mode says unasked, as the visit goes on."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict

from nopclient.connection.events import Changed, ClientEvent, Finished, Offline, Online
from nopclient.games import game_text
from nopclient.i18n import _
from nopclient.model.screens.lobby import LobbyModel
from nopclient.model.table.undo import UNDONE
from nopclient.model.visit import Visit
from nopclient.plain import reports
from nopclient.plain.panel import PanelNarrator
from nopcore.protocol.replies import Chat, LobbyInfo, Paused, TableInfo, Unseated

RECENT_EVENTS = 12


class Narrator:
    """Says what each event changed. It remembers what it has said, so as not to repeat it."""

    def __init__(self, visit: Visit, say: Callable[..., None]) -> None:
        self._visit, self._say = visit, say
        self._tables: set[str] | None = None
        self._table: TableInfo | None = None
        self._match: int | None = None
        self._banner, self._seq = "", 0
        self._offers: set[str] = set()
        self._panels = PanelNarrator(say)
        self._noted = ""
        """The client's last line in the chat, which an offer need not repeat."""
        visit.state.chat.listeners.append(self._chat)

    @property
    def in_lobby(self) -> bool:
        """Whether the lobby has been described since the player came to it."""
        return self._tables is not None

    def tell(self, event: ClientEvent) -> None:
        """Call after the visit has heard it."""
        state, screen, match = self._visit.state, self._visit.screen, self._visit.match
        match event:
            case LobbyInfo() if isinstance(screen, LobbyModel):
                self._lobby(screen)
            case TableInfo() if self._table is None or self._table.name != event.name:
                self._say(*reports.table_survey(event), *reports.phones(state))
            case TableInfo() if self._table is not None:
                self._say(*reports.comings_and_goings(self._table, event, state.me))
            case Changed() if event.match == self._match and event.view.seq < self._seq:
                self._say(_(UNDONE))
            case Changed() if event.match == self._match:
                self._events(event.events)
            case Changed():
                self._match = event.match
                self.recall()
                if event.view.seat is None:
                    self.look()
            case Finished() if match is not None and match.result is not None:
                match.result.show()
                self._say(*reports.result(match.result))
            case Unseated():
                self._tables = self._match = None
            case Online():
                self._say(_("The connection is back."))
            case Offline() | Paused() if not state.banner or state.banner != self._banner:
                self._say(state.banner or _("Play goes on."))
        self._table, self._banner = state.table, state.banner
        self._seq = match.view.seq if match else 0
        offers = state.more.offers()
        for offer in offers:
            if offer.id not in self._offers and offer.text != self._noted:
                self._say(f"{offer.text} {_('Type more to answer.') if offer.answers else ''}")
        self._offers = {offer.id for offer in offers}

    def tell_panel(self) -> None:
        self._panels.tell(self._visit.state.panels.top)

    def look(self) -> None:
        match, table, screen = self._visit.match, self._visit.state.table, self._visit.screen
        if match is not None and not match.view.winners:
            self._say(*game_text(match.view.game.name).survey(match.view), *reports.watchers(table))
        elif table is not None:
            self._say(*reports.table_survey(table), *reports.phones(self._visit.state))
        elif isinstance(screen, LobbyModel):
            self._say(*reports.lobby_survey(screen))

    def recall(self) -> None:
        if (match := self._visit.match) is not None:
            self._events(match.view.events[-RECENT_EVENTS:])

    def _events(self, events: Sequence[Any]) -> None:
        if (match := self._visit.match) is not None:
            self._say(*(game_text(match.view.game.name).event(match.view, e) for e in events))

    def _lobby(self, lobby: LobbyModel) -> None:
        """After the first look, only a new table is worth breaking in for."""
        known, self._tables = self._tables, {table.name for table in lobby.tables()}
        if known is None:
            self.look()
            return
        for table in lobby.tables():
            if table.name not in known and "join" in table.actions:
                self._say(_("New table: {table}", table=reports.listing(table)))

    def _chat(self, line: Chat) -> None:
        if not line.name:
            self._noted = line.text
            self._say(line.text)
        elif line.to:
            self._say(_("{name} says to {to} alone: {text}", **asdict(line)))
        elif line.earlier:
            self._say(_("{name} said earlier: {text}", **asdict(line)))
        else:
            self._say(_("{name} says: {text}", **asdict(line)))
