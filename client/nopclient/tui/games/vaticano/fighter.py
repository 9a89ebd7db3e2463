"""One character and its weapon card, drawn."""

from rich.cells import cell_len
from textual.geometry import Region

from nopclient.games.vaticano.names import Names, listed
from nopclient.games.vaticano.scene import FighterView, Lie
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Border, Canvas, Span, shorten
from nopclient.tui.games.vaticano import pictures
from nopclient.tui.games.vaticano.layout import LARGE, MEDIUM, Build
from nopclient.tui.games.vaticano.pictures import ATTACK, ATTACK_INK, DEFENCE, DEFENCE_INK, TURNED
from nopcore.games.interface import Card

_MINIATURE = 3


class FighterPainter:
    """Paints one character and its weapon card.

    A region shorter than its build has no weapon half; a taller one adds what the two give.
    """

    def __init__(
        self, canvas: Canvas, names: Names, fighter: FighterView, region: Region, build: Build
    ):
        self.canvas, self.names, self.fighter = canvas, names, fighter
        self.region, self.build = region, build
        self.face = names.rules.faces[fighter.character]
        self.inside = region.shrink((1, 1, 1, 1))
        self.tint = "faint" if fighter.fallen else pictures.SIDE_INKS[self.face.side]
        self.border, self.edge = self._frame()

    def paint(self) -> None:
        fighter, inside, build = self.fighter, self.inside, self.build
        if fighter.fallen and fighter.weapon is None:
            self._grave()
            return
        self.canvas.box(self.region, self.edge, self.border, ground="surface")
        if fighter.selected and build is LARGE:
            self._brackets()
        self._character(Region(inside.x, inside.y, inside.width, build.character))
        if self.region.height >= build.height:
            half = Region(inside.x, inside.y + build.character + 1, inside.width, build.weapon)
            self._rule(half.y - 1, self._lie())
            self._weapon(half)
            if self.region.height > build.height:
                self._rule(half.bottom, None if build is LARGE else (_("stops"), DEFENCE_INK))
                self._total(inside.shrink((half.bottom + 1 - inside.y, 0, 0, 0)))
        self._label(self.region.bottom - 1, self._foot())

    def _frame(self) -> tuple[Border, str]:
        fighter = self.fighter
        if fighter.selected and self.build is not LARGE:
            return "double", "accent"
        if fighter.fallen:
            return "dashed", "red"
        if fighter.turned:
            return "dashed", "text" if fighter.struck else "muted"
        return "round", "muted"

    def _brackets(self) -> None:
        """A large card's whole frame would be over 4 KB to send at each move of the selection."""
        x, top, width, height = self.region
        low, level = top + height - 1, "═" * (width - 2)
        self.canvas.text(x, top, f"╔{level}╗", "accent")
        self.canvas.text(x, low, f"╚{level}╝", "accent")
        for y in (top + 1, low - 1):
            self.canvas.text(x, y, "║", "accent")
            self.canvas.text(x + width - 1, y, "║", "accent")

    def _grave(self) -> None:
        region, art = self.region, pictures.grave()
        art = art if region.height > len(art) else (art[0], art[1], art[-1])
        top = region.y + (region.height - len(art) - 1) // 2
        self.canvas.picture(Region(region.x, top, region.width, len(art)), art, "faint")
        name = self.names.card(self.fighter.character)
        self.canvas.text(region.x, top + len(art), name, "faint", region.width, "center")

    def _character(self, half: Region) -> None:
        canvas, fighter = self.canvas, self.fighter
        ink = "muted" if fighter.fallen else "bold"
        if fighter.selected and self.build is LARGE:
            ink = "background bold on accent"
        number = "" if fighter.place is None else str(fighter.place + 1)
        turned = f" {TURNED}" * fighter.turned
        name = shorten(self.names.card(fighter.character), half.width - 2 - len(turned))
        title = [(f"{number} ", self.edge), (name, ink), (turned, "bold")]
        end = canvas.spans(half.x, half.y - 1, title, half.width)
        if end < half.right:
            canvas.text(end, half.y - 1, " ")
        if self.build is LARGE:
            canvas.picture(half.shrink((0, 0, 2, 0)), pictures.portrait(self.face), self.tint)
        elif self._has_miniature():
            corner = Region(half.right - _MINIATURE - 1, half.y, _MINIATURE, half.height)
            canvas.picture(corner, pictures.miniature(self.face), self.tint)
        self._powers(half, fighter.character)

    def _has_miniature(self) -> bool:
        """Only where a mark and the whole word, each with a blank, fit beside it."""
        card, room = self.fighter.character, self.inside.width - _MINIATURE - 4
        words = (self.names.attack_of(card), self.names.defence_of(card))
        return self.build is MEDIUM and all(cell_len(word) <= room for word in words)

    def _weapon(self, half: Region) -> None:
        canvas, fighter = self.canvas, self.fighter
        if fighter.lie is Lie.FACE_DOWN:
            ink = pictures.SIDE_INKS[self.face.side]
            for y in half.line_range:
                canvas.text(half.x, y, "░" * half.width, ink)
            canvas.text(half.x, half.y + (half.height - 1) // 2, " ? ", ink, half.width, "center")
        elif fighter.weapon is None:
            canvas.text(half.x, half.y + (half.height - 1) // 2, "…", "faint", half.width, "center")
        else:
            if self.build is LARGE:
                face = self.names.rules.faces[fighter.weapon]
                left, right = half.shrink((0, 0, 2, 0)).split_vertical(half.width // 2)
                live = not fighter.fallen and fighter.lie not in (Lie.LAST_ROUND, Lie.DISCARD)
                attack_ink = ATTACK_INK if live and not fighter.turned else "faint"
                canvas.picture(left, pictures.attack(face.attack), attack_ink)
                canvas.picture(
                    right, pictures.defence(face.defence), DEFENCE_INK if live else "faint"
                )
            self._powers(half, fighter.weapon)

    def _powers(self, half: Region, card: Card) -> None:
        """A card's attack and defence, on the last two rows of its half."""
        fighter, names = self.fighter, self.names
        attack_ink, defence_ink = "muted" if fighter.turned else "", ""
        if fighter.fallen or (card == fighter.weapon and fighter.lie is Lie.LAST_ROUND):
            attack_ink = defence_ink = "muted"
        elif card == fighter.weapon and fighter.lie is Lie.DISCARD:
            attack_ink = defence_ink = "muted strike"
        elif card == fighter.weapon and fighter.lie is Lie.LIFTED:
            attack_ink = defence_ink = "background bold on accent"
        if card == fighter.wields:
            attack_ink = f"background bold on {ATTACK_INK if fighter.struck else 'accent'}"
        if fighter.defends_with(names.rules, card):
            defence_ink = f"background bold on {DEFENCE_INK}"
        beside = card == fighter.character and self._has_miniature()
        x = half.x + (self.build is LARGE)
        room = half.right - x - beside * (_MINIATURE + 2)
        for y, mark, colour, word, ink in (
            (half.bottom - 2, ATTACK, ATTACK_INK, names.attack_of(card), attack_ink),
            (half.bottom - 1, DEFENCE, DEFENCE_INK, names.defence_of(card), defence_ink),
        ):
            gap = " " * (cell_len(word) + 2 <= room)
            line = [(mark + gap, ink if " on " in ink else colour), (word, ink)]
            self.canvas.spans(x, y, line if word else [(f"{mark} –", "faint")], room)

    def _total(self, region: Region) -> None:
        fighter, names = self.fighter, self.names
        cards = (
            [fighter.character] if fighter.weapon is None else [fighter.character, fighter.weapon]
        )
        stops = listed(names.stopped_by(*cards))
        if self.build is LARGE:
            stops = _("Stops {attacks}", attacks=stops)
            region = region.shrink((0, 0, 0, 1))
            strikes = _("Attacks with {attacks}", attacks=listed(names.strikes(*cards)))
            taken = self.canvas.paragraph(region.shrink((0, 0, 2, 0)), strikes, ATTACK_INK)
            region = region.shrink((taken, 0, 0, 0))
        self.canvas.paragraph(region, stops, DEFENCE_INK)

    def _rule(self, y: int, label: Span | None) -> None:
        left, right = "╟╢" if self.border == "double" else "├┤"
        self.canvas.text(self.region.x, y, left, self.edge)
        self.canvas.text(self.inside.x, y, "─" * self.inside.width, "faint")
        self.canvas.text(self.inside.right, y, right, self.edge)
        self._label(y, label)

    def _label(self, y: int, label: Span | None) -> None:
        if label is not None:
            text, width = shorten(label[0], self.inside.width), self.inside.width
            padded = f" {text} " if cell_len(text) + 2 <= width else text
            self.canvas.text(self.inside.x, y, padded, label[1], width, "center")

    def _lie(self) -> Span | None:
        label = self.fighter.lie_label()
        looks = {
            Lie.FACE_UP: (label, "muted"),
            Lie.LIFTED: (f"← {label} →", "accent bold"),
            Lie.DISCARD: (f"✕ {label}", "background bold on red"),
        }
        return looks.get(self.fighter.lie, (label, "faint")) if label else None

    def _foot(self) -> Span | None:
        fighter, ink = self.fighter, "muted"
        if fighter.fallen:
            ink = "background bold on red"
        elif fighter.chance is not None:
            colour = "green" if fighter.chance == 1 else "yellow" if fighter.chance else "muted"
            ink = f"background bold on {colour}" if fighter.selected else colour
        elif fighter.parries is not None or fighter.struck:
            ink = f"{ATTACK_INK if fighter.parries is None else DEFENCE_INK} bold"
        return (news, ink) if (news := fighter.news()) else None
