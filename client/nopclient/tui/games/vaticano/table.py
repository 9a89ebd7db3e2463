"""Vaticano's table: what the keys and the mouse do, and how its parts are put together."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.vaticano import event_text, rulebook, scene
from nopclient.games.vaticano.names import names_of
from nopclient.games.vaticano.selection import VaticanoSelection
from nopclient.games.vaticano.stages import Aiming, Arming, Exchanging, Stage
from nopclient.i18n import _, pgettext
from nopclient.model.table.match import MatchModel
from nopclient.tui.drawing.canvas import Canvas, Span
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.games.vaticano import arena, closeup, legend
from nopclient.tui.games.vaticano.fighter import FighterPainter
from nopclient.tui.games.vaticano.guide import guide
from nopclient.tui.games.vaticano.layout import VaticanoLayout, lay_out, place_in
from nopclient.tui.games.vaticano.pictures import ATTACK_INK, DEFENCE_INK
from nopclient.tui.table.moment import Moment
from nopclient.tui.table.widget import GameTable
from nopclient.tui.widgets.page import NoticePopup
from nopcore.games.vaticano.cards import SIDES
from nopcore.games.vaticano.moves import Attacked, Event, RoundBegan, StalemateWarned
from nopcore.games.vaticano.rules import TEAM
from nopcore.games.vaticano.view import Task
from nopcore.text import N_

_NUMBERS = {str(place + 1): place for place in range(TEAM)}
_ACROSS = {"left": -1, "right": 1}


class VaticanoTable(GameTable):
    """Vaticano's table."""

    cues: ClassVar[Mapping[str, str]] = {
        **GameTable.cues,
        "arm": N_("Enter arms it; Space or a click lifts a card."),
        "keep": N_("Space marks a card to exchange; Enter keeps all."),
        "exchange": N_("Enter exchanges what is marked. Then you arm."),
        "next": N_("Enter shows the next deal."),
        "how-to-arm": N_("Enter arms; Space would lift a card to swap it."),
        "how-to-attack": N_("←→ and ↑↓ pick; Enter aims; ←→ reach Owl; Enter strikes."),
        "how-to-wield": N_("←→ pick the attacker, ↑ his own attack, and ↓ his card's."),
        "how-to-exchange": N_("Space marks it, and Enter exchanges it."),
    }

    def __init__(self, model: MatchModel) -> None:
        super().__init__(model)
        assert isinstance(model.selection, VaticanoSelection)
        self.selection = model.selection
        self.inspected: tuple[int, int] | None = None
        """A seat, and a place in its team."""

    def region_of(self, seat: int, place: int) -> Region:
        layout = self._layout_now()
        return place_in(layout.near if seat == scene.near_seat(self.view) else layout.far, place)

    def update(self, old: MatchView, new_events: Sequence[Event]) -> None:
        if self.selection.finale:
            self.inspected = None
            return
        for moment in filter(None, map(self._moment, new_events)):
            self.celebrate(moment)
        if self.view.winners and not old.winners:
            self.celebrate(Moment(_("MATCH OVER"), self.selection.prompt().text, frames=12))

    @property
    def inspecting(self) -> bool:
        return self.inspected is not None

    def stop_inspecting(self) -> None:
        self.inspected = None

    def handle(self, key: str) -> None:
        selection, stage = self.selection, self.selection.live
        if self.inspected is not None:
            self._browse(key, *self.inspected)
        elif key == "enter":
            selection.confirm()
        elif key in ("escape", "backspace") or (key == "space" and selection.finale):
            selection.back()
        elif key == "i" and not selection.finale:
            self.inspected = self._under_cursor()
        elif key in _NUMBERS:
            selection.pick(_NUMBERS[key])
        elif key in ("up", "down"):
            selection.wield(with_card=key == "down")
        elif key == "space" or (key == "tab" and isinstance(stage, Aiming)):
            selection.toggle()
        elif key in _ACROSS and stage is not None:
            stage.step(_ACROSS[key])

    def keys(self) -> Sequence[Key]:
        if self.selection.finale:
            return [Key("enter", _("Enter"), self.selection.verb())]
        if self.inspected is not None:
            return [Key("right", "←→↑↓", _("Card")), Key("escape", "Esc", _("Close"))]
        stage = self.selection.live
        inspect = Key("i", "i", _("Inspect"), minor=stage is not None)
        return [inspect] if stage is None else [*_keys_for(stage, self.selection.verb()), inspect]

    def guide(self) -> Sequence[Sequence[Span]]:
        return guide()

    def paint(self, canvas: Canvas) -> None:
        view, layout, finale = self.view, self._layout_now(), self.selection.finale
        stage = self.selection.live
        if layout.header.height:
            arena.paint_header(canvas, layout, view, game_over=bool(finale))
        paint_legend = legend.paint_strip if layout.log is None else legend.paint_box
        paint_legend(canvas, layout.legend, view, stage.kind if isinstance(stage, Aiming) else "")
        canvas.spot(layout.legend, self._show_legend)
        if layout.log is not None:
            self.paint_log(canvas, layout.log)
        if finale:
            arena.paint_finale(canvas, layout, view, *finale)
            canvas.spot(layout.field, self.selection.back)
            self.paint_prompt(canvas, layout.prompt)
            return
        self._paint_field(canvas, layout)
        self.paint_prompt(canvas, layout.prompt)
        # In a lower arena a moment would hide the very cards that it tells of.
        if layout.arena.height >= 4 and self.inspected is None:
            self.paint_moment(canvas, layout.arena)

    def _paint_field(self, canvas: Canvas, layout: VaticanoLayout) -> None:
        view, names, near = self.view, names_of(self.view.game), scene.near_seat(self.view)
        between = arena.paint_sides(canvas, layout.arena, view, large=layout.log is not None)
        if layout.log is None:
            self.paint_log(canvas, between, framed=False)
        else:
            arena.paint_clash(canvas, between, view)
        teams = [scene.fighters(view, seat, self.selection.stage) for seat in (0, 1)]
        for seat, team in enumerate(teams):
            for place, fighter in enumerate(team):
                if self.inspected is not None:
                    fighter.selected = self.inspected == (seat, place)
                region = self.region_of(seat, place)
                FighterPainter(canvas, names, fighter, region, layout.build).paint()
                inspect = partial(self._inspect, seat, place)
                halves = region.split_horizontal(layout.build.character + 1)
                for on_card, half in enumerate(halves):
                    canvas.spot(half, partial(self._click, seat, place, bool(on_card)), inspect)
        if self.inspected is not None:
            seat, place = self.inspected
            field = layout.field
            y = layout.near.y - closeup.HEIGHT if seat == near else layout.far.bottom
            panel = Region(field.x, max(y, layout.header.y), field.width, closeup.HEIGHT)
            closeup.paint_closeup(canvas, panel, names, teams[seat][place])
            canvas.spot(panel, partial(self.handle, "escape"), partial(self.handle, "escape"))

    def _layout_now(self) -> VaticanoLayout:
        view = self.view
        arming = (
            view.seat is not None
            and scene.between_rounds(view)
            and view.public.tasks[view.seat] is not Task.EXCHANGE
            and not view.open_hands
        )
        return lay_out(*self.size, arming)

    def _click(self, seat: int, place: int, on_card: bool) -> None:
        if self.inspected is not None or not self.selection.tap(seat, place, on_card):
            self._inspect(seat, place)

    def _inspect(self, seat: int, place: int) -> None:
        self.inspected = None if self.inspected == (seat, place) else (seat, place)

    def _under_cursor(self) -> tuple[int, int]:
        near, stage = scene.near_seat(self.view), self.selection.stage
        if isinstance(stage, Aiming) and stage.target is not None:
            return 1 - near, stage.target
        return near, 0 if stage is None else stage.cursor

    def _browse(self, key: str, seat: int, place: int) -> None:
        if key in _ACROSS:
            self.inspected = seat, (place + _ACROSS[key]) % TEAM
        elif key in _NUMBERS:
            self.inspected = seat, _NUMBERS[key]
        elif key in ("up", "down", "tab"):
            self.inspected = 1 - seat, place
        elif key in ("escape", "enter", "space", "i"):
            self.inspected = None

    def _show_legend(self) -> None:
        lines = [line for side in SIDES for line in rulebook.legend(names_of(self.view.game), side)]
        self.app.push_screen(NoticePopup(_("Legend"), *lines))

    def _moment(self, event: Event) -> Moment | None:
        view = self.view
        match event:
            case RoundBegan():
                return Moment(_("THE LOT"), event_text.lot(view, event), frames=6)
            case Attacked(stopped_by=None):
                return Moment(_("A FALL"), event_text.tell(view, event), ATTACK_INK, frames=6)
            case Attacked():
                return Moment(_("STOPPED"), event_text.tell(view, event), DEFENCE_INK, frames=6)
            case StalemateWarned():
                return Moment(_("STALEMATE"), event_text.tell(view, event), "yellow", frames=14)
        return None


def _keys_for(stage: Stage, verb: str) -> list[Key]:
    confirm, space = Key("enter", _("Enter"), verb), _("Space")
    back = Key("escape", "Esc", _("Back"), minor=True)
    across = Key("right", "←→", _("Card"), minor=True)
    weapon = Key("down", "↑↓", _("Weapon"), minor=True)
    match stage:
        case Aiming(target=None):
            return [Key("right", "←→", _("Attacker")), weapon, confirm]
        case Aiming():
            return [Key("right", "←→", pgettext("attack", "Target")), weapon, confirm, back]
        case Arming(held=None):
            return [across, Key("space", space, _("Lift")), confirm]
        case Exchanging():
            return [across, Key("space", space, _("Mark")), confirm]
    return [Key("right", "←→", _("Carry")), Key("space", space, verb), back]


TABLE = VaticanoTable
