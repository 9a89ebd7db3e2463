"""What has happened at a table: events in sentences, with chat and notes between them."""

from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.games.seat_text import seat_news
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas, Span, wrap
from nopcore.protocol.replies import SeatInfo
from nopcore.text import clean

REMARKS_KEPT = 500
ShortForm = Callable[[MatchView, Any], str]
"""An event in one short row; empty if only its sentence will do."""


class Log:
    """Events are worded only when they are in sight, so a long match costs no more to draw."""

    def __init__(self, view: MatchView) -> None:
        self._view = view
        self._fresh = 0
        self._remarks: list[tuple[int, Span]] = []
        """Each with the number of events that came before it."""
        self._note_seats([SeatInfo(seat.name) for seat in view.seats])

    def follow(self, view: MatchView, new_events: int) -> None:
        old, self._view = self._view, view
        if new_events or len(view.events) != len(old.events):
            self._fresh = new_events
        if len(view.events) < len(old.events):
            self._remarks = [(min(at, len(view.events)), line) for at, line in self._remarks]
        self._note_seats(old.seats)

    def _note_seats(self, before: Sequence[SeatInfo]) -> None:
        view = self._view
        for seat, (was, now) in enumerate(zip(before, view.seats, strict=False)):
            if seat != view.seat and (news := seat_news(was, now)):
                if now.resigned and len(view.seats) > 2 and not view.winners:
                    news = _("{name} resigned. A bot plays those cards.", name=now.name)
                self.add_note(news)

    def add_chat(self, name: str, text: str, before_the_deal: bool = False) -> None:
        self._add(f"{clean(name)}: {clean(text)}", "cyan", 0 if before_the_deal else None)

    def add_note(self, text: str) -> None:
        self._add(clean(text), "yellow italic")

    def _add(self, text: str, ink: str, at: int | None = None) -> None:
        remark = len(self._view.events) if at is None else at, (text, ink)
        self._remarks = sorted([*self._remarks[1 - REMARKS_KEPT :], remark], key=itemgetter(0))

    def backwards(self, short: ShortForm | None = None) -> Iterator[Span]:
        """Every line, from the latest."""
        view, remarks = self._view, len(self._remarks)
        words = game_text(view.game.name)
        for count in range(len(view.events), -1, -1):
            while remarks and self._remarks[remarks - 1][0] >= count:
                remarks -= 1
                yield self._remarks[remarks][1]
            if not count:
                return
            event = view.events[count - 1]
            if sentence := (short and short(view, event)) or words.event(view, event):
                yield sentence, "" if count > len(view.events) - self._fresh else "muted"

    def paint(self, canvas: Canvas, region: Region, short: ShortForm | None = None) -> None:
        """The latest lines that fit. In a small log, chat stays on top for a round or so."""
        entries = self._latest(region.width, region.height, short)
        if self._remarks and region.height > 2:
            at, remark = self._remarks[-1]
            recent = len(self._view.events) - at <= 2 * len(self._view.seats)
            if recent and remark not in [entry for entry, _lines in entries]:
                lines = wrap(remark[0], region.width - 2, region.height // 2)
                rest = self._latest(region.width, region.height - len(lines), short)
                entries = [(remark, lines), *rest]
        y = region.y
        for (_text, ink), lines in entries:
            canvas.text(region.x, y, *(("·", "faint") if ink else ("›", "accent")))
            for line in lines:
                canvas.text(region.x + 2, y, line, ink)
                y += 1

    def _latest(
        self, width: int, rows: int, short: ShortForm | None
    ) -> list[tuple[Span, tuple[str, ...]]]:
        """From the oldest that has a row. Only that one is ever cut short."""
        entries: list[tuple[Span, tuple[str, ...]]] = []
        for entry in self.backwards(short):
            lines = wrap(entry[0], width - 2, rows)
            rows -= len(lines)
            if not lines:
                break
            entries.insert(0, (entry, lines))
        return entries
