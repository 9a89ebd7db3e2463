"""Keeping the journal's notes on a table up to date while its match is in play."""

from dataclasses import dataclass, field

from nopserver.store.journal import Journal
from nopserver.store.rows import TableNotes
from nopserver.table.live_match import LiveMatch
from nopserver.table.seating import Seating
from nopserver.table.tally import Tally


@dataclass(eq=False)
class NoteKeeper:
    """Writes a table's notes when they change. Most matches never have any."""

    _journal: Journal
    _seating: Seating
    _tally: Tally
    _stored: TableNotes = field(default_factory=TableNotes)

    def restore(self, notes: TableNotes) -> None:
        self._stored, self._seating.barred, self._tally.stored = notes, notes.barred, notes.tally

    def save(self, live: LiveMatch) -> None:
        barred, tally = self._seating.barred, self._tally.stored
        self._store(live.terms.match, TableNotes(live.pause, live.handovers, barred, tally))

    def discard(self, match: int) -> None:
        self._store(match, TableNotes())

    def _store(self, match: int, notes: TableNotes) -> None:
        if notes != self._stored:
            self._journal.set_notes(match, notes)
            self._stored = notes
