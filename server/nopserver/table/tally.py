"""The evening's tally: who has won how many of the matches at one table."""

from nopcore.protocol.table import TallyLine
from nopserver.store.rows import StoredTally
from nopserver.table.live_match import FinishedMatch

EVENING_GAP_SECONDS = 12 * 3600
"""A result that comes this long after the last begins a new evening."""
MOST_LINES = 16


class Tally:
    """Counts a table's results. People are known by key, so a new name keeps its line."""

    def __init__(self) -> None:
        self.stored = StoredTally()

    def lines(self, now: float) -> tuple[TallyLine, ...]:
        """From the most wins."""
        return tuple(sorted(self._current(now).values(), key=lambda x: (-x.wins, x.played)))

    def add(self, finished: FinishedMatch) -> None:
        summary = finished.summary
        lines = dict(self._current(summary.ended))
        for seat, (key, name) in enumerate(zip(finished.keys, summary.players, strict=True)):
            was = lines.pop(key or name, TallyLine(name, 0, 0))
            won = seat in summary.winners
            lines[key or name] = TallyLine(name, was.wins + won, was.played + 1)
        self.stored = StoredTally(dict(list(lines.items())[-MOST_LINES:]), summary.ended)

    def _current(self, now: float) -> dict[str, TallyLine]:
        return self.stored.lines if now - self.stored.ended < EVENING_GAP_SECONDS else {}
