"""A game's lesson, played on the real engine and the real match screen."""

from dataclasses import replace
from random import Random
from typing import Any

from textual.app import ComposeResult
from textual.geometry import Region
from textual.timer import Timer

from nopclient.connection.view import MatchView
from nopclient.games import game_text, part
from nopclient.games.lesson import COACH, LEARNER, Ask, Beat, CoachMove, Lesson, PlayOn, Tell
from nopclient.i18n import _
from nopclient.tui.drawing.canvas import Canvas
from nopclient.tui.drawing.canvas_widget import CanvasWidget
from nopclient.tui.drawing.keybar import Key
from nopclient.tui.match.screen import MatchScreen
from nopclient.tui.widgets.choice import ChoicePopup
from nopcore.bots import choose, hint
from nopcore.protocol.replies import SeatInfo


class CoachPanel(CanvasWidget):
    """The lesson's words, under the table."""

    DEFAULT_CSS = "CoachPanel { height: 3; }"

    def __init__(self, tutorial: "TutorialScreen") -> None:
        super().__init__()
        self._tutorial = tutorial

    def paint(self, canvas: Canvas) -> None:
        beat, whole = self._tutorial.beat, Region(0, 0, canvas.width, canvas.height)
        assert not isinstance(beat, CoachMove)
        canvas.fill(whole, "panel")
        for y in whole.line_range:
            canvas.text(0, y, "┃", "accent")
        canvas.paragraph(whole.shrink((0, 2, 0, 2)), _(beat.text), "bold")
        if isinstance(beat, Tell):
            canvas.spot(whole, self._tutorial.go_on)


class TutorialScreen(MatchScreen):
    """It dismisses itself when the lesson ends or the learner leaves."""

    pace = 0.9
    """Seconds that the teacher waits before a move in free play."""

    def __init__(self, game_name: str) -> None:
        self._lesson: Lesson = part(game_name, "lesson").LESSON
        self.match = self._lesson.start()
        self._place = 0
        self._rng = Random(0)
        self._thinking: Timer | None = None
        self._coach = CoachPanel(self)
        super().__init__(self._view(LEARNER))
        self.table.aside = self._aside
        self.finished = False
        self._settle()

    @property
    def beat(self) -> Beat:
        return self._lesson.beats[self._place]

    def compose(self) -> ComposeResult:
        table, *rest = super().compose()
        yield from (table, self._coach, *rest)

    def wanted_move(self, seat: int = LEARNER) -> Any:
        """A move that takes the lesson on."""
        view = self._view(seat)
        moves = [hint(view.game, view.sight).move, *view.legal]
        return next(move for move in moves if self._wants(view, move))

    def go_on(self) -> None:
        if self._place + 1 < len(self._lesson.beats):
            self._place += 1
            self._settle()
        elif self.is_active:
            self.finished = True
            self.dismiss()

    def keys(self) -> list[Key]:
        usual = super().keys()
        keys = [key for key in usual if key.key != "c"]
        if not isinstance(self.beat, Tell):
            return keys
        steps = [beat for beat in self._lesson.beats if not isinstance(beat, CoachMove)]
        label = _("Go on ({step} of {steps})", step=steps.index(self.beat) + 1, steps=len(steps))
        return [Key("enter", _("Enter"), label), *(key for key in keys if key.key != "enter")]

    def press(self, key: str) -> None:
        if isinstance(self.beat, Tell) and key in ("enter", "space"):
            self.go_on()
        else:
            super().press(key)

    def action_chat(self) -> None:
        self.table.tell(_("At a real table, c opens the chat."))

    def give_hint(self) -> None:
        if isinstance(self.beat, Ask):
            self.table.suggest(self.wanted_move(), _("Here it is. Now confirm it."))
        elif isinstance(self.beat, Tell):
            self.table.tell(self._aside())
        else:
            super().give_hint()

    def ask_to_leave(self) -> None:
        def leave(sure: bool | None) -> None:
            if sure:
                self.dismiss()

        answers = [(_("Leave"), "", True), (_("Stay"), "", False)]
        self.app.push_screen(ChoicePopup(_("Leave the tutorial?"), "", answers), leave)

    def make_move(self, move: Any, decision: int) -> None:
        if decision != self.view.decision or move not in self.view.legal:
            self.table.show(self.view)
        elif self._wants(self.view, move):
            self.match.play(LEARNER, move)
            self._place += isinstance(self.beat, Ask)
            self._settle()
        else:
            wanted = self._wanted_in_words()
            self.refuse(_("Fine in a real match, but for now: {move}", move=wanted))

    def _aside(self) -> str:
        if isinstance(self.beat, Tell):
            return _("Press Enter to go on.")
        move = self.table.selected()
        if move is None or self._wants(self.view, move):
            return ""
        return _("Next in the lesson: {move}", move=self._wanted_in_words())

    def _wanted_in_words(self) -> str:
        return game_text(self.view.game.name).move(self.view, self.wanted_move())

    def _wants(self, view: MatchView, move: Any) -> bool:
        return not isinstance(self.beat, Ask | CoachMove) or self.beat.wanted(view, move)

    def _settle(self) -> None:
        """Run the script up to the next beat that needs the learner, and show it."""
        while True:
            beat, view = self.beat, self._view(LEARNER)
            if isinstance(beat, CoachMove):
                self.match.play(COACH, self.wanted_move(COACH))
            elif not (isinstance(beat, PlayOn) and (view.winners or beat.until(view))):
                break
            self._place += 1
        self.show(
            replace(view, locked=isinstance(beat, Tell)), view.events[len(self.view.events) :]
        )
        self._coach.redraw()
        if isinstance(beat, PlayOn) and COACH in view.to_act and self._thinking is None:
            self._thinking = self.set_timer(self.pace, self._answer)

    def _answer(self) -> None:
        self._thinking = None
        if isinstance(self.beat, PlayOn):
            match = self.match
            match.play(COACH, choose("easy", match.game, match.sight(COACH), self._rng))
            self._settle()

    def _view(self, seat: int) -> MatchView:
        seats = (SeatInfo(_("You")), SeatInfo(_("Coach"), bot=True))
        return MatchView.of(self.match, _("Tutorial"), seats, seat)
