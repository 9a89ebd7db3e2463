"""A closer look at any card in sight: on a Project, in a reserve, or among the discards."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.card_groups import card_groups
from nopclient.games.nop.names import card_name, card_use
from nopclient.games.nop.scene import Marks
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.games.nop.faces import paint_project
from nopclient.tui.games.nop.hand import paint_hand

_LIST_WIDTH = 34


class Inspector:
    """A list of the groups of cards in sight, with one of them laid out."""

    def __init__(self, view: MatchView, at: object = None) -> None:
        """`at` is a group's key, or a card in it."""
        self._groups = card_groups(view)
        self._view = view
        self._group = next((n for n, h in enumerate(self._groups) if at in (h.key, *h.cards)), 0)
        self._card = 0

    def follow(self, view: MatchView) -> None:
        key, self._view, self._groups = self._groups[self._group].key, view, card_groups(view)
        self._group = next((n for n, group in enumerate(self._groups) if group.key == key), 0)
        self.point_at(self._card)

    def open(self, group: int) -> None:
        self._group, self._card = group % len(self._groups), 0

    def step_group(self, by: int) -> None:
        self.open(self._group + by)

    def point_at(self, card: int) -> None:
        self._card = card % max(len(self._groups[self._group].cards), 1)

    def step(self, by: int) -> None:
        self.point_at(self._card + by)

    def caption(self) -> str:
        cards = self._groups[self._group].cards
        return card_use(self._view, cards[self._card]) if cards else ""

    def paint(self, canvas: Canvas, top: Region, fan: Region, close: Callable[[], object]) -> None:
        view, group = self._view, self._groups[self._group]
        index, page = top.split_vertical(_LIST_WIDTH)
        canvas.spot(page, close)
        self._paint_index(canvas, canvas.box(index, title=[(_("On the table"), "muted")]))
        page = page.shrink((0, 1, 0, 2))
        if group.project is not None:
            face = Region(page.x, page.y, min(page.width, 40), 8 if page.height >= 11 else 5)
            paint_project(canvas, view, group.project, face, Marks())
            canvas.paragraph(page.shrink((face.height, 0, 0, 1)), group.describe(view))
        elif group.key == "discards":
            about = _("The discards, from the latest. They become the new pile when it runs out.")
            rows = canvas.paragraph(page.shrink((1, 0, 0, 1)), about)
            names = ", ".join(card_name(view, card) for card in group.cards)
            canvas.paragraph(page.shrink((rows + 2, 0, 1, 1)), names, "muted")
        if group.cards:
            paint_hand(canvas, view, fan, group.cards, self._card, self.point_at)
        elif group.in_play or group.project is None:
            middle = fan.y + fan.height // 2
            canvas.text(fan.x, middle, _("No cards here yet."), "muted", fan.width, "center")

    def _paint_index(self, canvas: Canvas, region: Region) -> None:
        last_first = max(len(self._groups) - region.height, 0)
        first = min(max(self._group - region.height // 2, 0), last_first)
        for y, place in zip(region.line_range, range(first, len(self._groups)), strict=False):
            group, row = self._groups[place], Region(region.x, y, region.width, 1)
            here = place == self._group
            canvas.fill(row, "accent" if here else "background")
            canvas.text(row.x + 1, y, group.owner, "background" if here else "muted", 11)
            canvas.text(
                row.x + 13, y, group.label, "background bold" if here else "", row.width - 13
            )
            canvas.spot(row, partial(self.open, place))
        if first:
            canvas.text(region.right, region.y, "↑", "accent bold")
        if first < last_first:
            canvas.text(region.right, region.bottom - 1, "↓", "accent bold")
