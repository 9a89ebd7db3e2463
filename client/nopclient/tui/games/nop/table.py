"""NOP's table: what the keys and the mouse do, and how its parts are put together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.geometry import Region

from nopclient.connection.view import MatchView
from nopclient.games.nop.names import rules_of
from nopclient.games.nop.preview import CardPlay, Preview, preview
from nopclient.games.nop.prompt import prompt
from nopclient.games.nop.selection import NopSelection
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas, Span, badge, span_width
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.games.nop import layout, piles
from nopclient.tui.games.nop.faces import Marks
from nopclient.tui.games.nop.guide import guide
from nopclient.tui.games.nop.hand import NUMBER_KEYS, paint_hand
from nopclient.tui.games.nop.inspector import Inspector
from nopclient.tui.games.nop.moments import latest_moves, moment_for
from nopclient.tui.games.nop.seats import Seats
from nopclient.tui.games.nop.short_log import short_form
from nopclient.tui.table.widget import GameTable, table_name
from nopcore.games.interface import Card
from nopcore.games.nop.moves import Move, Pass, Passed
from nopcore.games.nop.view import Board, Phase

_ACROSS = {"left": -1, "right": 1}
_DOWN = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}


class NopTable(GameTable):
    def __init__(self, view: MatchView) -> None:
        super().__init__(view)
        self.selection = NopSelection(view)
        self.inspector: Inspector | None = None
        self._clicked: Move | None = None
        """The move that the last click set up. Only a second click on it makes it."""

    def update(self, old: MatchView | None, new_events: Sequence[Any]) -> None:
        self.selection.follow(self.view)
        if self.inspector is not None:
            self.inspector.follow(self.view)
        if old is not None:
            if old.decision != self.view.decision:
                self._clicked = None
            if moment := moment_for(self.view, old, new_events):
                self.celebrate(moment)

    def select(self, move: Move) -> None:
        self.inspector = self._clicked = None
        self.selection.select(move)

    def selected(self) -> Move | None:
        return self.selection.move if self.inspector is None else None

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
        if selection.picking:
            keys = [Key("right", "←→", _("Project"), minor=True), Key("enter", enter, _("Start"))]
            return [*keys, back] if selection.opening else [*keys, look]
        if selection.passing:
            return [Key("enter", enter, _("Pass")), back]
        keys = [self._card_key()]
        if len(selection.ways) > 1:
            keys.append(Key("down", "↑↓", _("Aim")))
        if selection.ways:
            keys.append(Key("enter", enter, _("Play")))
        return [*keys, Key("p", "p", _("Pass")), look]

    def _card_key(self) -> Key:
        return Key("right", "←→", _("Card"), minor=True)

    def handle(self, key: str) -> None:
        selection, self._clicked = self.selection, None
        if self.inspector is not None:
            self._browse(self.inspector, key)
        elif key in ("i", "d"):
            self._look("discards" if key == "d" else self._aimed_at())
        elif layout.seated(self.view) is None:
            return
        elif key in _ACROSS or (key in _DOWN and selection.picking):
            selection.step((_ACROSS | _DOWN)[key])
        elif key in _DOWN:
            selection.next_way(_DOWN[key])
        elif len(key) == 1 and key in NUMBER_KEYS:
            selection.point_at(NUMBER_KEYS.index(key))
        elif key == "escape" and (selection.opening or selection.passing):
            selection.opening = selection.passing = False
        elif key == "enter" and self.view.legal:
            self._confirm()
        elif key == "p" and Pass() in self.view.legal:
            self._pass()
        elif key == "o" and self.view.legal:
            self._open_another()

    def _browse(self, inspector: Inspector, key: str) -> None:
        if key in _ACROSS:
            inspector.step(_ACROSS[key])
        elif key in _DOWN:
            inspector.step_group(_DOWN[key])
        elif len(key) == 1 and key in NUMBER_KEYS:
            inspector.point_at(NUMBER_KEYS.index(key))
        elif key in ("escape", "enter", "i", "d"):
            self.inspector = None

    def _confirm(self) -> None:
        if (move := self.selection.move) is not None:
            self.choose(move)

    def _pass(self) -> None:
        if self.selection.passing or not self.selection.useful():
            self.choose(Pass())
        else:
            self.selection.select(Pass())

    def _open_another(self) -> None:
        if self.selection.may_open:
            self.selection.opening, self.selection.passing = not self.selection.opening, False
        elif not self.selection.picking:
            self.tell(_("You cannot open another Project now. Press ? to read when you can."))

    def _look(self, at: object = None) -> None:
        self.inspector = Inspector(self.view, at)

    def _aimed_at(self) -> Card | None:
        move = self.selection.move
        return move.project if isinstance(move, CardPlay) else None

    # The mouse

    def _click_card(self, place: int) -> None:
        self.selection.point_at(place)
        self._click_again()

    def _click_project(self, project: Card) -> None:
        ways = [play for play in self.selection.ways if play.project == project]
        if not (ways and self.view.legal):
            self._look(project)
            return
        if self.selection.move not in ways:
            self.selection.select(ways[0])
        self._click_again()

    def _click_again(self) -> None:
        move = self.selection.move
        if move is not None and move == self._clicked and not isinstance(move, Pass):
            self.choose(move)
        else:
            self._clicked = move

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
        me, move = layout.seated(self.view), self.selection.move
        plan = layout.lay_out(self.view, canvas.width, canvas.height, with_hand=me is not None)
        previewed = preview(self.view, move) if isinstance(move, CardPlay) else None
        self._paint_header(canvas, plan.header)
        self._paint_seats(canvas, plan, previewed)
        self._paint_log(canvas, plan.log)
        if plan.middle.height >= layout.PILE_ROWS and plan.middle.width >= 64:
            piles.paint_piles(canvas, self.view, plan.middle, partial(self._look, "discards"))
        if me is not None:
            self._paint_own(canvas, plan)
        shorter = [previewed.text] if previewed else []
        self.paint_prompt(canvas, plan.prompt, *prompt(self.selection, previewed), shorter)
        self.paint_moment(canvas, self._stage(plan))

    def _paint_header(self, canvas: Canvas, region: Region) -> None:
        view = self.view
        board: Board = view.public
        facts = " · ".join(
            [
                _("First to {target}", target=rules_of(view).target),
                _("Round {round}", round=board.round),
                _("Pile {count}", count=board.pile_size),
                _("Discards {count}", count=len(board.discards)),
            ]
        )
        canvas.fill(region, "panel")
        width = region.width - span_width([(facts, "")]) - 2
        title = [badge(view.game.title, "accent"), (f" {table_name(view)}", "bold")]
        canvas.spans(region.x, region.y, title, width)
        canvas.text(region.x + width + 1, region.y, facts, "muted")
        canvas.spot(region.shrink((0, 0, 0, width)), partial(self._look, "discards"))

    def _paint_log(self, canvas: Canvas, region: Region) -> None:
        """Every rival's latest move comes before whole sentences, and before the frame."""
        rivals, rows = len(self.view.seats) - 1, region.height - 2
        tight = rivals >= 3 and rows < 2 * rivals and region.width < 60
        framed = rows >= max(3, rivals)
        self.paint_log(canvas, region, framed, short_form if tight else None)

    def _paint_seats(
        self, canvas: Canvas, plan: layout.NopLayout, previewed: Preview | None
    ) -> None:
        marks, latest = {}, latest_moves(self.view)
        if previewed is not None:
            marks = {play.project: Marks("lit") for play in self.selection.ways}
            marks[self.selection.ways[self.selection.way].project] = Marks("aimed")
            if previewed.onto is not None:
                marks[previewed.onto] = replace(
                    marks.get(previewed.onto, Marks()), fills=previewed.fills
                )
        for project in (move.project for move in latest if not isinstance(move, Passed)):
            marks[project] = replace(marks.get(project, Marks()), last=True)
        passed = {move.seat for move in latest if isinstance(move, Passed)}
        Seats(canvas, self.view, marks, passed, self._click_project, self._look).paint(plan.places)

    def _paint_own(self, canvas: Canvas, plan: layout.NopLayout) -> None:
        view, selection, own = self.view, self.selection, plan.places[-1]
        waiting = view.decision is None or selection.picking
        dimmed = (
            [] if waiting else [card for card in selection.hand if not selection.playable(card)]
        )
        cursor = None if selection.picking else selection.in_hand
        click = (lambda _place: None) if selection.picking else self._click_card
        if selection.hand:
            paint_hand(canvas, view, plan.hand, selection.hand, cursor, click, dimmed)
        if selection.picking:
            piles.paint_reserve(
                canvas, view, plan.picker, self._heading(), selection.in_reserve, self._click_card
            )
            return
        spare = layout.beside_cards(view, own)
        if spare.width >= 12 and selection.reserve:
            piles.paint_reserve_list(canvas, view, spare, selection.reserve)
            canvas.spot(spare, partial(self._look, selection.reserve[0]))
        if selection.may_open:
            offer = badge(_("o: open another Project"), "green")
            spot = Region(own.region.right - 1, own.region.y, 0, 1).grow(
                (0, 0, 0, span_width([offer]))
            )
            canvas.text(spot.x, spot.y, *offer)
            canvas.spot(spot, self._open_another)

    def _heading(self) -> str:
        if self.selection.opening:
            return _("Open another Project")
        if self.view.public.phase is Phase.SETUP:
            return _("Choose your first Project, in secret")
        return _("Choose your next Project")

    def _stage(self, plan: layout.NopLayout) -> Region:
        """A moment covers the log, which says the same, unless the reserve lies there."""
        if self.view.winners:
            return plan.board
        if plan.picker.overlaps(plan.log) and self.selection.picking:
            return plan.board._replace(height=max(plan.picker.y - 1, 4))
        return plan.log


TABLE = NopTable
