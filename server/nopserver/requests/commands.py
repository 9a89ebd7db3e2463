"""What each command of a player does."""

from nopcore.errors import ErrorCode, NopError
from nopcore.games import find_game
from nopcore.protocol import limits, requests
from nopcore.protocol.replies import Archived, Chat, History, Ratings, Unseated
from nopcore.text import N_, clean
from nopserver.delivery.players import Connection, Player, Seat
from nopserver.lobby.lobby import Lobby
from nopserver.table.context import Context
from nopserver.table.table import Table

MAY_WAIT = (
    requests.Browse,
    requests.Create,
    requests.Join,
    requests.QuickPlay,
    requests.Resume,
    requests.Leave,
    requests.Resync,
    requests.AskHistory,
    requests.AskRecord,
    requests.AskRatings,
)
"""While the journal is out of order, these are kept for later."""
MOST_DEFERRED = 8

COSTS: dict[type, int] = {requests.Say: 20, requests.Hello: 20} | dict.fromkeys(MAY_WAIT, 5)
"""In credit, where the others cost 1."""


class Commands:
    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._context, self._lobby = context, lobby

    def handle(self, connection: Connection, player: Player, command: requests.Command) -> bool:
        """True if it was a step that a table was waiting for."""
        lobby, post, archive = self._lobby, self._context.post, self._context.journal.archive
        match command:
            case requests.Pledge() | requests.Reveal():
                deal = connection.table and connection.table.deal
                return bool(deal and connection.seat and deal.take(connection.seat, command))
            case requests.Rematch():
                table, seat = _seated(connection)
                return table.want_rematch(seat)
            case requests.Browse():
                lobby.browse(connection)
            case requests.Create():
                lobby.create(connection, player, command.table, command.setup)
            case requests.Join():
                lobby.join(connection, player, command)
            case requests.QuickPlay():
                lobby.quick_play(connection, player, command.game)
            case requests.Resume():
                lobby.resume(connection, player, command)
            case requests.Leave():
                lobby.get_up(connection)
                post.send(connection, Unseated())
            case requests.Resync():
                lobby.resync(connection)
            case requests.AddBot():
                _hosted(connection).add_bot()
            case requests.Remove():
                _hosted(connection).remove(command.name)
            case requests.Start():
                _hosted(connection).start()
            case requests.Resign():
                table, seat = _seated(connection)
                table.resign(seat, command.match)
            case requests.Say():
                self._say(connection, player, clean(command.text))
            case requests.AskHistory():
                matches = archive.history(player.key, command.mine, command.before)
                post.send(connection, History(matches))
            case requests.AskRecord():
                post.send(connection, Archived(archive.record(command.match, player.key)))
            case requests.AskRatings():
                game = find_game(command.game).name
                post.send(connection, Ratings(game, archive.standings(game)))
        return False

    def _say(self, connection: Connection, player: Player, text: str) -> None:
        if not 0 < len(text) <= limits.CHAT_CHARS:
            raise NopError(
                N_("A line of chat has 1 to {most} characters."),
                code=ErrorCode.LIMIT,
                most=limits.CHAT_CHARS,
            )
        table = connection.table
        listeners = table.audience if table else {**self._lobby.feed.readers, connection: None}
        self._context.post.send_all(listeners, Chat(player.name, text, table is not None))


def _seated(connection: Connection) -> tuple[Table, Seat]:
    if connection.table is None or connection.seat is None:
        raise NopError(N_("You have no seat at a table."), code=ErrorCode.SEAT)
    return connection.table, connection.seat


def _hosted(connection: Connection) -> Table:
    table, seat = _seated(connection)
    if table.phase != "waiting":
        raise NopError(N_("The match has already begun."), code=ErrorCode.BEGUN)
    if table.host is not seat:
        raise NopError(N_("Only the table's host can do that."), code=ErrorCode.HOST)
    return table
