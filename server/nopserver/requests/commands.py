"""The registry of requests: for each kind, its handler, its cost, who may ask and when."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from nopcore.protocol import requests
from nopcore.protocol.replies import History, Pong
from nopserver.delivery.committer import Committer
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.lobby.lobby import Lobby
from nopserver.lobby.recovery import Recovery
from nopserver.moderation.roles import Role
from nopserver.requests.hello import HelloHandler
from nopserver.requests.table_commands import TableCommands
from nopserver.store.archive import Archive

CROWD = 500
"""From so many connections on, clients are told, and pace their way back after a restart."""


class WhilePaused(Enum):
    """What becomes of a request while the journal cannot be written.

    One that is deferred may read the journal back, so there is always a commit before it runs.
    """

    RUN = auto()
    DEFER = auto()
    REFUSE = auto()


@dataclass(frozen=True, slots=True)
class Handling:
    """How one kind of request is handled.

    The handler returns True if the request was a step that a table was waiting for, which costs
    nothing. So that such a step is never held up, one with `needs_credit` off is always heard.
    A request that is `light` for its sender skips the backlog. A `last_word` is heard even if its
    sender hangs up while it waits there.
    """

    handler: Callable[[Connection, Any], bool | None]
    cost: int = 1
    paused: WhilePaused = WhilePaused.REFUSE
    needs_credit: bool = True
    role: Role = Role.PLAYER
    light: Callable[[Connection], bool] = lambda _: False
    last_word: bool = False


Registry = dict[type, Handling]


def _is_new(connection: Connection) -> bool:
    return connection.player is None


def _pings_seldom(connection: Connection) -> bool:
    """A client needs one ping in four seconds, and credit is refilled each second."""
    return connection.spent < 3


def registry(
    hello: HelloHandler,
    table: TableCommands,
    lobby: Lobby,
    recovery: Recovery,
    archive: Archive,
    outbox: Outbox,
    committer: Committer,
    roster: Roster,
) -> Registry:
    def ping(connection: Connection, _: requests.Ping) -> None:
        crowd = len(roster.connections)
        committer.answer(connection, Pong(crowd if crowd >= CROWD else 0))

    def history(connection: Connection, ask: requests.AskHistory) -> None:
        outbox.send(connection, History(archive.history(connection.key, ask.mine, ask.before)))

    def record(connection: Connection, ask: requests.AskRecord) -> None:
        outbox.send_packed(connection, archive.archived(ask.match, connection.key))

    run, defer = WhilePaused.RUN, WhilePaused.DEFER
    return {
        requests.Hello: Handling(hello, 20, run, role=Role.ANYONE, light=_is_new),
        requests.Ping: Handling(ping, 1, run, light=_pings_seldom),
        requests.Browse: Handling(lambda who, _: lobby.browse(who), 5, defer),
        requests.Create: Handling(lobby.create, 5, defer),
        requests.Join: Handling(lobby.join, 5, defer),
        requests.QuickPlay: Handling(lobby.quick_play, 5, defer),
        requests.Resume: Handling(recovery.resume, 5, defer),
        requests.Leave: Handling(lambda who, _: lobby.leave(who), 5, defer, last_word=True),
        requests.Resync: Handling(lambda who, _: lobby.resync(who), 5, defer),
        requests.AskHistory: Handling(history, 5, defer),
        requests.AskRecord: Handling(record, 5, defer),
        requests.AddBot: Handling(table.add_bot),
        requests.Remove: Handling(table.remove),
        requests.Start: Handling(table.start),
        requests.Rematch: Handling(table.rematch),
        requests.Resign: Handling(table.resign, last_word=True),
        requests.Pledge: Handling(table.deal_step, needs_credit=False),
        requests.Reveal: Handling(table.deal_step, needs_credit=False),
        requests.Play: Handling(
            table.play, needs_credit=False, role=Role.ANYONE, light=table.has_few_watchers
        ),
    }
