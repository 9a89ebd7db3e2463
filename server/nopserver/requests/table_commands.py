"""What the requests of someone seated at a table do."""

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import requests
from nopcore.text import N_
from nopserver.delivery.roster import Connection
from nopserver.table import unseat_reasons
from nopserver.table.head_count import FEW_WATCHERS
from nopserver.table.live_match import LiveMatch
from nopserver.table.seating import Seat
from nopserver.table.table import Table, Whereabouts


class TableCommands:
    """The handlers that find the sender's table and seat, and check that it may ask for this."""

    def __init__(self, whereabouts: Whereabouts) -> None:
        self._whereabouts = whereabouts

    def play(self, connection: Connection, play: requests.Play) -> bool:
        live, number = self.playing(connection, play.match)
        return live.answer(number, play)

    def has_few_watchers(self, connection: Connection) -> bool:
        table = self._whereabouts.get(connection)
        return table is None or len(table.seating.watchers) <= FEW_WATCHERS

    def resign(self, connection: Connection, resign: requests.Resign) -> None:
        table, _ = self.seated(connection)
        table.resign(connection, *self.playing(connection, resign.match))

    def deal_step(self, connection: Connection, step: requests.Pledge | requests.Reveal) -> bool:
        table = self._whereabouts.get(connection)
        seat = table.seating.seat_at(connection) if table else None
        return bool(table and table.deal and seat and table.deal.take(seat, step))

    def rematch(self, connection: Connection, _: requests.Rematch) -> bool:
        table, seat = self.seated(connection)
        if seat.ready:
            return False
        seat.ready = True
        table.settle()
        return True

    def add_bot(self, connection: Connection, _: requests.AddBot) -> None:
        table = self.hosted(connection)
        if not table.has_room:
            raise NopError(N_("Every seat is taken."), code=ErrorCode.FULL)
        table.seating.add()
        table.settle()

    def remove(self, connection: Connection, remove: requests.Remove) -> None:
        table, seat = self.seated(connection)
        hosts = table.seating.host is seat and not table.settings.tournament
        if not (hosts and table.send_away_spectator(remove.name)):
            table = self.hosted(connection, while_dealing=True)
            table.dismiss([table.seating.bar(remove.name)], unseat_reasons.removed())

    def start(self, connection: Connection, _: requests.Start) -> None:
        self.hosted(connection).start()

    def playing(self, connection: Connection, match: int) -> tuple[LiveMatch, int]:
        table = self._whereabouts.get(connection)
        if table and (live := table.live) and live.terms.match == match:
            number = table.seating.number_at(connection)
            if number is not None:
                return live, number
        raise NopError(N_("You have no seat in that match, or it is over."), code=ErrorCode.STALE)

    def seated(self, connection: Connection) -> tuple[Table, Seat]:
        table = self._whereabouts.get(connection)
        if table is None or (seat := table.seating.seat_at(connection)) is None:
            raise NopError(N_("You have no seat at a table."), code=ErrorCode.SEAT)
        return table, seat

    def hosted(self, connection: Connection, while_dealing: bool = False) -> Table:
        table, seat = self.seated(connection)
        if table.live or (table.deal and (table.deal.closing or not while_dealing)):
            raise NopError(N_("The match has already begun."), code=ErrorCode.BEGUN)
        if table.settings.tournament:
            raise NopError(N_("A tournament's table has no host."), code=ErrorCode.HOST)
        if table.seating.host is not seat:
            raise NopError(N_("Only the table's host can do that."), code=ErrorCode.HOST)
        return table
