"""The Legend, always in sight: a strip of two rows, or a box beside the table."""

from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.vaticano.names import Names, listed, names_of, side_name
from nopclient.games.vaticano.scene import near_seat
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas, shorten
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.games.vaticano.pictures import ATTACK, ATTACK_INK, DEFENCE, DEFENCE_INK
from nopcore.games.vaticano.cards import Side
from nopcore.games.vaticano.rules import side_of

_LIT = "background bold on accent"
_WIDEST = 22


class LegendEntry(NamedTuple):
    """One attack in the Legend, with what stops it."""

    side: Side
    kind: str
    attack: str
    stoppers: str

    @property
    def width(self) -> int:
        return min(max(cell_len(self.attack), cell_len(self.stoppers)), _WIDEST)


def paint_strip(canvas: Canvas, region: Region, view: MatchView, lit: str) -> None:
    """`lit` is the kind of attack that is selected."""
    heads = (f"{_('Legend')} ", f"{_('stopped by')} ")
    x = region.x + max(map(cell_len, heads))
    canvas.text(region.x, region.y, heads[0], "accent bold")
    canvas.text(region.x, region.y + 1, heads[1], "muted")
    entries, room = _entries(view), region.right - x - 2
    shown = _fitting(view, entries, lit, [entry.width + 1 for entry in entries], room, more=4)
    gap = 2 if sum(entry.width + 2 for entry in shown) <= room and shown == entries else 1
    for number, entry in enumerate(shown):
        if number and entry.side != shown[number - 1].side:
            for y in region.line_range:
                canvas.text(x, y, "│", "faint")
            x += 2
        on = entry.kind == lit
        canvas.text(x, region.y, entry.attack, _LIT if on else ATTACK_INK, entry.width)
        canvas.text(x, region.y + 1, entry.stoppers, _LIT if on else DEFENCE_INK, entry.width)
        x += entry.width + gap
    if shown != entries:
        canvas.text(x, region.y, f"+{len(entries) - len(shown)}", "muted")
        canvas.text(x, region.y + 1, "?", "accent bold")


def paint_box(canvas: Canvas, region: Region, view: MatchView, lit: str) -> None:
    entries = _entries(view)
    shown = _fitting(view, entries, lit, [1] * len(entries), region.height - 4, more=0)
    more = [(f"+{len(entries) - len(shown)} ?", "muted")] if shown != entries else []
    inside = canvas.box(region, title=[(_("Legend"), "accent bold")], corner=more)
    inside = inside.shrink((0, 0, 0, 1))
    half, y = inside.width // 2, inside.y
    for number, entry in enumerate(shown):
        if not number or entry.side != shown[number - 1].side:
            canvas.text(inside.x, y, side_name(entry.side), pictures.SIDE_INKS[entry.side], half)
            canvas.text(inside.x + half, y, _("stopped by"), "muted", half)
            y += 1
        on = entry.kind == lit
        attack = shorten(entry.attack, half - 3)
        canvas.spans(inside.x, y, [(f"{ATTACK} ", ATTACK_INK), (attack, _LIT * on)])
        stoppers = [(f"{DEFENCE} ", DEFENCE_INK), (entry.stoppers, _LIT * on)]
        canvas.spans(inside.x + half, y, stoppers, inside.width - half)
        y += 1


def _entries(view: MatchView) -> list[LegendEntry]:
    names: Names = names_of(view.game)
    near = near_seat(view)
    return [
        LegendEntry(side, kind, names.attack(kind), listed(names.stoppers(kind)))
        for side in (side_of(view.public, near), side_of(view.public, 1 - near))
        for kind in names.arsenal(side)
    ]


def _fitting(
    view: MatchView, entries: list[LegendEntry], lit: str, sizes: list[int], room: int, more: int
) -> list[LegendEntry]:
    """Of a Legend too long to show, the selected attack and then those on the table."""
    if sum(sizes) <= room:
        return entries
    faces = names_of(view.game).rules.faces
    fighters = [fighter for team in view.public.teams for fighter in team if not fighter.fallen]
    cards = [card for f in fighters for card in (f.card, f.shown) if card is not None]
    in_play = {faces[card].attack for card in cards}
    size_of, kept = dict(zip(entries, sizes, strict=True)), set()
    for entry in sorted(entries, key=lambda entry: (entry.kind != lit, entry.kind not in in_play)):
        if size_of[entry] <= room - more:
            room -= size_of[entry]
            kept.add(entry)
    return [entry for entry in entries if entry in kept]
