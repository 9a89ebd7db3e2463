"""The end of every admin's act: it is logged, with who did it, and answered."""

from dataclasses import dataclass

from nopcore.protocol.admin import Done, LoggedAct
from nopcore.text import fill
from nopserver.clock import Clock
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.log import log
from nopserver.store.journal import Journal

ACTS_KEPT = 10_000
ACTS_SHOWN = 1000


@dataclass(frozen=True)
class Acts:
    """Writes each act to the server's log and to the database, which keeps the latest."""

    _journal: Journal
    _outbox: Outbox
    _clock: Clock

    def done(self, admin: Connection, template: str, /, **values: object) -> None:
        """Log an act, and answer its admin with the same sentence, which `N_` should mark."""
        spelled = {name: str(value) for name, value in values.items()}
        sentence = fill(template, spelled)
        self.record(admin, sentence)
        self._outbox.send(admin, Done(sentence, template, spelled))

    def record(self, admin: Connection, sentence: str) -> None:
        """Only log it, for an act whose answer is a secret."""
        who = "nopadmin" if admin.host else f"admin {admin}"
        log.info("By %s: %s", who, sentence)
        self._journal.write(
            "INSERT INTO acts (at, who, what) VALUES (?, ?, ?)",
            *(int(self._clock.wall_time()), who, sentence),
        )
        self._journal.write(
            "DELETE FROM acts WHERE id <= (SELECT max(id) FROM acts) - ?", ACTS_KEPT
        )

    def latest(self, count: int) -> tuple[LoggedAct, ...]:
        """Of those that are committed, from the oldest."""
        query = "SELECT at, who, what FROM acts ORDER BY id DESC LIMIT ?"
        rows = self._journal.db.execute(query, (max(0, min(count, ACTS_SHOWN)),)).fetchall()
        return tuple(LoggedAct(*row) for row in reversed(rows))
