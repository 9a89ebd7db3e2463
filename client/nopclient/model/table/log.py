"""What has happened at a table: events in sentences, with chat and notes between them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.games.interface import EventMark
from nopclient.i18n import _
from nopclient.model.chat import speaker
from nopclient.model.text.seats import seat_named, seat_news
from nopclient.model.text.tables import spectator_news
from nopcore.protocol.replies import Chat, SeatInfo
from nopcore.text import clean

REMARKS_KEPT = 500
ShortForm = Callable[[MatchView, Any], str]
"""An event in one short row; empty if only its sentence will do."""


class LogLine(NamedTuple):
    """One entry. An event is `new` if the latest move caused it."""

    text: str
    kind: Literal["new", "old", "chat", "note"]
    seat: int | None = None
    """Whose move or chat it is, or whom a note is about."""
    mark: EventMark = ""
    number: int = 0
    """Tells lines of the same words apart: an event's counts up from 1, and a remark's down."""


class Log:
    """The log of one match. Events are worded only when asked for, so a long one costs no more."""

    def __init__(self, view: MatchView) -> None:
        self._view, self._fresh, self._remarked = view, 0, 0
        self._remarks: list[tuple[int, LogLine]] = []
        """Each with the number of events that came before it."""
        self._note_seats([SeatInfo(seat.name) for seat in view.seats])

    def follow(self, view: MatchView, new_events: int) -> None:
        old, self._view = self._view, view
        if new_events or len(view.events) != len(old.events):
            self._fresh = new_events
        if len(view.events) < len(old.events):
            self._remarks = [(min(at, len(view.events)), line) for at, line in self._remarks]
        self._note_seats(old.seats)
        for news in spectator_news(old.spectators, view.spectators) if view.playing else ():
            self._add(LogLine(news, "note"), len(view.events))

    def _note_seats(self, before: Sequence[SeatInfo]) -> None:
        view = self._view
        for seat, (was, now) in enumerate(zip(before, view.seats, strict=False)):
            if seat != view.seat and (news := seat_news(was, now)):
                if now.resigned and len(view.seats) > 2 and not view.winners:
                    news = _("{name} resigned. A bot plays those cards.", name=now.name)
                self._add(LogLine(news, "note", seat), len(view.events))

    def add_chat(self, said: Chat, before_the_deal: bool = False) -> None:
        name, text = clean(speaker(said)), clean(said.text)
        seat = seat_named(self._view.seats, said.name)
        line = LogLine(f"{name}: {text}", "chat", seat) if name else LogLine(text, "note")
        self._add(line, 0 if before_the_deal else len(self._view.events))

    def _add(self, line: LogLine, at: int) -> None:
        self._remarked += 1
        line = line._replace(number=-self._remarked)
        self._remarks = sorted([*self._remarks[1 - REMARKS_KEPT :], (at, line)], key=itemgetter(0))

    def recent_remark(self) -> LogLine | None:
        """The latest chat or note, for a round or so."""
        since = len(self._view.events) - 2 * len(self._view.seats)
        return next((line for at, line in self._remarks[-1:] if at >= since), None)

    def news(self, most: int = 3) -> list[LogLine]:
        """What a glance should catch: the last few lines, and recent chat among them."""
        lines, remark = self.latest(most), self.recent_remark()
        return lines if remark is None or remark in lines else [*lines[1:-1], remark, *lines[-1:]]

    def moment(self) -> LogLine | None:
        """What the latest move did that stands out."""
        return next((x for x in self.latest(self._fresh) if x.kind == "new" and x.mark), None)

    def latest(self, most: int) -> list[LogLine]:
        """The last few lines, from the oldest."""
        return list(islice(self.backwards(), most))[::-1]

    def subject(self, line: LogLine) -> str:
        """The opening of a line, which takes its seat's colour: a name, or else the first word."""
        if line.kind == "chat":
            return line.text.partition(": ")[0]
        if line.seat is None or line.kind == "note":
            return ""
        name = self._view.seats[line.seat].name
        return name if line.text.startswith(f"{name} ") else line.text.partition(" ")[0]

    def backwards(self, short: ShortForm | None = None) -> Iterator[LogLine]:
        """Every line, from the latest."""
        view, remarks = self._view, len(self._remarks)
        text = game_text(view.game.name)
        for count in range(len(view.events), -1, -1):
            while remarks and self._remarks[remarks - 1][0] >= count:
                remarks -= 1
                yield self._remarks[remarks][1]
            if not count:
                return
            event = view.events[count - 1]
            if sentence := (short and short(view, event)) or text.event(view, event):
                new = count > len(view.events) - self._fresh
                yield LogLine(sentence, "new" if new else "old", *text.gist(view, event), count)
