"""What has happened at a table: events in sentences, with chat and notes between them."""

from collections.abc import Iterator

from textual.geometry import Region

from nopclient.app.match.canvas import Canvas, Span, wrap
from nopclient.games import wording
from nopclient.i18n import _
from nopclient.view import MatchView
from nopcore.protocol.replies import SeatInfo
from nopcore.text import clean

REMARKS_KEPT = 500


class Log:
    """Events are worded only when they are in sight, so a long match costs no more to draw."""

    def __init__(self, view: MatchView) -> None:
        self._view = view
        self._fresh = 0
        self._remarks: list[tuple[int, Span]] = []
        """Each with the number of events that came before it."""

    def follow(self, view: MatchView, new_events: int) -> None:
        old, self._view = self._view, view
        if new_events or len(view.events) != len(old.events):
            self._fresh = new_events
        if len(view.events) < len(old.events):
            self._remarks = [(min(at, len(view.events)), line) for at, line in self._remarks]
        for seat, (was, now) in enumerate(zip(old.seats, view.seats, strict=False)):
            if seat != view.seat and (news := _seat_news(was, now)):
                self.add_note(news)

    def add_chat(self, name: str, text: str) -> None:
        self._add(f"{clean(name)}: {clean(text)}", "cyan")

    def add_note(self, text: str) -> None:
        self._add(clean(text), "yellow italic")

    def _add(self, text: str, ink: str) -> None:
        self._remarks = [*self._remarks[1 - REMARKS_KEPT :], (len(self._view.events), (text, ink))]

    def backwards(self) -> Iterator[Span]:
        """Every line, from the latest."""
        view, remarks = self._view, len(self._remarks)
        words = wording(view.game.name)
        for count in range(len(view.events), -1, -1):
            while remarks and self._remarks[remarks - 1][0] >= count:
                remarks -= 1
                yield self._remarks[remarks][1]
            if count and (sentence := words.event(view, view.events[count - 1])):
                yield sentence, "" if count > len(view.events) - self._fresh else "muted"

    def paint(self, canvas: Canvas, region: Region) -> None:
        """The latest lines that fit, with the oldest on top."""
        rows: list[tuple[str, str, str]] = []
        for text, ink in self.backwards():
            room = region.height - len(rows)
            lines = wrap(text, region.width - 2, None if rows else room)
            if len(lines) > room:
                break
            mark = "›" if not ink else "·"
            rows[:0] = [(" " if n else mark, line, ink) for n, line in enumerate(lines)]
        for y, (mark, line, ink) in enumerate(rows, region.y):
            canvas.spans(region.x, y, [(f"{mark} ", "faint" if ink else "accent"), (line, ink)])


def seat_status(seat: SeatInfo) -> str:
    """A word or two on a player who is not simply there."""
    if seat.resigned:
        return _("resigned")
    if seat.stand_in:
        return _("bot plays")
    return _("away") if seat.away else ""


def _seat_news(was: SeatInfo, now: SeatInfo) -> str:
    if seat_status(was) == seat_status(now):
        return ""
    if now.resigned:
        return _("{name} resigned.", name=now.name)
    if now.stand_in:
        return _("A bot is playing for {name}.", name=now.name)
    return _("{name} is away.", name=now.name) if now.away else _("{name} is back.", name=now.name)
