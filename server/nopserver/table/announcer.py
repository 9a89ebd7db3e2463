"""Telling the people at a table what happens there."""

from collections.abc import Collection, Iterable
from typing import Any, Literal, NamedTuple, Protocol

from nopcore.errors import NopError
from nopcore.games.interface import AnyGame
from nopcore.protocol.codec import pack, with_private
from nopcore.protocol.diff import diff
from nopcore.protocol.features import Feature
from nopcore.protocol.replies import Legal, Refused, Result, SeatInfo, Snapshot, TableInfo, Unseated
from nopcore.protocol.table import PauseInfo, PollFailed, PollInfo, TallyLine
from nopcore.record import Handover
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.table.old_clients import OldClients
from nopserver.table.seating import Seating
from nopserver.table.settings import LoadedDeck, TableSettings

TablePhase = Literal["waiting", "dealing", "playing"]
SPECTATORS_NAMED = 12


class Progress(NamedTuple):
    """What a `TableInfo` says besides the settings and the seating."""

    phase: TablePhase
    tally: tuple[TallyLine, ...]
    pause: PauseInfo | None
    poll: PollInfo | None
    handovers: tuple[Handover, ...]
    holding_up: tuple[int, ...]


class Shown(Protocol):
    """The live match, as the announcer needs it."""

    def snapshot(self, number: int | None) -> Snapshot: ...
    def legal(self, number: int) -> Legal: ...


class Announcer:
    """Puts a table's notices in the outbox, giving each connection only what its seat may see."""

    def __init__(self, settings: TableSettings, seating: Seating, outbox: Outbox) -> None:
        self._settings, self._seating, self._outbox = settings, seating, outbox
        self.old_clients = OldClients(seating, outbox)
        self.sends_legal = False
        """Whether any client here has asked for its legal moves. Other tables need not look."""

    def seated(self, connection: Connection) -> None:
        self._outbox.send_packed(connection, self._settings.loaded.seated)
        self.old_clients.tell_again(connection)

    def poll_failed(self, failure: PollFailed) -> None:
        self._outbox.send_all(self._seating.audience, failure)
        self.old_clients.poll_failed(self._seating.audience, failure)

    def unseated(self, connection: Connection, reason: NopError) -> None:
        self._outbox.send(connection, Unseated(Refused.of(reason)))

    def table(self, connections: Collection[Connection], progress: Progress) -> None:
        settings, seating, host = self._settings, self._seating, self._seating.host
        seats = tuple(
            SeatInfo(s.name, s.player is None, s.away, s.stand_in, s.resigned, s.ready)
            for s in seating.seats
        )
        spectators = seating.spectators
        info = TableInfo(
            settings.name,
            settings.kind.name,
            settings.options,
            settings.size,
            seats,
            None if host is None or settings.tournament else seating.seats.index(host),
            progress.phase,
            settings.auto,
            len(spectators),
            settings.code,
            spectators=_latest_names(spectators),
            tally=progress.tally,
            pause=progress.pause,
            poll=progress.poll,
            handovers=progress.handovers,
            holding_up=progress.holding_up,
            tournament=settings.tournament,
            screens=_latest_names(seating.screens),
        )
        self._outbox.send_all(connections, info)
        self.old_clients.tell(connections, info)

    def snapshots(self, connections: Iterable[Connection], match: Shown) -> None:
        packed: dict[int | None, bytes] = {}
        for connection in connections:
            if (number := self._seating.number_at(connection)) not in packed:
                packed[number] = pack(match.snapshot(number))
            self._outbox.send_packed(connection, packed[number])
            if number is not None and Feature.LEGAL in connection.features:
                self.sends_legal = True
                self.legal(number, match)

    def legal(self, number: int, match: Shown) -> None:
        """Send a seat its legal moves, if it has any and its client has asked for them."""
        connection = self._seating.seats[number].connection
        if connection is None or Feature.LEGAL not in connection.features:
            return
        if (legal := match.legal(number)).moves:
            self._outbox.send(connection, legal)

    def move(self, update: bytes, game: AnyGame, before: Any, after: Any) -> None:
        """Send the public `update` to all, with each seat's own changes between the two states."""
        was, now, messages = game.privates(before), game.privates(after), []
        for number, seat in enumerate(self._seating.seats):
            if seat.connection is not None:
                private = was[number] is not now[number] and diff(was[number], now[number])
                data = with_private(update, private) if private else update
                messages.append((seat.connection, data))
        for watcher in self._seating.watchers:
            messages.append((watcher, update))
        self._outbox.send_each(messages)

    def result_again(self, connection: Connection, result: Result, loaded: LoadedDeck) -> None:
        """A client checks a result against the last deck that it was sent."""
        changed = loaded is not self._settings.loaded
        if changed:
            self._outbox.send_packed(connection, loaded.seated)
        self._outbox.send(connection, result)
        if changed:
            self.seated(connection)

    def result(self, result: Result) -> None:
        self._outbox.send_all(self._seating.audience, result)


def _latest_names(watchers: list[Connection]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(str, watchers[-SPECTATORS_NAMED:])))
