"""A game's lesson, played on the real engine."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.games import game_text, part
from nopclient.games.interface import Prompt
from nopclient.games.lesson import COACH, LEARNER, Ask, Beat, CoachMove, Lesson, PlayOn, Tell
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.local_match import LocalMatchModel
from nopcore.bots import choose
from nopcore.bots.hints import Hint
from nopcore.bots.search import Steps
from nopcore.games import GAMES
from nopcore.protocol.replies import SeatInfo


class TutorialModel(LocalMatchModel):
    """The screen of a tutorial. `close` is called at its end, with whether it was finished."""

    pace = 0.9

    def __init__(self, game: str, close: Callable[[bool], object]) -> None:
        self._lesson: Lesson = part(game, "lesson").LESSON
        self.match = self._lesson.start()
        self._place, self._rng, self._close = 0, Random(0), close
        super().__init__(self._view(LEARNER))
        self._settle()

    @property
    def beat(self) -> Beat:
        return self._lesson.beats[self._place]

    @property
    def reading(self) -> bool:
        """Whether the learner has only to read, and `go_on`."""
        return isinstance(self.beat, Tell)

    @property
    def bot_is_due(self) -> bool:
        return isinstance(self.beat, PlayOn) and COACH in self.view.to_act

    def coach_says(self) -> Prompt:
        assert not isinstance(self.beat, CoachMove)
        return Prompt(_(self.beat.text), cue=self.beat.cue)

    def progress(self) -> str:
        steps: list[Beat] = [beat for beat in self._lesson.beats if not isinstance(beat, CoachMove)]
        return _("Go on ({step} of {steps})", step=steps.index(self.beat) + 1, steps=len(steps))

    def prompt(self) -> Prompt:
        """The prompt, which never offers a move that the lesson would turn back."""
        move = self.selection.move
        if self.reading:
            return Prompt(tone="warning", cue="go-on")
        if self.remark is None and move is not None and not self._wants(self.view, move):
            return Prompt(_("Next in the lesson: {move}", move=self._wanted_in_words()), "warning")
        return super().prompt()

    def status(self, shorten: Callable[[str], str] = str) -> Prompt:
        return Prompt() if self.reading else super().status(shorten)

    def wanted_move(self, seat: int = LEARNER) -> Any:
        """A move that takes the lesson on."""
        view = self._view(seat)
        moves = [view.game.advise(view.sight, Random(0)), *view.legal]
        return next(move for move in moves if self._wants(view, move))

    def go_on(self) -> None:
        if self._place + 1 < len(self._lesson.beats):
            self._place += 1
            self._settle()
        else:
            self._close(True)

    def seek_hint(self) -> Steps[Hint | None]:
        """Where the lesson asks for a move, there is nothing to search for."""
        return None if isinstance(self.beat, Ask) else (yield from super().seek_hint())

    def hint(self) -> Any | None:
        if not isinstance(self.beat, Ask):
            return super().hint()
        self.selection.select(move := self.wanted_move())
        self.remark = Prompt(_("Here it is. Now confirm it."), "good")
        return move

    def ask_to_leave(self) -> Choice:
        answers = [(_("Leave"), "", partial(self._close, False)), (_("Stay"), "", None)]
        return Choice(_("Leave the tutorial?"), "", answers)

    def submit(self, move: Any, seen: MatchView) -> None:
        if self._wants(seen, move):
            self.match.play(LEARNER, move)
            self._place += isinstance(self.beat, Ask)
            self._settle()
        else:
            self.unlock()
            text = _("Fine in a real match, but for now: {move}", move=self._wanted_in_words())
            self.remark = Prompt(text, "error")

    def bot_moves(self) -> None:
        if self.bot_is_due:
            match = self.match
            match.play(COACH, choose("easy", match.game, match.sight(COACH), self._rng))
            self._settle()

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
        self.show(replace(view, locked=self.reading), view.events[len(self.view.events) :])

    def _view(self, seat: int) -> MatchView:
        seats = (SeatInfo(_("You")), SeatInfo(_("Coach"), bot=True))
        return MatchView.of(self.match, _("Tutorial"), seats, seat)


def which_lesson() -> Choice:
    """The answer is a game."""
    answers = [(kind.title, game_text(name).blurb(), name) for name, kind in GAMES.items()]
    return Choice(_("Learn to play"), _("Which game would you like to learn?"), answers)


def what_next(learnt: str) -> Choice:
    """The answer is a game: the one just learnt to play it, or another to learn it."""
    others = {name: kind.title for name, kind in GAMES.items() if name != learnt}
    answers = [(_("Learn {game}", game=title), "", name) for name, title in others.items()]
    lead = _("You know enough to play {game}.", game=GAMES[learnt].title)
    return Choice(_("What next?"), lead, [(_("Play against bots"), "", learnt), *answers])
