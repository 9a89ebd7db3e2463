"""A character and its weapon card, inspected."""

from textual.geometry import Region

from nopclient.games.vaticano.names import Names, side_name
from nopclient.games.vaticano.scene import FighterView, Lie
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.games.vaticano.pictures import ATTACK_INK, DEFENCE_INK, SIDE_INKS
from nopcore.games.interface import Card

HEIGHT = 8


def paint_closeup(canvas: Canvas, region: Region, names: Names, fighter: FighterView) -> None:
    face = names.rules.faces[fighter.character]
    assert face.side
    ink = SIDE_INKS[face.side]
    state = _("fallen") if fighter.fallen else _("has attacked") if fighter.turned else ""
    corner = [(" · ".join(filter(None, [side_name(face.side), state])), ink)]
    title = [(names.card(fighter.character), "bold")]
    inside = canvas.box(region, "accent", "heavy", title, corner, ground="surface")
    left, right = inside.split_vertical(inside.width // 2 - 3)
    portrait, text = left.split_vertical(10)
    canvas.picture(portrait, pictures.portrait(face), ink)
    _powers(canvas, text.shrink((1, 1, 0, 0)), names, fighter.character)
    if fighter.weapon is None:
        canvas.paragraph(right.shrink((1, 1, 0, 1)), fighter.why_no_weapon(), "muted")
        return
    weapon = names.rules.faces[fighter.weapon]
    art, text = right.split_vertical(9)
    upper, lower = art.split_horizontal(art.height // 2)
    canvas.picture(upper, pictures.attack(weapon.attack), ATTACK_INK)
    canvas.picture(lower, pictures.defence(weapon.defence), DEFENCE_INK)
    name = names.card(fighter.weapon)
    heading = _("Last round: {card}", card=name) if fighter.lie is Lie.LAST_ROUND else name
    canvas.text(text.x, text.y, heading, "bold", text.width)
    _powers(canvas, text.shrink((1, 0, 0, 0)), names, fighter.weapon)


def _powers(canvas: Canvas, region: Region, names: Names, card: Card) -> None:
    y = region.y
    for mark, ink, word, meaning in (
        (pictures.ATTACK, ATTACK_INK, names.attack_of(card), names.about_attack(card)),
        (pictures.DEFENCE, DEFENCE_INK, names.defence_of(card), names.about_defence(card)),
    ):
        if word:
            canvas.text(region.x, y, f"{mark} {word}", f"{ink} bold", region.width)
            rows = min(2, region.bottom - y - 1)
            y += 1 + canvas.paragraph(Region(region.x + 2, y + 1, region.width - 2, rows), meaning)
