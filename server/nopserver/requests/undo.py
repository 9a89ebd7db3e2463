"""The handler of `Undo`."""

from dataclasses import dataclass

from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.undo import MOVE_STANDS, NOTHING_TO_UNDO, Undo
from nopcore.text import N_
from nopserver.delivery.committer import Committer
from nopserver.delivery.roster import Connection
from nopserver.requests.commands import Handling, Registry, WhilePaused
from nopserver.requests.table_commands import TableCommands
from nopserver.store.journal import Journal


def undo_registry(
    solo: bool, tables: TableCommands, journal: Journal, committer: Committer
) -> Registry:
    return {Undo: Handling(UndoHandler(solo, tables, journal, committer), 5, WhilePaused.DEFER)}


@dataclass
class UndoHandler:
    """Cuts a player's last move, and all that followed, from a match against bots.

    The match is then set up again from what is left in the journal, as after a restart.
    """

    _solo: bool
    _tables: TableCommands
    _journal: Journal
    _committer: Committer

    def __call__(self, connection: Connection, undo: Undo) -> None:
        table, _ = self._tables.seated(connection)
        if not self._solo or sum(seat.player is not None for seat in table.seating.seats) > 1:
            raise NopError(MOVE_STANDS)
        live, number = self._tables.playing(connection, undo.match)
        own = [at for at, (seat, _) in enumerate(live.match.moves) if seat == number]
        if undo.decision == len(own):
            return  # It was sent before, and done then.
        if not own:
            raise NopError(NOTHING_TO_UNDO)
        if undo.decision != len(own) - 1:
            raise NopError(N_("That is no longer your last move."), code=ErrorCode.STALE)
        stored, kept = self._journal.archive.unfinished(undo.match), own[-1]
        opening = replace(stored.opening, practice=True)
        self._journal.take_back(opening, kept)
        table.go_back(stored._replace(opening=opening, moves=stored.moves[:kept]))
        # A commit stores its moves first, so a later one must not share this one.
        self._committer.flush()
