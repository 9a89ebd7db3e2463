"""How NOP's cards are drawn: Production cards, Projects, and a Project on one line."""

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import KINDS, card_name, rules_of
from nopclient.games.nop.scene import Marks, slot_states
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Border, Canvas, Span, badge, shorten, span_width, wrap
from nopclient.tui.table.art import picture
from nopcore.games.interface import Card
from nopcore.games.nop.view import Project
from nopcore.text import N_

BLOCK, AIMED, LIT, LAST = "×", "►", "→", "◆"
SMALL_ART, LARGE_ART = (11, 3), (14, 5)
NARROWEST_PROJECT = 17
_SHORT_WORDS = {"Situation": N_("Situat."), "Character": N_("Charact.")}


def art(view: MatchView, card: Card, large: bool) -> tuple[str, ...]:
    face = rules_of(view).faces[card]
    kind = "project" if face.type == "project" else face.icons[0].value
    size = " (large)" if large else ""
    return picture(view.game.name, face.name + size, kind + size)


def icons(letters: str, ink: str = "") -> list[Span]:
    return [(KINDS[letter].glyph, ink or f"{KINDS[letter].colour} bold") for letter in letters]


def slots(view: MatchView, project: Project, fills: str) -> list[Span]:
    """`[■]` is filled, `(■)` is about to be, and a bare icon is open."""
    spans = []
    for letter, state in slot_states(view, project, fills):
        _word, glyph, colour = KINDS[letter]
        looks = {
            "filled": (f"[{glyph}]", f"background on {colour}"),
            "coming": (f"({glyph})", "accent bold"),
            "open": (f" {glyph} ", f"{colour} bold"),
        }
        spans.append(looks[state])
    return spans


def paint_production(
    canvas: Canvas,
    view: MatchView,
    card: Card,
    region: Region,
    number: str = "",
    chosen: bool = False,
    dimmed: bool = False,
    covered: bool = False,
) -> None:
    """A `covered` card goes on under its neighbour, so it has no right edge."""
    letters = rules_of(view).icons[card]
    kinds = [KINDS[letter] for letter in letters]
    colour = "faint" if dimmed else kinds[0].colour
    border: Border = "double" if chosen else "dashed" if dimmed else "round"
    inside = canvas.box(region, "accent" if chosen else colour, border, ground="surface")
    if covered:
        level = "┄" if dimmed else "─"
        for y, glyph in zip(region.line_range, level + " " * inside.height + level, strict=True):
            canvas.text(inside.right, y, glyph, colour)
        inside = inside.grow((0, 1, 0, 0))
    room, marks = inside.width, icons(letters, "faint" if dimmed else "")
    label = "accent bold" if chosen else "muted"
    if room < 8:
        canvas.text(inside.x, region.y, number, label)
        for y, mark in enumerate(marks, inside.y):
            canvas.text(inside.x + (room > 2), y, *mark)
        if room >= 5:
            canvas.text(
                inside.x, inside.y + 3, card_name(view, card), "faint" if dimmed else "", room
            )
        return
    top = [(" ", ""), *(span for mark in marks for span in (mark, (" ", "")))]
    canvas.spans(inside.x, region.y, top)
    if number:
        canvas.text(inside.right - 3, region.y, f" {number} ", label)
    lines = art(view, card, large=inside.height >= LARGE_ART[1] + 2 and room >= LARGE_ART[0])
    # With rows to spare, a raised card keeps its picture in place: less to send at each key.
    inside = inside.shrink((max(inside.height - len(lines) - 3, 0), 0, 0, 0))
    canvas.picture(Region(inside.x, inside.y, room, len(lines)), lines, colour)
    below = inside.height - len(lines)
    # A word is never split over two rows. One cell too long, it takes the card's edge.
    words = " ".join(shorten(word, room + 1) for word in card_name(view, card).split())
    spill = any(cell_len(word) > room for word in words.split())
    name = wrap(words, room + spill, min(below, 2))
    for y, line in enumerate(name, inside.y + len(lines)):
        over = cell_len(line) > room
        canvas.text(inside.x - over, y, line, "faint" if dimmed else "bold", room + over, "center")
    # The last word stands in the bottom edge. A first one has to find a free row above it.
    for y, kind in zip((inside.bottom, inside.bottom - 1), reversed(kinds), strict=False):
        if y >= inside.y + len(lines) + len(name):
            word = _(kind.word)
            if cell_len(word) > room and kind.word in _SHORT_WORDS:
                word = _(_SHORT_WORDS[kind.word])
            word = f" {word} " if cell_len(word) + 2 <= room else word
            canvas.text(inside.x, y, word, "faint" if dimmed else kind.colour, room, "center")


