"""What the screens of one visit share."""

from functools import partial
from typing import Protocol, TypeVar

from nopclient.address import Address
from nopclient.connection.session import Session
from nopclient.model.addon import Addon, MorePanel
from nopclient.model.chat import ChatModel, MutePanel
from nopclient.model.controls import Field
from nopclient.model.panel import PanelStack
from nopclient.model.text.seats import seat_named
from nopclient.storage.profile import Profile
from nopcore.decks.builtin import builtin_deck
from nopcore.games import DEFAULT_GAME, GAMES
from nopcore.games.interface import AnyGame
from nopcore.protocol.features import Feature
from nopcore.protocol.replies import LobbyInfo, SeatInfo, TableInfo, Welcome
from nopcore.protocol.requests import Join
from nopcore.text import clean
from nopcore.web_door import table_link

SomeAddon = TypeVar("SomeAddon", bound=Addon)


class FrontEnd(Protocol):
    """What the model asks of whatever draws it."""

    def redraw(self) -> None:
        """Something has changed, perhaps which screen is current."""

    def tell(self, text: str) -> None:
        """Show why something was not done."""

    def announce(self, title: str, text: str) -> None:
        """Show what must not be missed, such as why the player is no longer at their table."""


class VisitState:
    """What is known of the server and of this player there. The `Visit` keeps it up to date."""

    def __init__(
        self, session: Session, address: Address, front: FrontEnd, guest: bool, profile: Profile
    ) -> None:
        self.session, self.address, self.front = session, address, front
        self.profile = profile
        self.guest = guest
        """Whether the client runs on the host's machine, whose paths and addresses stay unsaid."""
        self.send = session.request
        self.solo = address.private
        self.chat = ChatModel(self.send, partial(self.server_has, Feature.CHAT))
        self.admin = self.welcome.admin
        """Whether this player has the admin's role."""
        self.lobby = LobbyInfo((), (), 0, 0)
        self.table: TableInfo | None = None
        self.kept_seats = set(self.welcome.tables)
        """Tables that keep a seat for this player, and that the lobby does not list."""
        self.banner = ""
        """Why nothing can be done for now, such as a lost connection."""
        self.last_game = DEFAULT_GAME
        self.panels = PanelStack(front.redraw)
        self.addons: list[Addon] = []
        self.more = MorePanel(self.addons, self.panels)

    @property
    def welcome(self) -> Welcome:
        """The latest one, as a server that has restarted may offer other decks or features."""
        assert self.session.welcome is not None, "a visit begins once the server has let us in"
        return self.session.welcome

    @property
    def me(self) -> str:
        """The player's name here, which a rename or a link changes."""
        return self.session.name

    def addon(self, kind: type[SomeAddon]) -> SomeAddon:
        return next(addon for addon in self.addons if isinstance(addon, kind))

    def server_has(self, feature: Feature) -> bool:
        """Whether the server has a feature. What an older one cannot do is not offered."""
        return feature in self.welcome.features

    @property
    def my_seat(self) -> SeatInfo | None:
        seats = self.table.seats if self.table else ()
        return next((seat for seat in seats if seat.name == self.me), None)

    @property
    def hosts(self) -> bool:
        """Whether this player is the host of their table."""
        table = self.table
        return table is not None and table.host is not None and table.host == self.seat_of(self.me)

    def seat_of(self, name: str) -> int | None:
        """The seat whose colour a name has in chat. In the lobby, and for a spectator, none."""
        return seat_named(self.table.seats, name) if self.table else None

    @property
    def could_sit(self) -> bool:
        """Whether this is a spectator, at a table that waits with a free seat."""
        table = self.table
        if table is None or self.my_seat is not None:
            return False
        return table.phase == "waiting" and len(table.seats) < table.size

    def open_mute(self) -> None:
        self.panels.open(MutePanel(self._mute_fields))

    def _mute_fields(self) -> list[Field]:
        """A switch for each person at the table, or else in the lobby."""
        table = self.table
        here = [s.name for s in table.seats if not s.bot] if table else self.lobby.players
        return self.chat.mute_fields(here, self.me)

    def phone_link(self) -> str:
        """What brings a phone to this table, or else to the lobby. Empty with no browser door."""
        page, table = clean(self.welcome.web), self.table
        return table_link(page, table.name, table.code) if page and table else page

    def sit(self) -> None:
        if self.table is not None and self.my_seat is None:
            self.send(Join(self.table.name, self.table.code))

    def rules(self, game: str) -> AnyGame:
        """A game to explain: with this table's deck and options, if it is played here."""
        kind, table, deck = GAMES[game], self.table, self.session.deck
        if table is not None and deck is not None and table.game == deck.game == game:
            return kind(deck, table.options, table.size)
        return kind(builtin_deck(game), {}, kind.usual_seats)
