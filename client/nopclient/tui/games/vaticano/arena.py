"""What lies around and between the teams: the score, the latest clash, the end of a game."""

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.vaticano import event_text
from nopclient.games.vaticano.names import names_of, side_name
from nopclient.games.vaticano.scene import (
    FighterView,
    Lie,
    blows,
    game_and_round,
    near_seat,
    side_news,
    stalemate_warning,
)
from nopclient.i18n import _
from nopclient.model.text.seats import seat_status
from nopclient.tui.drawing.canvas import Canvas, Span, shorten, span_width, wrap
from nopclient.tui.drawing.digits import DIGIT_ROWS, paint_number
from nopclient.tui.drawing.themes import seat_ink
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.games.vaticano.fighter import FighterPainter
from nopclient.tui.games.vaticano.layout import VaticanoLayout, place_in
from nopclient.tui.games.vaticano.pictures import ATTACK_INK, DEFENCE_INK, SIDE_INKS, TREASURE
from nopclient.tui.table.watchers import watchers_span
from nopcore.games.vaticano.moves import Attacked, GameWon, RoundBegan
from nopcore.games.vaticano.rules import GAMES_TO_WIN, side_of


def paint_header(canvas: Canvas, layout: VaticanoLayout, view: MatchView, game_over: bool) -> None:
    region, near = layout.header, near_seat(view)
    right: list[Span] = [(game_and_round(view, game_over), "")]
    if layout.arena.height < 4:
        right += [("  ", ""), *_brief(view, 1 - near, "▲"), ("  ", ""), *_brief(view, near, "▼")]
    if warning := stalemate_warning(view):
        right[:1] = [(f" {warning} ", "background bold on red"), (" ", ""), right[0]]
    canvas.fill(region, "panel")
    start = max(region.right - 1 - span_width(right), 0)
    title = [(view.game.title.upper(), "accent bold"), (f" · {view.short_table_name}", "muted")]
    canvas.spans(1, region.y, [*title, *watchers_span(view)], max(start - 3, 0))
    canvas.spans(start, region.y, right)


def paint_sides(canvas: Canvas, arena: Region, view: MatchView, large: bool) -> Region:
    """A line for each side, against its team, if there is room. Gives what is left between.

    With `large`, the right of that is free for the games won, in large figures.
    """
    if arena.height < 4:
        return arena.shrink((0, 1, 0, 1))
    near, large = near_seat(view), large and arena.height >= 2 * DIGIT_ROWS + 2
    for seat, y, arrow in ((1 - near, arena.y, "▲"), (near, arena.bottom - 1, "▼")):
        side = side_of(view.public, seat)
        score = [(" ", ""), *_trophy(view, seat), *_pips(view, seat), (" ", "")]
        status = [
            (f"· {word} ", "muted")
            for word in filter(None, [*side_news(view, seat), seat_status(view.seats[seat])])
        ]
        name = _("You") if seat == view.seat else view.seats[seat].name
        room = arena.width - span_width(score) - span_width(status) - 18
        label = [
            (f" {arrow} {side_name(side).upper()} ", f"{SIDE_INKS[side]} bold"),
            (f"{shorten(name, room)} ", f"{seat_ink(seat)} bold"),
        ]
        canvas.text(arena.x, y, "─" * arena.width, "faint")
        canvas.spans(arena.x + 1, y, label + status, arena.width - 2)
        canvas.spans(arena.right - 1 - span_width(score), y, score)
        if large:
            top = y - DIGIT_ROWS if seat == near else y + 1
            ink = f"{seat_ink(seat)} bold"
            paint_number(canvas, arena.right - 5, top, view.public.wins[seat], ink)
    return arena.shrink((1, 1, 1, 1))


