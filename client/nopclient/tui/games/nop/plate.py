"""A player's plate: their name in their colour, their score, and news of them."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import rules_of
from nopclient.games.nop.preview import near_win, winning_projects
from nopclient.i18n import _, ngettext
from nopclient.model.text.seats import seat_status
from nopclient.tui.drawing.canvas import Canvas, Span, badge, shorten, span_width
from nopclient.tui.drawing.digits import DIGIT_ROWS, number_width, paint_number
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.games.nop.faces import LAST

HAND_SIZE = "≡"
BESIDE_NAME = 25
"""The columns that a plate of one row needs besides the name, to say everything in words."""
_LEAST_NAME = 6


@dataclass(frozen=True)
class Plate:
    """One seat's plate, of one to three rows. `passed` says that its latest move was a pass."""

    view: MatchView
    seat: int
    passed: bool = False

    @property
    def name(self) -> str:
        return _("You") if self.seat == self.view.own_seat else self.view.seats[self.seat].name

    def paint(self, canvas: Canvas, region: Region) -> int:
        """Gives the column after the end of its last row."""
        x, y, width, height = region
        if height == 1:
            return canvas.spans(x, y, self.one_row(width), width)
        canvas.text(x, y + (height == DIGIT_ROWS), *self._turn())
        x += 1
        # A whole name comes before a large score.
        if height == DIGIT_ROWS and number_width(self._points) + cell_len(self.name) + 2 <= width:
            x = paint_number(canvas, x, y, self._points, f"{seat_ink(self.seat)} bold") + 1
        width = region.right - x
        canvas.text(x, y, self.name, self._name_ink(), width)
        if height < DIGIT_ROWS:
            return canvas.spans(x, y + 1, self._standing(width, width >= 25), width)
        goal = (f" {_('of {target}', target=rules_of(self.view).target)}", "muted")
        canvas.spans(x, y + 1, [*self._bar(10), (" ", ""), self._score(), goal], width)
        cards = self._cards(worded=True)
        lead = [(f"{cards} ", "muted")] * bool(cards)
        return canvas.spans(x, y + 2, [*lead, *self._news(width - span_width(lead))], width)

    def one_row(self, width: int, longest: int | None = None) -> list[Span]:
        """Plates that are told the `longest` name among them line up."""
        worded = width >= min(BESIDE_NAME + (longest or cell_len(self.name)), 45) - 1
        standing = self._standing(width - 2 - _LEAST_NAME, worded, padded=longest is not None)
        room = width - 2 - span_width(standing)
        name = shorten(self.name, room)
        gap = 0 if longest is None else room - cell_len(name)
        return [self._turn(), (name, self._name_ink()), (" " * (1 + gap), ""), *standing]

    @property
    def _points(self) -> int:
        points: int = self.view.public.scores[self.seat]
        return points

    def _turn(self) -> Span:
        return "►" if self.seat in self.view.to_act else " ", "accent bold"

    def _name_ink(self) -> str:
        return f"{seat_ink(self.seat)} bold"

    def _standing(self, width: int, worded: bool, padded: bool = False) -> list[Span]:
        """The score and the size of the hand. News of the seat takes the place of the bar."""
        cards = self._cards(worded).ljust((8 if worded else 3) * padded)
        tail = [(" ", ""), self._score(columns=3), (f" {cards}", "muted")]
        if cell_len(seat_status(self.view.seats[self.seat])) > width - span_width(tail):
            tail.pop()
        gauge = 10 if worded else 5
        middle = self._news(width - span_width(tail)) or self._bar(gauge)
        return [*middle, (" " * (gauge - span_width(middle)), ""), *tail]

    def _score(self, columns: int = 0) -> Span:
        warned = f"{self._points}!".rjust(columns)
        if near_win(self.view, self.seat):
            return warned, "background bold on red"
        if winning_projects(self.view, self.seat):
            return warned, "yellow bold"
        return f"{self._points:>2} " if columns else str(self._points), "bold"

    def _cards(self, worded: bool) -> str:
        """A player sees their own hand. Choosing a Project, they want to know what they lack."""
        view, held = self.view, self.view.public.hand_sizes[self.seat]
        if self.seat != view.own_seat:
            return ngettext("{n} card", "{n} cards", held) if worded else f"{HAND_SIZE}{held}"
        lacking = rules_of(view).target - self._points
        choosing = self.seat in view.public.choosing and not view.winners and lacking > 0
        return ngettext("{n} to go", "{n} to go", lacking) if choosing else ""

    def _news(self, width: int) -> list[Span]:
        view, seat = self.view, self.seat
        if seat in view.winners:
            return [badge(shorten(_("winner"), width - 2), "green")]
        if status := seat_status(view.seats[seat]):
            return [(shorten(status, width), "yellow italic")]
        if near_win(view, seat) and cell_len(warning := _("match point")) <= width:
            return [(warning, "red bold")]
        return [(shorten(LAST + _("passed"), width), "accent")] if self.passed else []

    def _bar(self, width: int) -> list[Span]:
        full = min(self._points * width // rules_of(self.view).target, width)
        return [("━" * full, seat_ink(self.seat)), ("┄" * (width - full), "faint")]
