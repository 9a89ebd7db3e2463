"""What lies on the table besides the Projects in play: the piles, and the player's reserve."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import card_name, rules_of
from nopclient.games.nop.scene import Marks
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.games.nop.faces import icons, paint_project
from nopclient.tui.games.nop.hand import NUMBER_KEYS
from nopclient.tui.games.nop.layout import PILE_ROWS
from nopclient.tui.games.nop.plate import Plate
from nopcore.games.interface import Card
from nopcore.games.nop.view import Board, Project

_PILE_WIDTH = 19


def paint_piles(
    canvas: Canvas, view: MatchView, region: Region, look: Callable[[], object]
) -> None:
    """As in the printed game, Projects have a blue back and Production cards a red one."""
    board: Board = view.public
    step = _PILE_WIDTH + 2
    x, y = region.x + (region.width - 3 * step) // 2, region.y + (region.height - PILE_ROWS) // 2
    for title, count, colour in (
        (_("Projects"), board.project_pile_size, "blue"),
        (_("Production"), board.pile_size, "red"),
        (_("Discards"), len(board.discards), ""),
    ):
        pile = Region(x, y, _PILE_WIDTH, PILE_ROWS)
        corner = [(str(count), "bold")]
        inside = canvas.box(
            pile, "faint", "round" if count else "dashed", [(title, "muted")], corner
        )
        if count and colour:
            canvas.picture(inside, ["░" * 15, "░░░░ N O P ░░░░", "░" * 15], colour)
        elif count:
            top = board.discards[-1]
            canvas.spans(
                inside.x, inside.y, icons(rules_of(view).icons[top]), inside.width, "center"
            )
            canvas.paragraph(inside.shrink((1, 0, 0, 0)), card_name(view, top), "muted", "center")
            canvas.spot(pile, look)
        x += step


def paint_reserve_list(
    canvas: Canvas, view: MatchView, region: Region, cards: Sequence[Card]
) -> None:
    rules = rules_of(view)
    if region.width >= 22 * len(cards):
        canvas.text(region.x + 1, region.y, _("In reserve"), "muted", region.width - 1)
        width, height = min(region.width // len(cards), 28), min(region.height - 1, 5)
        for place, card in enumerate(cards):
            face = Region(region.x + place * width, region.y + 1, width, height)
            paint_project(canvas, view, Project(card, rules.icons[card]), face, Marks(idle=True))
        return
    canvas.text(region.x, region.y, _("In reserve"), "muted", region.width)
    for y, card in zip(range(region.y + 1, region.bottom - 1, 2), cards, strict=False):
        canvas.text(region.x, y, card_name(view, card), "", region.width)
        worth = (f"{rules.points[card]} ", "accent bold")
        canvas.spans(region.x, y + 1, [worth, *icons(rules.icons[card])], region.width)


def paint_reserve(
    canvas: Canvas,
    view: MatchView,
    region: Region,
    plate_rows: int,
    heading: str,
    cursor: int,
    click: Callable[[int], object],
) -> None:
    """The reserve laid out, to choose from, under the player's own score."""
    assert view.private is not None and view.seat is not None
    cards = view.private.reserve
    canvas.fill(region)
    canvas.spot(region, lambda: None)
    top, region = region.split_horizontal(plate_rows)
    after = Plate(view, view.seat).paint(canvas, top) + 2
    start = max(after, top.x + (top.width - cell_len(heading)) // 2)
    canvas.text(start, top.bottom - 1, heading, "accent bold", top.right - start)
    width = min(region.width // len(cards), 32)
    x = region.x + (region.width - width * len(cards)) // 2
    for place, card in enumerate(cards):
        face = Region(x, region.y, width, region.height)
        marks = Marks("aimed" if place == cursor else "")
        project = Project(card, rules_of(view).icons[card])
        paint_project(canvas, view, project, face, marks, NUMBER_KEYS[place : place + 1])
        canvas.spot(face, partial(click, place))
        x += width
