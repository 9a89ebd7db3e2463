"""The players around the table, each with their score and their Projects."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, rules_of
from nopclient.games.nop.scene import Marks, why_no_project
from nopclient.tui.drawing.canvas import Canvas, Span, shorten
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.games.nop.faces import icons, paint_project, project_line
from nopclient.tui.games.nop.layout import WIDEST_PROJECT, Place
from nopclient.tui.games.nop.plate import BESIDE_NAME, Plate
from nopcore.games.interface import Card
from nopcore.games.nop.view import Project

_NARROWEST_LINE, _WHOLE_LINE = 16, 47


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
        view, projects = self.view, self.view.public.projects
        listed = [p for p in places if not p.as_cards and p.seat != view.own_seat]
        longest = max((cell_len(view.seats[p.seat].name) for p in listed), default=0)
        crowded = any(
            len(projects[p.seat]) > p.region.height and p.region.width < 110 for p in places
        )
        for number, place in enumerate(places):
            if place in listed and number % 2 == 0:
                self.canvas.fill(place.region, "surface")
            region, plate = place.region, Plate(view, place.seat, place.seat in self.passed)
            if view.open_hands:
                region, last_row = region.split_horizontal(region.height - 1)
                self._open_hand(place.seat, last_row.shrink((0, 1, 0, 2)))
            if place in listed:
                wanted = min(BESIDE_NAME + longest, max(region.width - _WHOLE_LINE, 33))
                left, rest = region.split_vertical(23 if crowded else wanted)
                self.canvas.spans(left.x, left.y, plate.one_row(left.width, longest), left.width)
                brace, rest = rest.split_vertical(1)
                self._brace(place.seat, brace._replace(height=place.region.height))
            else:
                top, rest = region.split_horizontal(place.plate_rows)
                plate.paint(self.canvas, top.shrink((0, 1, 0, 0)))
            (self._cards if place.as_cards else self._lines)(place.seat, rest)

    def _brace(self, seat: int, region: Region) -> None:
        """It holds a rival's lines together, so that it is plain where the next one's begin."""
        glyphs = "┏" + "┃" * (region.height - 2) + "┗" if region.height > 1 else ""
        for y, glyph in zip(region.line_range, glyphs, strict=False):
            self.canvas.text(region.x, y, glyph, seat_ink(seat))

    def _cards(self, seat: int, region: Region) -> None:
        projects = self.view.public.projects[seat]
        width = min(region.width // max(len(projects), 1), WIDEST_PROJECT)
        if not projects:
            inside = self.canvas.box(region._replace(width=width), "faint", "dashed")
            middle = inside.y + inside.height // 2
            self.canvas.text(
                inside.x, middle, why_no_project(self.view, seat), "muted", inside.width, "center"
            )
        for place, project in enumerate(projects):
            face = Region(region.x + place * width, region.y, width, region.height)
            paint_project(self.canvas, self.view, project, face, self._marks(project))
            self._offer(face, project)

    def _lines(self, seat: int, region: Region) -> None:
        projects = self.view.public.projects[seat]
        if not projects or not region.height:
            self.canvas.text(
                region.x + 1, region.y, why_no_project(self.view, seat), "muted", region.width - 1
            )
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
