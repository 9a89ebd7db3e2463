"""Commit, then send: nothing goes out until what it tells of is in the journal."""

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.replies import Notice, Paused, Refused
from nopcore.text import N_
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.log import log
from nopserver.store.journal import Journal, StorageError


class Committer:
    """Commits the journal before the outbox is sent, and pauses play while it cannot.

    `trouble` is why it cannot, such as a full disk. Meanwhile the outbox and all timers wait.
    """

    def __init__(self, journal: Journal, outbox: Outbox, roster: Roster) -> None:
        self.trouble: NopError | None = None
        self._journal, self._outbox, self._roster = journal, outbox, roster

    def flush(self) -> None:
        """Whoever acts on the server's state ends with this."""
        while self.trouble is None:
            try:
                self._journal.commit()
            except StorageError as error:
                self._pause(error)
                return
            if not (gone := self._outbox.deliver()):
                return
            for connection in gone:
                self._roster.close(connection)

    def answer(self, connection: Connection, notice: Notice) -> None:
        """Send what tells nothing of a match, and so need not wait for the end of a pause."""
        if self.trouble is None:
            self._outbox.send(connection, notice)
        else:
            self._outbox.send_now(connection, notice)

    def recover(self) -> bool:
        """Try the journal again. True if that has ended the pause."""
        try:
            self._journal.commit()
        except StorageError:
            return False
        self.trouble = None
        self.flush()
        log.info("The journal can be written again. Play goes on.")
        self._outbox.send_all(self._roster.greeted(), Paused())
        return True

    def stop(self, tell_clients: bool) -> None:
        """Commit and send what there is, and pause for good."""
        self.flush()
        self.trouble = NopError(
            N_("The server has been stopped. Waiting for it to start again…"),
            code=ErrorCode.STOPPED,
        )
        if tell_clients:
            self._tell_everyone(self.trouble)

    def _pause(self, trouble: StorageError) -> None:
        self.trouble = trouble
        log.error("%s", trouble)
        self._tell_everyone(trouble)

    def _tell_everyone(self, trouble: NopError) -> None:
        for connection in self._roster.greeted():
            self._outbox.send_now(connection, Paused(Refused.of(trouble)))
