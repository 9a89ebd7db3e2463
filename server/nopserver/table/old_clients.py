"""Pauses, polls and handovers for clients that know none of them, in notices that they do know."""

from collections.abc import Iterable

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.features import Feature
from nopcore.protocol.names import SERVER_NAME
from nopcore.protocol.replies import Chat, Paused, Refused, TableInfo
from nopcore.protocol.table import ADJOURN, PAUSE, PLAY_ON, TAKE_SEAT, PauseInfo, PollFailed
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.table.seating import Seating

VOTES = {"yes": True, "sì": True, "si": True, "no": False}
"""What such a player may say in chat to answer a poll. To end a pause, they say `PLAY`."""
PLAY = "play"

_ASKS = {
    PAUSE: "{asker} asks for a pause.",
    ADJOURN: "{asker} asks to adjourn the match to another day.",
    PLAY_ON: "{asker} wants to play on.",
    TAKE_SEAT: "{asker} asks for the seat of {holder}. The match would not be rated.",
}


def is_old(connection: Connection) -> bool:
    return Feature.TABLE_TOOLS not in connection.features


class OldClients:
    """Follows each `TableInfo` with what an old client cannot read in it.

    A pause becomes a `Paused`, which locks its table. The rest is chat in the server's name. These
    clients have no translation of the sentences, so they are in English.
    """

    def __init__(self, seating: Seating, outbox: Outbox) -> None:
        self._seating, self._outbox = seating, outbox
        self._told: dict[Connection, TableInfo | None] = {}
        """Only of those who have been told of anything. None if they may have missed it."""

    def tell(self, connections: Iterable[Connection], info: TableInfo) -> None:
        if not (self._told or info.pause or info.poll or info.handovers):
            return
        for connection in filter(is_old, connections):
            known, was = connection in self._told, self._told.get(connection)
            self._told[connection] = info
            if info.pause != (was and was.pause) or (known and was is None):
                self._outbox.send(connection, _paused(info.pause))
            for handover in info.handovers[len(was.handovers) if was else 0 :]:
                self._say(connection, _handed_over(info, handover.seat, handover.name))
            poll, asked = info.poll, was.poll.id if was and was.poll else None
            if poll and poll.id != asked and self._seating.number_at(connection) in poll.awaited:
                holder = "" if poll.seat is None else info.seats[poll.seat].name
                question = _ASKS[poll.question].format(asker=poll.asker, holder=holder)
                self._say(connection, f"{question} Say yes or no in the chat.")

    def poll_failed(self, connections: Iterable[Connection], failure: PollFailed) -> None:
        text = f"{failure.refuser} said no." if failure.refuser else "Not everyone answered."
        for connection in filter(is_old, connections):
            self._say(connection, text)

    def tell_again(self, connection: Connection) -> None:
        if connection in self._told:
            self._told[connection] = None

    def forget(self, connection: Connection) -> None:
        """It has left the table, and must not take the pause along."""
        if connection in self._told:
            was = self._told.pop(connection)
            if was is None or was.pause:
                self._outbox.send(connection, Paused())

    def _say(self, connection: Connection, text: str) -> None:
        self._outbox.send(connection, Chat(SERVER_NAME, text, True))


def _paused(pause: PauseInfo | None) -> Paused:
    if pause is None:
        return Paused()
    state = "adjourned" if pause.until else "paused"
    text = f"The match is {state}. To go on, a player says {PLAY} in the chat."
    return Paused(Refused.of(NopError(text, code=ErrorCode.PAUSED)))


def _handed_over(info: TableInfo, seat: int, name: str) -> str:
    if not name:
        return f"{info.seats[seat].name} plays seat {seat + 1} again."
    return f"{name} has taken over seat {seat + 1}. Upgrade NOP to see the new name there."
