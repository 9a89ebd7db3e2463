"""How a match ended, whether its deal was fair, and what to do next."""

from collections.abc import Sequence
from pathlib import Path

from rich.cells import chop_cells
from textual.geometry import Region

from nopclient.connection.events import Finished
from nopclient.i18n import _, ngettext, word_error
from nopclient.model.state import VisitState
from nopclient.model.timeline import Timeline
from nopclient.tui.drawing.canvas import Canvas, Span, wrap
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.online.chat_screen import ChatScreen
from nopclient.tui.replay.chart import paint_chart, seat_ink
from nopclient.tui.replay.screen import ReplayScreen
from nopclient.tui.table.widget import table_name
from nopclient.tui.widgets.menu import column
from nopcore.errors import NopError
from nopcore.protocol.requests import Leave, Rematch
from nopcore.text import clean

MOST_COLUMNS = 100


class ResultScreen(ChatScreen):
    """It lies over the match screen, to which the player can go back for a last look."""

    def __init__(self, stay: VisitState, finished: Finished) -> None:
        super().__init__(stay)
        self.finished, self.view = finished, finished.view
        self._timeline: Timeline | NopError
        try:
            self._timeline = Timeline(finished.record)
        except NopError as error:
            self._timeline = error

    def company(self) -> Sequence[str]:
        return [seat.name for seat in self.view.seats if not seat.bot]

    def paint(self, canvas: Canvas) -> None:
        view = self.view
        moves = [(ngettext("{n} move", "{n} moves", view.seq), "muted")]
        self.paint_header(canvas, view.game.title, table_name(view), moves)
        width = min(canvas.width, MOST_COLUMNS)
        x, y = (canvas.width - width) // 2, 2
        ground = "green" if view.seat in view.winners else "accent"
        headline = f"  ★  {self._headline()}  ★  "
        canvas.text(x, y, headline, f"background bold on {ground}", width, "center")
        y += 2
        frame, title = Region(x, y, width, len(view.seats) + 2), [(_("Scores"), "bold")]
        unrated = [] if self.finished.ratings or self.stay.solo else [(_("not rated"), "muted")]
        inside = canvas.box(frame, title=title, corner=unrated)
        for row, spans in enumerate(self._standings(), inside.y):
            canvas.spans(inside.x + 1, row, spans, inside.width - 1)
        y = inside.bottom + 1
        for line, ink in self._notes(width - 2):
            canvas.text(x + 1, y, line, ink)
            y += 1
        self._paint_below(canvas, Region(x, y, width, canvas.height - y))

    def _paint_below(self, canvas: Canvas, region: Region) -> None:
        x, y, width, height = region
        buttons = self._buttons()
        for place, key in enumerate(buttons):
            left, right = (x + width * edge // len(buttons) for edge in (place, place + 1))
            ink = "green" if key.key == "r" else "faint"
            self.paint_button(canvas, Region(left, region.bottom - 3, right - left, 3), key, ink)
        height -= 3
        side = 0 if self.stay.solo else width * 2 // 5
        if height < 6 or isinstance(self._timeline, NopError):
            side = side and width
        else:
            frame = Region(x, y, width - side, height)
            inside = canvas.box(frame, title=[(_("Score, move by move"), "muted")])
            paint_chart(canvas, inside.shrink((0, 1, 0, 1)), self._timeline)
        if side and height >= 3:
            self.paint_chat(canvas, Region(region.right - side, y, side, height))

    def _headline(self) -> str:
        view = self.view
        names = [view.seats[seat].name for seat in view.winners]
        if len(names) > 1:
            return _("A shared win: {names}", names=", ".join(names))
        return (
            _("You win!") if view.seat in view.winners else _("{name} wins!", name="".join(names))
        )

    def _standings(self) -> list[list[Span]]:
        view, ratings = self.view, self.finished.ratings
        scores = view.game.scores(view.public)
        order = sorted(
            range(len(scores)), key=lambda seat: (seat not in view.winners, -scores[seat])
        )
        rows = []
        for seat in order:
            rating: list[Span] = [(column("", 25), "")]
            if seat < len(ratings):
                before, after = ratings[seat]
                rating = [
                    (column(_("Rating {rating}", rating=after), 17), "muted"),
                    (column(f"{after - before:+}", 8), "green" if after >= before else "red"),
                ]
            rows.append(
                [
                    ("★ " if seat in view.winners else "  ", "accent"),
                    (column(view.seats[seat].name, 22), f"{seat_ink(seat)} bold"),
                    (f"{scores[seat]:>3}   ", "bold"),
                    *rating,
                    self._intent(seat),
                ]
            )
        return rows

    def _intent(self, seat: int) -> Span:
        player, table = self.view.seats[seat], self.stay.table
        now = next((s for s in (table.seats if table else ()) if s.name == player.name), None)
        if now is not None and now.ready and not now.bot and table and table.phase != "playing":
            return _("wants a rematch"), "green bold"
        if player.resigned:
            return _("resigned"), "muted"
        if now is None:
            return _("has left"), "muted"
        return _("away") if now.away else "", "muted"

    def _notes(self, width: int) -> list[Span]:
        doubt, saved = self.finished.doubt, self.finished.saved
        if doubt is not None:
            text, ink = "✗ " + _("This deal is in doubt. {why}", why=word_error(doubt)), "red bold"
        else:
            text, ink = (
                "✓ " + _("Fair deal: the shuffle was checked, and nobody chose it."),
                "green",
            )
        notes = [(line, ink) for line in wrap(text, width, 3)]
        if self.app.guest:
            return notes
        if saved is None:
            return [*notes, (_("The record of this match could not be saved."), "yellow")]
        text = _("Record: {path}", path=clean(_from_home(saved)))
        return [*notes, *((line, "muted") for line in chop_cells(text, width)[:3])]

    def _buttons(self) -> list[Key]:
        buttons = [Key("v", "v", _("Replay")), Key("q", "q", _("Leave"))]
        if self.stay.my_seat:
            return [Key("r", "r", _("Rematch")), *buttons]
        return [Key("r", "r", _("Take a seat")), *buttons] if self.stay.could_sit else buttons

    def keys(self) -> Sequence[Key]:
        *buttons, leave = (key._replace(minor=True) for key in self._buttons())
        chat = [] if self.stay.solo else [Key("c", "c", _("Chat")), Key("m", "m", _("Mute"))]
        return [*buttons, Key("t", "t", _("See the table")), *chat, leave]

    def handle(self, key: str) -> None:
        if key == "r" and self.stay.my_seat:
            self.stay.client.send(Rematch())
        elif key == "r" and self.stay.could_sit:
            self.stay.sit()
        elif key == "v" and isinstance(self._timeline, NopError):
            self.tell(word_error(self._timeline))
        elif key == "v" and isinstance(self._timeline, Timeline):
            self.app.push_screen(ReplayScreen(self._timeline, self.view.seat))
        elif key == "t":
            self.dismiss()
        elif key == "q":
            self.stay.client.send(Leave())
        else:
            super().handle(key)


def _from_home(path: Path) -> str:
    try:
        return str("~" / path.relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return str(path)
