"""NOP's table: what the keys and the mouse do, and how its parts are put together."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop import scene
from nopclient.games.nop.preview import CardPlay
from nopclient.games.nop.selection import NopSelection
from nopclient.i18n import _
from nopclient.model.table.match import MatchModel
from nopclient.tui.drawing.canvas import Canvas, Span, badge, span_width
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.games.nop import layout, piles
from nopclient.tui.games.nop.guide import guide
from nopclient.tui.games.nop.hand import NUMBER_KEYS, paint_hand
from nopclient.tui.games.nop.inspector import Inspector
from nopclient.tui.games.nop.layout import NopLayout
from nopclient.tui.games.nop.moments import moment_for
from nopclient.tui.games.nop.seats import Seats
from nopclient.tui.games.nop.short_log import short_form
from nopclient.tui.table.watchers import watchers_span
from nopclient.tui.table.widget import GameTable
from nopcore.games.interface import Card
from nopcore.games.nop.moves import Pass
from nopcore.text import N_

_ACROSS = {"left": -1, "right": 1}
_DOWN = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}


class NopTable(GameTable):
    """NOP's table."""

    cues: ClassVar[Mapping[str, str]] = {
        **GameTable.cues,
        "start": N_("Enter starts it."),
        "pass": N_("Enter passes."),
        "draw": N_("Enter passes, and you draw a card."),
        "how-to-pick": N_("Pick it with ← → or a click, and press Enter."),
        "how-to-aim": N_("↑ ↓ aim the card."),
        "how-to-pass": N_("Press p to pass."),
        "how-to-open": N_("The key for that is o. At any table, ? shows the rules."),
    }

    def __init__(self, model: MatchModel) -> None:
        super().__init__(model)
        assert isinstance(model.selection, NopSelection)
        self.selection = model.selection
        self.inspector: Inspector | None = None

    def update(self, old: MatchView, new_events: Sequence[Any]) -> None:
        if self.inspector is not None:
            self.inspector.follow(self.view)
        if moment := moment_for(self.view, old, new_events):
            self.celebrate(moment)

    @property
    def inspecting(self) -> bool:
        return self.inspector is not None

    def stop_inspecting(self) -> None:
        self.inspector = None

    def guide(self) -> Sequence[Sequence[Span]]:
        return guide()

    # Keys

    def keys(self) -> Sequence[Key]:
        selection, enter, back = self.selection, _("Enter"), Key("escape", "Esc", _("Back"))
        if self.inspector is not None:
            return [Key("down", "↑↓", _("Pile")), Key("right", "←→", _("Card"), minor=True), back]
        look = Key("i", "i", _("Inspect"), minor=bool(self.view.legal))
        if not self.view.legal:
            return [look] if self.view.locked or not selection.hand else [self._card_key(), look]
        confirm = [Key("enter", enter, verb)] if (verb := selection.verb()) else []
        if selection.picking:
            project = Key("right", "←→", _("Project"), minor=True)
            return [project, *confirm, back if selection.opening else look]
        if selection.second_thoughts:
            return [*confirm, back]
        aim = [Key("down", "↑↓", _("Aim"))] * (len(selection.ways) > 1)
        play = [] if selection.move == Pass() else [*aim, *confirm]
        return [self._card_key(), *play, Key("p", "p", _("Pass")), look]

    def _card_key(self) -> Key:
        return Key("right", "←→", _("Card"), minor=True)

    def handle(self, key: str) -> None:
        selection = self.selection
        if self.inspector is not None:
            self._browse(self.inspector, key)
        elif key in ("i", "d"):
            self._look("discards" if key == "d" else self._aimed_at())
        elif self.view.own_seat is None:
            return
        elif key in _ACROSS or (key in _DOWN and selection.picking):
            selection.step((_ACROSS | _DOWN)[key])
        elif key in _DOWN:
            selection.next_way(_DOWN[key])
        elif len(key) == 1 and key in NUMBER_KEYS:
            selection.point_at(NUMBER_KEYS.index(key))
        elif key == "escape":
            selection.back()
        elif key == "enter":
            selection.confirm()
        elif key == "p":
            selection.pass_turn()
        elif key == "o":
            selection.open_another()

    def _browse(self, inspector: Inspector, key: str) -> None:
        if key in _ACROSS:
            inspector.step(_ACROSS[key])
        elif key in _DOWN:
            inspector.step_group(_DOWN[key])
        elif len(key) == 1 and key in NUMBER_KEYS:
            inspector.point_at(NUMBER_KEYS.index(key))
        elif key in ("escape", "enter", "i", "d"):
            self.inspector = None

    def _look(self, at: object = None) -> None:
        self.inspector = Inspector(self.view, at)

    def _aimed_at(self) -> Card | None:
        move = self.selection.move
        return move.project if isinstance(move, CardPlay) else None

    # The mouse

    def _click_project(self, project: Card) -> None:
        if not self.selection.tap_project(project):
            self._look(project)

    def on_mouse_scroll_down(self) -> None:
        self.press("right" if self.inspector is None else "down")

    def on_mouse_scroll_up(self) -> None:
        self.press("left" if self.inspector is None else "up")

    # Painting

    def paint(self, canvas: Canvas) -> None:
        if canvas.width < layout.LEAST.width or canvas.height < layout.LEAST.height:
            return
        if self.inspector is not None:
            plan = layout.lay_out(self.view, canvas.width, canvas.height, with_hand=True)
            self.inspector.paint(canvas, plan.board, plan.hand, partial(self.handle, "escape"))
            self._paint_header(canvas, plan.header)
            self.paint_prompt(canvas, plan.prompt, self.inspector.caption())
            return
        me = self.view.own_seat
        plan = layout.lay_out(self.view, canvas.width, canvas.height, with_hand=me is not None)
        self._paint_header(canvas, plan.header)
        self._paint_seats(canvas, plan)
        self._paint_log(canvas, plan.log_beside_picker if self.selection.picking else plan.log)
        if plan.middle.height >= layout.PILE_ROWS and plan.middle.width >= 64:
            piles.paint_piles(canvas, self.view, plan.middle, partial(self._look, "discards"))
        if me is not None:
            self._paint_own(canvas, plan)
        self.paint_prompt(canvas, plan.prompt)
        self.paint_moment(canvas, self._stage(plan))

    def _paint_header(self, canvas: Canvas, region: Region) -> None:
        view = self.view
        facts = " · ".join(scene.counts(view))
        canvas.fill(region, "panel")
        width = region.width - span_width([(facts, "")]) - 2
        title = [badge(view.game.title, "accent"), (f" {view.short_table_name}", "bold")]
        canvas.spans(region.x, region.y, [*title, *watchers_span(view)], width)
        canvas.text(region.x + width + 1, region.y, facts, "muted")
        canvas.spot(region.shrink((0, 0, 0, width)), partial(self._look, "discards"))

    def _paint_log(self, canvas: Canvas, region: Region) -> None:
        """Every rival's latest move comes before whole sentences, and before the frame."""
        rivals, rows = len(self.view.seats) - 1, region.height - 2
        tight = rivals >= 3 and rows < 2 * rivals and region.width < 60
        framed = rows >= max(3, rivals)
        self.paint_log(canvas, region, framed, short_form if tight else None)

    def _paint_seats(self, canvas: Canvas, plan: NopLayout) -> None:
        marks, passed = scene.project_marks(self.selection), scene.just_passed(self.view)
        Seats(canvas, self.view, marks, passed, self._click_project, self._look).paint(plan.places)

    def _paint_own(self, canvas: Canvas, plan: NopLayout) -> None:
        view, selection, own = self.view, self.selection, plan.places[-1]
        waiting = view.decision is None or selection.picking
        dimmed = [card for card in selection.hand if not (waiting or selection.playable(card))]
        cursor = None if selection.picking else selection.in_hand
        click = (lambda _place: None) if selection.picking else selection.tap_card
        if selection.hand:
            paint_hand(canvas, view, plan.hand, selection.hand, cursor, click, dimmed)
        if selection.picking:
            heading, place = selection.heading(), selection.in_reserve
            piles.paint_reserve(
                canvas, view, plan.picker, own.plate_rows, heading, place, selection.tap_card
            )
            return
        spare = layout.beside_cards(view, own)
        if spare.width >= 12 and selection.reserve:
            piles.paint_reserve_list(canvas, view, spare, selection.reserve)
            canvas.spot(spare, partial(self._look, selection.reserve[0]))
        if selection.may_open:
            offer = badge(_("o: open another Project"), "green")
            width = span_width([offer])
            spot = Region(own.region.right - 1 - width, own.region.y + own.plate_rows - 1, width, 1)
            canvas.text(spot.x, spot.y, *offer)
            canvas.spot(spot, selection.open_another)

    def _stage(self, plan: NopLayout) -> Region:
        """A moment covers the log, which says the same, unless the reserve lies there."""
        if self.view.winners:
            return plan.board
        if plan.picker.overlaps(plan.log) and self.selection.picking:
            return plan.board._replace(height=max(plan.picker.y - 1, 4))
        return plan.log


TABLE = NopTable
