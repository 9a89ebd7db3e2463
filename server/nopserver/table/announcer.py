"""Telling the people at a table what happens there."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from nopcore.errors import NopError
from nopcore.games.interface import AnyGame
from nopcore.protocol.codec import pack, with_private
from nopcore.protocol.diff import diff
from nopcore.protocol.replies import Refused, Result, SeatInfo, Snapshot, TableInfo, Unseated
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.table.seating import Seating
from nopserver.table.settings import TableSettings

TablePhase = Literal["waiting", "dealing", "playing"]


class Announcer:
    """Puts a table's notices in the outbox, giving each connection only what its seat may see."""

    def __init__(self, settings: TableSettings, seating: Seating, outbox: Outbox) -> None:
        self._settings, self._seating, self._outbox = settings, seating, outbox

    def seated(self, connection: Connection) -> None:
        self._outbox.send_packed(connection, self._settings.loaded.seated)

    def unseated(self, connection: Connection, reason: NopError) -> None:
        self._outbox.send(connection, Unseated(Refused.of(reason)))

    def table(self, connections: Iterable[Connection], phase: TablePhase) -> None:
        settings, seating, host = self._settings, self._seating, self._seating.host
        seats = tuple(
            SeatInfo(s.name, s.player is None, s.away, s.stand_in, s.resigned, s.ready)
            for s in seating.seats
        )
        info = TableInfo(
            settings.name,
            settings.kind.name,
            settings.options,
            settings.size,
            seats,
            None if host is None else seating.seats.index(host),
            phase,
            settings.auto,
            len(seating.watchers),
            settings.code,
        )
        self._outbox.send_all(connections, info)

    def snapshots(
        self, connections: Iterable[Connection], for_seat: Callable[[int | None], Snapshot]
    ) -> None:
        packed: dict[int | None, bytes] = {}
        for connection in connections:
            if (number := self._seating.number_at(connection)) not in packed:
                packed[number] = pack(for_seat(number))
            self._outbox.send_packed(connection, packed[number])

    def move(self, update: bytes, game: AnyGame, before: Any, after: Any) -> None:
        """Send the public `update` to all, with each seat's own changes between the two states."""
        send = self._outbox.send_packed
        for number, seat in enumerate(self._seating.seats):
            if seat.connection is not None:
                was, now = game.private(before, number), game.private(after, number)
                same = was is now or was == now
                send(seat.connection, update if same else with_private(update, diff(was, now)))
        for watcher in self._seating.watchers:
            send(watcher, update)

    def result(self, connections: Iterable[Connection], result: Result) -> None:
        self._outbox.send_all(connections, result)
