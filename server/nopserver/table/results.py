"""What a table does with a result: it is stored, counted and told, and kept for a late reader."""

from collections.abc import Callable
from dataclasses import dataclass

from nopcore.protocol.replies import Result
from nopserver.delivery.roster import Connection
from nopserver.log import log, log_bug
from nopserver.store.journal import Journal
from nopserver.table.announcer import Announcer
from nopserver.table.live_match import FinishedMatch
from nopserver.table.settings import TableSettings
from nopserver.table.tally import Tally


@dataclass(eq=False)
class TableResults:
    """A table's `latest` result, until its next match begins, and its `tally`."""

    _settings: TableSettings
    _journal: Journal
    _announcer: Announcer
    _listeners: list[Callable[[FinishedMatch], None]]

    def __post_init__(self) -> None:
        self.latest: Result | None = None
        self.tally = Tally()
        self._deck = self._settings.loaded

    def add(self, finished: FinishedMatch) -> None:
        summary, name = finished.summary, self._settings.name
        winners = " and ".join(summary.players[seat] for seat in summary.winners)
        log.info("'%s' ended: won by %s", name, winners)
        for listener in self._listeners:
            try:
                listener(finished)
            except Exception as error:
                log_bug(f"A listener to the result at '{name}' hit a bug", error)
        notes = finished.unrated, finished.provisional, finished.absent
        self.latest = Result(finished.transcript, finished.ratings, *notes)
        self._deck = self._settings.loaded
        self._journal.finish(summary, self.latest, {*finished.keys, *finished.earlier_keys})
        self.tally.add(finished)
        self._announcer.result(self.latest)

    def tell_again(self, connection: Connection) -> None:
        if self.latest is not None:
            self._announcer.result_again(connection, self.latest, self._deck)