def paint_clash(canvas: Canvas, region: Region, view: MatchView) -> None:
    """The latest attack, weapon against defence; before there is one, the lot or the Treasure."""
    if not (recent := blows(view)):
        last = view.events[-1] if view.events else None
        if isinstance(last, RoundBegan):
            _centre(canvas, region, [(event_text.lot(view, last), "bold")])
        elif region.height >= len(pictures.treasure()):
            canvas.picture(region, pictures.treasure(), "accent")
        return
    blow, faces = recent[0], names_of(view.game).rules.faces
    ink = ATTACK_INK if blow.stopped_by is None else DEFENCE_INK
    text = region.shrink((0, 18, 0, 18)) if region.height >= 3 else region
    lines = [(event_text.blow(view, blow), ""), (event_text.outcome(view, blow), f"{ink} bold")]
    _centre(canvas, text, lines)
    if region.height >= 3:
        weapon = faces[blow.wielded].attack
        met = pictures.grave()
        if blow.stopped_by is not None:
            met = pictures.defence(faces[blow.stopped_by].defence)
        left, right = (Region(x, region.y, 9, region.height) for x in (text.x - 9, text.right))
        canvas.picture(left, pictures.attack(weapon), ATTACK_INK)
        canvas.picture(right, met, ink)


def paint_finale(
    canvas: Canvas, layout: VaticanoLayout, view: MatchView, blow: Attacked, won: GameWon
) -> None:
    """The end of a game: the two who fought last, and the Treasure between them."""
    names, field, build = names_of(view.game), layout.field, layout.build
    side = side_of(view.public, won.seat)
    inside = canvas.box(field, SIDE_INKS[side], "heavy")
    row = Region(inside.x + 1, inside.y + (inside.height - build.height) // 2, *field.size)
    left = place_in(Region(row.x, row.y, row.width, build.height), 0)
    right = left.translate((inside.width - 2 - left.width, 0))
    victor = FighterView(
        None, blow.attacker, blow.attacker_weapon, Lie.FACE_UP, wields=blow.wielded, struck=True
    )
    beaten = FighterView(None, blow.defender, blow.defender_weapon, Lie.FACE_UP, fallen=True)
    FighterPainter(canvas, names, victor, left, build).paint()
    FighterPainter(canvas, names, beaten, right, build).paint()

    middle = Region(left.right + 1, inside.y, right.x - left.right - 2, inside.height)
    final, guards = max(won.wins) == GAMES_TO_WIN, view.public.guards
    if final:
        title = (
            _("THE GUARDS WIN THE MATCH") if side == "guards" else _("THE SHADOWS WIN THE MATCH")
        )
    elif side == "guards":
        title = _("THE GUARDS WIN GAME {game}", game=sum(won.wins))
    else:
        title = _("THE SHADOWS WIN GAME {game}", game=sum(won.wins))
    art = pictures.treasure()
    score = _(
        "Games won: Guards {guards}, Shadows {shadows}",
        guards=won.wins[guards],
        shadows=won.wins[1 - guards],
    )
    top = middle.y + max(middle.height - len(art) - 8, 0) // 2
    banner = f"background bold on {SIDE_INKS[side]}"
    canvas.text(middle.x, top, f" {title} ", banner, middle.width, "center")
    canvas.picture(Region(middle.x, top + 2, middle.width, len(art)), art, "accent")
    lines = [
        (event_text.treasure(view, won), "accent bold"),
        (score, "bold"),
        (event_text.blow(view, blow), "muted"),
        (event_text.outcome(view, blow), "muted"),
    ]
    _centre(canvas, Region(middle.x, top + len(art) + 3, middle.width, 5), lines)


def _centre(canvas: Canvas, region: Region, sentences: list[Span]) -> None:
    rows = [(row, ink) for text, ink in sentences for row in wrap(text, region.width) or ("",)]
    rows = rows[: region.height]
    for y, (row, ink) in enumerate(rows, region.y + (region.height - len(rows)) // 2):
        canvas.text(region.x, y, row, ink, region.width, "center")


def _brief(view: MatchView, seat: int, arrow: str) -> list[Span]:
    label = f"{arrow} {shorten(view.seats[seat].name, 10)} "
    return [
        (label, f"{seat_ink(seat)} bold"),
        *_pips(view, seat),
        *_trophy(view, seat, worded=False),
    ]


def _pips(view: MatchView, seat: int) -> list[Span]:
    wins = view.public.wins[seat]
    return [("●" * wins, f"{seat_ink(seat)} bold"), ("○" * (GAMES_TO_WIN - wins), "muted")]


def _trophy(view: MatchView, seat: int, worded: bool = True) -> list[Span]:
    held = view.public.treasure == seat
    if not worded:
        return [(f" {TREASURE}", "accent")] * held
    return [(f"{TREASURE} {_('Treasure')}  ", "accent bold")] * held + [(f"{_('Games')} ", "muted")]
