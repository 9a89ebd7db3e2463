"""The players around the table, each with their score and their Projects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, rules_of
from nopclient.games.nop.preview import near_win, winning_projects
from nopclient.i18n import _, ngettext
from nopclient.model.seat_text import seat_status
from nopclient.tui.drawing.canvas import Canvas, Span, badge, shorten, span_width
from nopclient.tui.games.nop.faces import LAST, Marks, icons, paint_project, project_line
from nopclient.tui.games.nop.layout import WIDEST_PROJECT, Place
from nopcore.games.interface import Card
from nopcore.games.nop.view import Board, Phase, Project

HAND_SIZE = "≡"
_NARROWEST_LINE = 16


@dataclass(frozen=True)
class Seats:
    """Paints the players, each with their score and Projects.

    `marks` is by Project; `passed` is the seats whose latest move was a pass.
    """

    canvas: Canvas
    view: MatchView
    marks: dict[Card, Marks]
    passed: set[int]
    click: Callable[[Card], object]
    look: Callable[[Card], object]

    def paint(self, places: Sequence[Place]) -> None:
        projects = self.view.public.projects
        crowded = any(
            len(projects[p.seat]) > p.region.height and p.region.width < 110 for p in places
        )
        for place in places:
            self._seat(place, crowded)

    def _seat(self, place: Place, crowded: bool) -> None:
        seat, region = place.seat, place.region
        if self.view.open_hands:
            region, last_row = region.split_horizontal(region.height - 1)
            self._open_hand(seat, last_row.shrink((0, 1, 0, 2)))
        if place.as_cards or seat == self.view.own_seat:
            plate, rest = region.split_horizontal(1)
            self._plate(seat, plate.shrink((0, 1, 0, 0)), aligned=False)
        else:
            plate, rest = region.split_vertical(24 if crowded else 34)
            self._plate(seat, plate, aligned=True)
        if place.as_cards:
            self._cards(seat, rest)
        else:
            self._lines(seat, rest)

    def _plate(self, seat: int, region: Region, aligned: bool) -> None:
        """Name, score and size of hand. News of the seat takes the place of the score's bar."""
        view = self.view
        board: Board = view.public
        score, held, active = board.scores[seat], board.hand_sizes[seat], seat in view.to_act
        roomy = region.width >= 34
        cards = ngettext("{n} card", "{n} cards", held) if roomy else f"{HAND_SIZE}{held}"
        cards = "" if seat == view.own_seat else f"{cards:<{8 if roomy else 3}}"
        threat = "red" if near_win(view, seat) else "yellow" * bool(winning_projects(view, seat))
        ink = "background bold on red" if threat == "red" else f"{threat} bold"
        tail: list[Span] = [(f"{score:>2}{'!' if threat else ' '}", ink), (f" {cards}", "muted")]
        name = _("You") if seat == view.own_seat else view.seats[seat].name
        room = region.width - 3 - span_width(tail)
        news = self._news(seat, room - 6)
        gauge = 10 if roomy else 5
        name_room = room - max(gauge, span_width(news))
        name = shorten(name, name_room)
        gap = name_room - cell_len(name) if aligned else 0
        middle = news or self._bar(score, gauge, threat or "green")
        spans = [
            ("►" if active else " ", "accent bold"),
            (name, "accent bold" if active else "bold"),
            (" " * (1 + gap), ""),
            *middle,
            (" " * max(1 + gauge - span_width(middle), 1), ""),
            *tail,
        ]
        self.canvas.spans(region.x, region.y, spans, region.width)

    def _news(self, seat: int, width: int) -> list[Span]:
        view = self.view
        if seat in view.winners:
            return [badge(shorten(_("winner"), width - 2), "green")]
        if status := seat_status(view.seats[seat]):
            return [(shorten(status, width), "yellow italic")]
        if near_win(view, seat) and cell_len(warning := _("match point")) <= width:
            return [(warning, "red bold")]
        if seat in self.passed:
            return [(shorten(LAST + _("passed"), width), "accent")]
        return []

    def _bar(self, score: int, width: int, ink: str) -> list[Span]:
        full = min(score * width // rules_of(self.view).target, width)
        return [("━" * full, ink), ("┄" * (width - full), "faint")]

    def _cards(self, seat: int, region: Region) -> None:
        projects = self.view.public.projects[seat]
        width = min(region.width // max(len(projects), 1), WIDEST_PROJECT)
        if not projects:
            inside = self.canvas.box(region._replace(width=width), "faint", "dashed")
            middle = inside.y + inside.height // 2
            self.canvas.text(inside.x, middle, self._absence(seat), "muted", inside.width, "center")
        for place, project in enumerate(projects):
            face = Region(region.x + place * width, region.y, width, region.height)
            paint_project(self.canvas, self.view, project, face, self._marks(project))
            self._offer(face, project)

    def _lines(self, seat: int, region: Region) -> None:
        projects = self.view.public.projects[seat]
        if not projects or not region.height:
            self.canvas.text(region.x + 1, region.y, self._absence(seat), "muted", region.width - 1)
            return
        across = -(-len(projects) // region.height)
        if region.width // across < _NARROWEST_LINE:
            across = (region.width - 3) // _NARROWEST_LINE
            projects = self._some(projects, across * region.height, region)
            region = region.shrink((0, 3, 0, 0))
        width = region.width // across
        for place, project in enumerate(projects):
            line = Region(region.x + place % across * width, region.y + place // across, width, 1)
            spans = project_line(self.view, project, self._marks(project), width)
            self.canvas.spans(line.x, line.y, spans, width)
            self._offer(line, project)

    def _some(
        self, projects: tuple[Project, ...], most: int, region: Region
    ) -> tuple[Project, ...]:
        """As many as fit, with the one aimed at among them, and a count of the rest."""
        aimed = [self._marks(project).target == "aimed" for project in projects]
        first = max(aimed.index(True) + 1 - most, 0) if any(aimed) else 0
        self.canvas.text(region.right - 3, region.y, f"+{len(projects) - most}", "accent bold")
        self.canvas.spot(region, partial(self.look, projects[-1].card))
        return projects[first : first + most]

    def _absence(self, seat: int) -> str:
        board: Board = self.view.public
        if seat in board.choosing and not self.view.winners:
            return _("choosing a Project…")
        return _("has chosen") if board.phase is Phase.SETUP else _("no Project")

    def _open_hand(self, seat: int, region: Region) -> None:
        view = self.view
        cards = view.open_hands[seat].cards
        each = region.width // max(len(cards), 1)
        spans: list[Span] = []
        for card in cards:
            marks = icons(rules_of(view).icons[card])
            name = shorten(card_name(view, card), each - len(marks) - 2) if each >= 8 else ""
            spans += [*marks, (f" {name} " if name else " ", "muted")]
        self.canvas.spans(region.x, region.y, spans, region.width)
        if cards:
            self.canvas.spot(region, partial(self.look, cards[0]))

    def _marks(self, project: Project) -> Marks:
        return self.marks.get(project.card, Marks())

    def _offer(self, region: Region, project: Project) -> None:
        self.canvas.spot(
            region, partial(self.click, project.card), partial(self.look, project.card)
        )
