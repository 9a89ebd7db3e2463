"""The servers that answer on the LAN. Nothing is sent until this opens."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from nopclient.address import Address
from nopclient.connection.discovery import FoundServer
from nopclient.i18n import _, ngettext
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.widgets.choice import MenuPopup
from nopclient.tui.widgets.menu import MenuRow, column


class LanSearch(MenuPopup[Address]):
    """A popup that lists the servers on the LAN."""

    columns = 78

    def __init__(self, discover: Callable[[], Awaitable[list[FoundServer]]]) -> None:
        super().__init__()
        self._discover = discover
        self._found: list[FoundServer] | None = None

    def on_mount(self) -> None:
        self.run_worker(self._search())

    async def _search(self) -> None:
        self._found = await self._discover()
        self.redraw()

    def heading(self) -> str:
        return _("Find on the LAN")

    def lead(self) -> str:
        if self._found is None:
            return _("Searching…")
        none_found = _("No server answered. Ask the host for the address in its banner.")
        return "" if self._found else none_found

    def rows(self) -> Sequence[MenuRow]:
        return [self._row(server) for server in self._found or ()]

    def _row(self, server: FoundServer) -> MenuRow:
        spans = [
            (column(server.name, 17), "bold"),
            (column(str(server.address), 22), "cyan"),
            (column(ngettext("{n} table", "{n} tables", server.tables), 10), ""),
            (column(ngettext("{n} player", "{n} players", server.players), 13), ""),
            (_("password") if server.password else "", "yellow"),
        ]
        return MenuRow(server.address, spans, partial(self.close, server.address))

    def verb(self, row: MenuRow) -> str:
        return _("Connect")

    def keys(self) -> Sequence[Key]:
        again = [] if self._found is None else [Key("f", "f", _("Search again"))]
        return [*again, *super().keys()]

    def handle(self, key: str) -> None:
        if key == "f" and self._found is not None:
            self._found = None
            self.run_worker(self._search())
        else:
            super().handle(key)
