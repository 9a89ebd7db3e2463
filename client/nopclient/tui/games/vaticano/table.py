"""Vaticano's table: it holds the selection, takes keys and clicks, and has the parts drawn."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.vaticano import event_text, rulebook, scene
from nopclient.games.vaticano.names import names_of
from nopclient.games.vaticano.prompt import after_game, keys_for, prompt
from nopclient.games.vaticano.selection import Aiming, Stage, begin
from nopclient.i18n import _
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
from nopcore.games.vaticano.moves import Attacked, Event, GameWon, Move, RoundBegan, StalemateWarned
from nopcore.games.vaticano.rules import TEAM
from nopcore.games.vaticano.view import Task

_NUMBERS = {str(place + 1): place for place in range(TEAM)}
_ACROSS = {"left": -1, "right": 1}


class VaticanoTable(GameTable):
    def __init__(self, view: MatchView) -> None:
        super().__init__(view)
        self.choice: Stage | None = None
        self.inspected: tuple[int, int] | None = None
        """A seat, and a place in its team."""
        self._decision: object = None
        self._finale_seen: object = None

    @property
    def finale(self) -> tuple[Attacked, GameWon] | None:
        """The end of a game, which stays over the next deal until the player puts it away."""
        view = self.view
        moved_on = view.seat is not None and view.decision is None and not view.winners
        resigned = view.winners != view.public.winners
        if moved_on or resigned or self._finale_seen == view.public.teams:
            return None
        return scene.game_just_won(view)

    def region_of(self, seat: int, place: int) -> Region:
        layout = self._layout_now()
        return place_in(layout.near if seat == scene.near_seat(self.view) else layout.far, place)

    def update(self, old: MatchView | None, new_events: Sequence[Event]) -> None:
        view = self.view
        # The enemy's move while both are arming must not undo the player's work.
        decision = (view.seat, view.decision, view.private, view.public.teams)
        if decision != self._decision:
            self._decision, self.choice = decision, None
        if self.choice is None and view.legal:
            self.choice = begin(view)
        elif view.decision is None:
            self.choice = None
        if self.finale:
            self.inspected = None
            return
        for moment in filter(None, map(self._moment, new_events)):
            self.celebrate(moment)
        if view.winners and old is not None and not old.winners:
            self.celebrate(Moment(_("MATCH OVER"), prompt(view, None), frames=12))

    def select(self, move: Move) -> None:
        self._put_finale_away()
        self.inspected = None
        if self.choice is not None:
            self.choice.adopt(move)

    def handle(self, key: str) -> None:
        if self.finale:
            if key in ("enter", "space", "escape"):
                self._put_finale_away()
        elif self.inspected is not None:
            self._browse(key, *self.inspected)
        elif key == "i":
            self.inspected = self._under_cursor()
        elif (choice := self._live()) is not None:
            self._choose_by(key, choice)

    def keys(self) -> Sequence[Key]:
        if self.finale:
            label = _("See the table") if self.view.winners else _("Next game")
            return [Key("enter", _("Enter"), label)]
        if self.inspected is not None:
            return [Key("right", "←→↑↓", _("Card")), Key("escape", "Esc", _("Close"))]
        choice = self._live()
        inspect = Key("i", "i", _("Inspect"), minor=choice is not None)
        return [inspect] if choice is None else [*keys_for(choice), inspect]

    def selected(self) -> Move | None:
        choice = self._live()
        aimed = isinstance(choice, Aiming) and choice.target is not None
        return choice.confirm() if choice and aimed else None

    def interlude(self) -> str:
        return _("END OF GAME {game}", game=sum(self.view.public.wins)) if self.finale else ""

    def guide(self) -> Sequence[Sequence[Span]]:
        return guide()

    def paint(self, canvas: Canvas) -> None:
        view, layout, finale = self.view, self._layout_now(), self.finale
        choice = None if finale else self._live()
        if layout.header.height:
            arena.paint_header(canvas, layout, view, game_over=bool(finale))
        paint_legend = legend.paint_strip if layout.log is None else legend.paint_box
        paint_legend(canvas, layout.legend, view, choice.kind if isinstance(choice, Aiming) else "")
        canvas.spot(layout.legend, self._show_legend)
        if layout.log is not None:
            self.paint_log(canvas, layout.log)
        if finale:
            arena.paint_finale(canvas, layout, view, *finale)
            canvas.spot(layout.field, self._put_finale_away)
            self.paint_prompt(canvas, layout.prompt, after_game(view, finale[1]))
            return
        self._paint_field(canvas, layout)
        self.paint_prompt(canvas, layout.prompt, prompt(view, choice))
        # In a lower arena a moment would hide the very cards that it tells of.
        if layout.arena.height >= 4 and self.inspected is None:
            self.paint_moment(canvas, layout.arena)

    def _paint_field(self, canvas: Canvas, layout: VaticanoLayout) -> None:
        view, names, near = self.view, names_of(self.view.game), scene.near_seat(self.view)
        between = arena.paint_sides(canvas, layout.arena, view)
        if layout.log is None:
            self.paint_log(canvas, between, framed=False)
        else:
            arena.paint_clash(canvas, between, view)
        teams = [scene.fighters(view, seat, self.choice) for seat in (0, 1)]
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

    def _live(self) -> Stage | None:
        return None if self.view.locked else self.choice

    def _choose_by(self, key: str, choice: Stage) -> None:
        if key in _ACROSS:
            choice.step(_ACROSS[key])
        elif key in _NUMBERS:
            self._pick(choice, _NUMBERS[key])
        elif key == "space" or (key in ("up", "down", "tab") and isinstance(choice, Aiming)):
            choice.toggle()
            if isinstance(choice, Aiming) and not choice.has_two_attacks:
                self.tell(_("That card has no attack."))
        elif key in ("escape", "backspace"):
            choice.back()
        elif key == "enter" and (move := choice.confirm()) is not None:
            self.choose(move)

    def _pick(self, choice: Stage, place: int) -> None:
        seat = self.view.sight.seat
        aiming = isinstance(choice, Aiming) and choice.target is not None
        if not self._objects(1 - seat if aiming else seat, place, choice):
            choice.pick(place)

    def _objects(self, seat: int, place: int, choice: Stage) -> bool:
        """Whether a character cannot be picked; if so, the player is told why."""
        board = self.view.public
        name = names_of(self.view.game).fighter(board, seat, place)
        if board.teams[seat][place].fallen:
            self.tell(_("{name} has fallen.", name=name))
        elif seat == self.view.seat and place not in choice.places:
            self.tell(_("{name} has already attacked in this round.", name=name))
        else:
            return False
        return True

    def _click(self, seat: int, place: int, on_card: bool) -> None:
        choice, mine = self._live(), seat == self.view.seat
        if self.inspected is not None or choice is None or not (mine or isinstance(choice, Aiming)):
            self._inspect(seat, place)
        elif self._objects(seat, place, choice):
            return
        elif not isinstance(choice, Aiming):
            choice.pick(place)
        elif mine:
            choice.wield(place, on_card)
            if on_card and not choice.has_two_attacks:
                self.tell(_("That card has no attack."))
        elif choice.target == place:
            self.handle("enter")
        else:
            choice.aim(place)

    def _inspect(self, seat: int, place: int) -> None:
        self.inspected = None if self.inspected == (seat, place) else (seat, place)

    def _under_cursor(self) -> tuple[int, int]:
        near, choice = scene.near_seat(self.view), self.choice
        if isinstance(choice, Aiming) and choice.target is not None:
            return 1 - near, choice.target
        return near, 0 if choice is None else choice.cursor

    def _browse(self, key: str, seat: int, place: int) -> None:
        if key in _ACROSS:
            self.inspected = seat, (place + _ACROSS[key]) % TEAM
        elif key in _NUMBERS:
            self.inspected = seat, _NUMBERS[key]
        elif key in ("up", "down", "tab"):
            self.inspected = 1 - seat, place
        elif key in ("escape", "enter", "space", "i"):
            self.inspected = None

    def _put_finale_away(self) -> None:
        if self.finale:
            self._finale_seen = self.view.public.teams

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


TABLE = VaticanoTable