def paint_project(
    canvas: Canvas,
    view: MatchView,
    project: Project,
    region: Region,
    marks: Marks,
    number: str = "",
) -> None:
    """A card of five rows or more. It gives up its picture before anything that matters."""
    edge, border = _edge(project, marks)
    title = [(card_name(view, project.card), "bold")]
    if number or marks.last:
        title.insert(0, (f"{number or LAST} ", "accent bold"))
    points = rules_of(view).points[project.card]
    worth = [(_("{n} pt", n=points), "accent bold")]
    if span_width([*title, *worth]) + 7 > region.width:
        worth = [(str(points), "accent bold")]
    inside = canvas.box(region, edge, border, title, worth, "surface")
    row = slots(view, project, marks.fills)
    large = inside.height >= LARGE_ART[1] + 1 and inside.width >= max(3 * len(row), LARGE_ART[0])
    art_width, art_height = LARGE_ART if large else SMALL_ART
    lines, tint = (
        art(view, project.card, large),
        "faint" if project.blocked or marks.idle else "yellow",
    )
    if large:
        notes = Region(inside.x + art_width + 2, inside.y, inside.width - art_width - 3, art_height)
        width = art_width + 2 if notes.width >= 10 and project.components else inside.width
        canvas.picture(Region(inside.x, inside.y, width, art_height), lines, tint)
        if width < inside.width:
            _paint_components(canvas, view, project, notes)
        inside = inside.shrink((art_height, 0, 0, 0))
    elif inside.width - art_width - 1 >= 3 * -(-len(row) // inside.height):
        canvas.picture(Region(inside.x, inside.y, art_width + 1, inside.height), lines, tint)
        inside = inside.shrink((0, 0, 0, art_width + 1))
    rows = -(-len(row) // (inside.width // 3))
    each = -(-len(row) // rows)
    x = inside.x + (inside.width - 3 * each) // 2
    for line in range(rows):
        y = inside.y + (inside.height - rows) // 2 + line
        canvas.spans(x, y, row[line * each : (line + 1) * each])
    if project.blocked:
        tag = _block_tag(view, project, region.width - 2)
        canvas.spans(region.x + 1, region.bottom - 1, tag, region.width - 2, "center")


def project_line(view: MatchView, project: Project, marks: Marks, width: int) -> list[Span]:
    """A Project in `width` cells. When room is short it shows only the open slots."""
    mark = {"aimed": AIMED, "lit": LIT}.get(marks.target, LAST if marks.last else " ")
    row = slots(view, project, marks.fills)
    name_width, brief = min(max(width - 30, 12), 18), False
    # The longest in play decides, so that lines of one width share one notation.
    in_play = [other for own in view.public.projects for other in own]
    longest = max(len(rules_of(view).icons[p.card]) + p.blocked for p in [project, *in_play])
    if 4 + name_width + 3 * longest > width:
        row = icons(project.needs) + [(BLOCK, "background bold on red")] * project.blocked
        name_width, brief = min(width - 5 - len(row), 18), True
    name = shorten(card_name(view, project.card), name_width)
    inks = {"aimed": "background bold on accent", "lit": "accent"}
    spans = [
        (mark, "accent bold"),
        (name, inks.get(marks.target, "red" if project.blocked else "")),
        (" " * (name_width - cell_len(name)), ""),
        (f"{rules_of(view).points[project.card]:>2} ", "accent bold"),
        *row,
    ]
    if project.blocked and not brief:
        left = width - span_width(spans)
        spans += [(" " * (left > 3), ""), *_block_tag(view, project, left - 1)]
    return spans


def _edge(project: Project, marks: Marks) -> tuple[str, Border]:
    if marks.target:
        return "accent", "double" if marks.target == "aimed" else "dashed"
    if marks.idle:
        return "faint", "round"
    return ("red", "heavy") if project.blocked else ("muted", "round")


def _block_tag(view: MatchView, project: Project, width: int) -> list[Span]:
    assert project.problem is not None
    name = shorten(card_name(view, project.problem), width - 4) if width >= 12 else ""
    return [badge(f"{BLOCK} {name}".strip(), "red")]


def _paint_components(canvas: Canvas, view: MatchView, project: Project, region: Region) -> None:
    for y, card in zip(region.line_range, project.components[-region.height :], strict=False):
        canvas.text(region.x, y, card_name(view, card), "muted", region.width)
