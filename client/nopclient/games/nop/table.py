"""NOP's table: what the keys and the mouse do, and how its parts are put together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from textual.geometry import Region

from nopclient.app.drawing.canvas import Canvas, Span, badge, span_width
from nopclient.app.drawing.keybar import Key
from nopclient.app.match.table import GameTable, table_name
from nopclient.games.nop import layout, piles
from nopclient.games.nop.browser import Browser
from nopclient.games.nop.choice import Choice
from nopclient.games.nop.faces import Marks
from nopclient.games.nop.fan import NUMBER_KEYS, paint_fan
from nopclient.games.nop.foresight import Outcome, Play, outcome
from nopclient.games.nop.guide import guide
from nopclient.games.nop.moments import latest_moves, moment_for
from nopclient.games.nop.names import rules_of
from nopclient.games.nop.prompt import prompt
from nopclient.games.nop.seats import Seats
from nopclient.games.nop.short import short_form
from nopclient.i18n import _
from nopclient.view import MatchView
from nopcore.games.interface import Card
from nopcore.games.nop.moves import Move, Pass, Passed
from nopcore.games.nop.view import Board, Phase

_ACROSS = {"left": -1, "right": 1}
_DOWN = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}


class Table(GameTable):
    def __init__(self, view: MatchView) -> None:
        super().__init__(view)
        self.choice = Choice(view)
        self.browser: Browser | None = None
        self._clicked: Move | None = None
        """The move that the last click set up. Only a second click on it makes it."""

    def update(self, old: MatchView | None, new_events: Sequence[Any]) -> None:
        self.choice.follow(self.view)
        if self.browser is not None:
            self.browser.follow(self.view)
        if old is not None:
            if old.decision != self.view.decision:
                self._clicked = None
            if moment := moment_for(self.view, old, new_events):
                self.celebrate(moment)

    def select(self, move: Move) -> None:
        self.browser = self._clicked = None
        self.choice.select(move)

    def selected(self) -> Move | None:
        return self.choice.move if self.browser is None else None

    def guide(self) -> Sequence[Sequence[Span]]:
        return guide()

    # Keys

    def keys(self) -> Sequence[Key]:
        choice, enter, back = self.choice, _("Enter"), Key("escape", "Esc", _("Back"))
        if self.browser is not None:
            return [Key("down", "↑↓", _("Pile")), Key("right", "←→", _("Card"), minor=True), back]
        look = Key("i", "i", _("Inspect"), minor=bool(self.view.legal))
        if not self.view.legal:
            return [look] if self.view.locked or not choice.hand else [self._card_key(), look]
        if choice.picking:
            keys = [Key("right", "←→", _("Project"), minor=True), Key("enter", enter, _("Start"))]
            return [*keys, back] if choice.opening else [*keys, look]
        if choice.passing:
            return [Key("enter", enter, _("Pass")), back]
        keys = [self._card_key()]
        if len(choice.ways) > 1:
            keys.append(Key("down", "↑↓", _("Aim")))
        if choice.ways:
            keys.append(Key("enter", enter, _("Play")))
        return [*keys, Key("p", "p", _("Pass")), look]

    def _card_key(self) -> Key:
        return Key("right", "←→", _("Card"), minor=True)

    def handle(self, key: str) -> None:
        choice, self._clicked = self.choice, None
        if self.browser is not None:
            self._browse(self.browser, key)
        elif key in ("i", "d"):
            self._look("discards" if key == "d" else self._aimed_at())
        elif layout.seated(self.view) is None:
            return
        elif key in _ACROSS or (key in _DOWN and choice.picking):
            choice.step((_ACROSS | _DOWN)[key])
        elif key in _DOWN:
            choice.next_way(_DOWN[key])
        elif len(key) == 1 and key in NUMBER_KEYS:
            choice.point_at(NUMBER_KEYS.index(key))
        elif key == "escape" and (choice.opening or choice.passing):
            choice.opening = choice.passing = False
        elif key == "enter" and self.view.legal:
            self._confirm()
        elif key == "p" and Pass() in self.view.legal:
            self._pass()
        elif key == "o" and self.view.legal:
            self._open_another()

    def _browse(self, browser: Browser, key: str) -> None:
        if key in _ACROSS:
            browser.step(_ACROSS[key])
        elif key in _DOWN:
            browser.step_heap(_DOWN[key])
        elif len(key) == 1 and key in NUMBER_KEYS:
            browser.point_at(NUMBER_KEYS.index(key))
        elif key in ("escape", "enter", "i", "d"):
            self.browser = None

    def _confirm(self) -> None:
        if (move := self.choice.move) is not None:
            self.choose(move)

    def _pass(self) -> None:
        if self.choice.passing or not self.choice.useful():
            self.choose(Pass())
        else:
            self.choice.select(Pass())

    def _open_another(self) -> None:
        if self.choice.may_open:
            self.choice.opening, self.choice.passing = not self.choice.opening, False
        elif not self.choice.picking:
            self.tell(_("You cannot open another Project now. Press ? to read when you can."))

    def _look(self, at: object = None) -> None:
        self.browser = Browser(self.view, at)

    def _aimed_at(self) -> Card | None:
        move = self.choice.move
        return move.project if isinstance(move, Play) else None

    # The mouse

    def _click_card(self, place: int) -> None:
        self.choice.point_at(place)
        self._click_again()

    def _click_project(self, project: Card) -> None:
        ways = [play for play in self.choice.ways if play.project == project]
        if not (ways and self.view.legal):
            self._look(project)
            return
        if self.choice.move not in ways:
            self.choice.select(ways[0])
        self._click_again()

    def _click_again(self) -> None:
        move = self.choice.move
        if move is not None and move == self._clicked and not isinstance(move, Pass):
            self.choose(move)
        else:
            self._clicked = move

    def on_mouse_scroll_down(self) -> None:
        self.press("right" if self.browser is None else "down")

    def on_mouse_scroll_up(self) -> None:
        self.press("left" if self.browser is None else "up")

    # Painting

    def paint(self, canvas: Canvas) -> None:
        if canvas.width < layout.LEAST.width or canvas.height < layout.LEAST.height:
            return
        if self.browser is not None:
            plan = layout.lay_out(self.view, canvas.width, canvas.height, with_hand=True)
            self.browser.paint(canvas, plan.board, plan.hand, partial(self.handle, "escape"))
            self._paint_header(canvas, plan.header)
            self.paint_prompt(canvas, plan.prompt, self.browser.caption())
            return
        me, move = layout.seated(self.view), self.choice.move
        plan = layout.lay_out(self.view, canvas.width, canvas.height, with_hand=me is not None)
        foreseen = outcome(self.view, move) if isinstance(move, Play) else None
        self._paint_header(canvas, plan.header)
        self._paint_seats(canvas, plan, foreseen)
        self._paint_log(canvas, plan.log)
        if plan.middle.height >= layout.PILE_ROWS and plan.middle.width >= 64:
            piles.paint_piles(canvas, self.view, plan.middle, partial(self._look, "discards"))
        if me is not None:
            self._paint_own(canvas, plan)
        shorter = [foreseen.text] if foreseen else []
        self.paint_prompt(canvas, plan.prompt, *prompt(self.choice, foreseen), shorter)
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

    def _paint_seats(self, canvas: Canvas, plan: layout.Layout, foreseen: Outcome | None) -> None:
        marks, latest = {}, latest_moves(self.view)
        if foreseen is not None:
            marks = {play.project: Marks("lit") for play in self.choice.ways}
            marks[self.choice.ways[self.choice.way].project] = Marks("aimed")
            if foreseen.onto is not None:
                marks[foreseen.onto] = replace(
                    marks.get(foreseen.onto, Marks()), fills=foreseen.fills
                )
        for project in (move.project for move in latest if not isinstance(move, Passed)):
            marks[project] = replace(marks.get(project, Marks()), last=True)
        passed = {move.seat for move in latest if isinstance(move, Passed)}
        Seats(canvas, self.view, marks, passed, self._click_project, self._look).paint(plan.places)

    def _paint_own(self, canvas: Canvas, plan: layout.Layout) -> None:
        view, choice, own = self.view, self.choice, plan.places[-1]
        waiting = view.decision is None or choice.picking
        dimmed = [] if waiting else [card for card in choice.hand if not choice.playable(card)]
        cursor = None if choice.picking else choice.in_hand
        click = (lambda _place: None) if choice.picking else self._click_card
        if choice.hand:
            paint_fan(canvas, view, plan.hand, choice.hand, cursor, click, dimmed)
        if choice.picking:
            piles.paint_reserve(
                canvas, view, plan.picker, self._heading(), choice.in_reserve, self._click_card
            )
            return
        spare = layout.beside_cards(view, own)
        if spare.width >= 12 and choice.reserve:
            piles.paint_reserve_list(canvas, view, spare, choice.reserve)
            canvas.spot(spare, partial(self._look, choice.reserve[0]))
        if choice.may_open:
            offer = badge(_("o: open another Project"), "green")
            spot = Region(own.region.right - 1, own.region.y, 0, 1).grow(
                (0, 0, 0, span_width([offer]))
            )
            canvas.text(spot.x, spot.y, *offer)
            canvas.spot(spot, self._open_another)

    def _heading(self) -> str:
        if self.choice.opening:
            return _("Open another Project")
        if self.view.public.phase is Phase.SETUP:
            return _("Choose your first Project, in secret")
        return _("Choose your next Project")

    def _stage(self, plan: layout.Layout) -> Region:
        """A moment covers the log, which says the same, unless the reserve lies there."""
        if self.view.winners:
            return plan.board
        if plan.picker.overlaps(plan.log) and self.choice.picking:
            return plan.board._replace(height=max(plan.picker.y - 1, 4))
        return plan.log
