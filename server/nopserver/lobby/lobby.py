"""The ways to and from a table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from nopcore.errors import ErrorCode, NopError
from nopcore.games import find_game
from nopcore.protocol.limits import TABLE_NAME_CHARS
from nopcore.protocol.names import new_table_name
from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import Create, Join, QuickPlay, Setup
from nopcore.text import N_, clean, fold
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Player
from nopserver.limits import Limits
from nopserver.lobby.feed import LobbyFeed
from nopserver.lobby.table_directory import TableDirectory
from nopserver.log import log
from nopserver.table import unseat_reasons
from nopserver.table.settings import OfferedDecks, TableSettings
from nopserver.table.table import Table, Whereabouts


@dataclass(eq=False)
class Lobby:
    """Takes connections to tables and back, within the server's limits."""

    _tables: TableDirectory
    _whereabouts: Whereabouts
    _feed: LobbyFeed
    _decks: OfferedDecks
    _outbox: Outbox
    _limits: Limits

    def browse(self, connection: Connection) -> None:
        if connection in self._whereabouts:
            self.leave(connection)
        self._feed.subscribe(connection)
        self._tell_of_arrival(connection)

    def leave(self, connection: Connection) -> None:
        self.get_up(connection)
        self._outbox.send(connection, Unseated())

    def disconnect(self, connection: Connection) -> None:
        self.get_up(connection, on_purpose=False)
        self._feed.changed()

    def get_up(self, connection: Connection, on_purpose: bool = True) -> None:
        self._feed.readers.pop(connection, None)
        if table := self._whereabouts.get(connection):
            table.leave(connection, on_purpose)

    def resync(self, connection: Connection, missed: bool = False) -> None:
        """`missed` says that notices to it were dropped."""
        if table := self._whereabouts.get(connection):
            table.resync(connection, missed)
        elif connection in self._feed.readers:
            self._feed.subscribe(connection)
        if missed:
            self._tell_of_arrival(connection)

    def _tell_of_arrival(self, connection: Connection) -> None:
        """Whoever listens for those who enter a table also hears of those who enter the lobby."""
        for listener in self._tables.on_enter:
            listener(connection)

    def follows_something(self, connection: Connection) -> bool:
        return connection in self._whereabouts or connection in self._feed.readers

    def carry_on(self) -> None:
        for table in list(self._tables.by_name.values()):
            table.carry_on()

    def create(self, connection: Connection, new: Create, code: str = "") -> None:
        """With a `code`, a private table that a restart lost is set up as it was."""
        player = connection.require_player()
        name = new_table_name(new.table) if new.table else self._tables.free_name(player.name)
        settings = self._settings_for(name, new.setup)
        settings.code = code
        self._check_allowance(player)
        self.get_up(connection)
        table = self._tables.open(settings)
        seat = table.seating.add(player.key, player.name)
        for _ in range(new.setup.bots):
            table.seating.add()
        log.info("%s created and joined '%s'", player.name, name)
        table.enter(connection, seat)

    def reserve(self, name: str, setup: Setup, people: Mapping[str, str]) -> Table:
        """Make a table with no connection, and keep a seat for each of `people`: names, by key.

        It waits for them without a time limit, so whoever asks for it must close it if need be.
        """
        settings = self._settings_for(new_table_name(name), setup)
        if len(people) + setup.bots > settings.size:
            raise NopError(N_("Every seat is taken."), code=ErrorCode.FULL)
        table = self._tables.open(settings)
        for key, person in people.items():
            table.seating.add(key, person, reserved=True)
        for _ in range(setup.bots):
            table.seating.add()
        table.settle()
        return table

    def join(self, connection: Connection, join: Join) -> None:
        player = connection.require_player()
        code, name = re.sub(r"[\s-]", "", join.code).upper(), clean(join.table)
        table = self._tables.by_code.get(code) or self._tables.by_name.get(fold(name))
        if table is None:
            if join.setup is None or join.watch or not name:
                raise NopError(
                    N_("There is no table called {name}. Check the name, or create it.")
                    if name
                    else N_("No table has that code. Ask its host again."),
                    code=ErrorCode.TABLE,
                    name=name[:TABLE_NAME_CHARS],
                )
            self.create(connection, Create(name, join.setup), code)
        elif table.settings.code not in ("", code) and table.seating.seat_of(player) is None:
            raise NopError(
                N_("That table is private. Ask its host for the code."), code=ErrorCode.PRIVATE
            )
        elif join.watch:
            self.watch(connection, table)
        else:
            self.sit(connection, table)

    def quick_play(self, connection: Connection, quick: QuickPlay) -> None:
        kind, player = find_game(quick.game), connection.require_player()
        for table in self._feed.open:
            attended = any(seat.connection and seat.ready for seat in table.seating.seats)
            if table.settings.kind is kind and attended and table.seating.admits(player):
                self.sit(connection, table)
                return
        self.create(connection, Create("", Setup(quick.game)))

    def sit(self, connection: Connection, table: Table, ready: bool = True) -> None:
        player = connection.require_player()
        seat = table.seating.seat_of(player)
        if seat is None:
            if not table.seating.admits(player):
                raise unseat_reasons.removed()
            if not table.has_room:
                raise NopError(
                    N_("The table {name} is kept for an adjourned match. Choose another.")
                    if table.adjourned
                    else N_("The table {name} is full. Watch it, or choose another."),
                    code=ErrorCode.FULL,
                    name=table.name,
                )
            self._check_allowance(player)
            seat = table.seating.add(player.key, player.name)
        self._leave_elsewhere(connection, table)
        seat.ready = ready
        log.info("%s joined '%s'", player.name, table.name)
        table.enter(connection, seat)

    def watch(self, connection: Connection, table: Table) -> None:
        if not table.seating.admits(connection.require_player()):
            raise unseat_reasons.removed()
        if len(table.seating.watchers) >= self._limits.watchers:
            raise NopError(N_("That table has no room for more spectators."), code=ErrorCode.LIMIT)
        if table.seating.seat_at(connection):
            raise NopError(N_("You have a seat at that table."), code=ErrorCode.SEAT)
        self._leave_elsewhere(connection, table)
        log.info("%s is watching '%s'", connection, table.name)
        table.enter(connection, None)

    def _leave_elsewhere(self, connection: Connection, table: Table) -> None:
        if self._whereabouts.get(connection) is not table:
            self.get_up(connection)

    def _settings_for(self, name: str, setup: Setup) -> TableSettings:
        """Raises unless such a table can be opened now."""
        if taken := self._tables.names.like(name):
            raise NopError(
                N_("There is already a table called {name}. Join it, or choose another name."),
                code=ErrorCode.TABLE,
                name=taken,
            )
        if len(self._tables.by_name) >= self._limits.tables:
            raise NopError(N_("The server has no room for another table."), code=ErrorCode.LIMIT)
        return self._decks.settings_for(name, setup)

    def _check_allowance(self, player: Player) -> None:
        if len(player.tables) >= self._limits.tables_per_player:
            raise unseat_reasons.too_many_seats(len(player.tables))
