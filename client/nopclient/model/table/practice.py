"""One person against bots, in this process: what trying again, puzzles and the daily deal share."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random
from typing import Any, NamedTuple, TypeVar

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.table.local_match import LocalMatchModel
from nopclient.model.table.undo import UndoableModel
from nopcore.bots import choosing
from nopcore.bots.search import Steps
from nopcore.match import Match
from nopcore.protocol.replies import SeatInfo
from nopcore.protocol.undo import NOTHING_TO_UNDO

T = TypeVar("T")
PACE_SECONDS = 1.2
SECRET_PACE_SECONDS = 0.2
"""The pace after a secret move, which leaves nothing to read."""
MOST_UNDOS = 200

_numbers = count(-1, -1)
"""Match numbers that no server uses. An undo takes a new one, so that no old move lands."""


class PracticeSeats(NamedTuple):
    """A table with one person, in `seat`, and bots of one `level` in the others."""

    table: str
    names: Sequence[str]
    seat: int
    level: str


class _Checkpoint(NamedTuple):
    """A match just before one of the player's moves. Its lists are given by their lengths."""

    state: Any
    moves: int
    events: int
    answered: tuple[int, ...]


class PracticeModel(LocalMatchModel, UndoableModel):
    """The screen of a match against bots with no server. A subclass says how it ends.

    The same `bots_seed` and the same moves of the player's give the same match, however quickly
    they are made: where all choose at once, the bots choose after the player.
    """

    practice = True
    """It counts for nothing, so it has hints and undo."""

    def __init__(self, match: Match, seating: PracticeSeats, bots_seed: str) -> None:
        self.match, self.seating, self._bots_seed = match, seating, bots_seed
        self.number, self.pace = next(_numbers), PACE_SECONDS
        self._checkpoints = deque[_Checkpoint](maxlen=MOST_UNDOS)
        self._open = True
        self._cancel_search: Callable[[], object] | None = None
        super().__init__(self._current_view())

    @property
    def over(self) -> bool:
        """Whether the match has ended."""
        return bool(self.view.winners)

    def show_result(self) -> None:
        raise NotImplementedError

    def ask_to_leave(self) -> Choice | None:
        if self.over or not self._checkpoints:
            self.close()
            return None
        answers = [(_("Stay"), "", None), (_("Leave"), "", self.close)]
        return Choice(_("Leave the table?"), _("A practice match is not kept."), answers)

    def closed(self) -> None:
        self._open = False
        self._stop_thinking()

    def prompt(self) -> Prompt:
        prompt = super().prompt()
        return prompt._replace(cue="go-on") if self.over else prompt

    def submit(self, move: Any, seen: MatchView) -> None:
        match = self.match
        before = _Checkpoint(match.state, len(match.moves), len(match.events), seen.answered)
        self._checkpoints.append(before)
        self._make(self.seating.seat, move)

    # The bots

    @property
    def bot_is_due(self) -> bool:
        to_act = self.view.to_act
        return self._open and not self.thinking and bool(to_act) and self.seating.seat not in to_act

    @property
    def thinking(self) -> bool:
        """A search is under way. At its end the stack of panels is told of a change."""
        return self._cancel_search is not None

    def bot_moves(self) -> None:
        if self.bot_is_due:
            match, seat = self.match, self.view.to_act[0]
            rng = Random(f"{self._bots_seed} {seat} {match.answered[seat]}")
            steps = choosing(self.seating.level, match.game, match.sight(seat), rng)
            self._think(steps, partial(self._make, seat))

    def _think(self, steps: Steps[T], then: Callable[[T], object]) -> None:
        def found(result: T) -> None:
            self._cancel_search = None
            then(result)
            self.panels.changed()

        self._cancel_search = self.panels.reviewer.think(steps, found)

    def _stop_thinking(self) -> None:
        cancel, self._cancel_search = self._cancel_search, None
        if cancel is not None:
            cancel()

    # Undo

    @property
    def moment(self) -> str:
        """Names the player's last move, so that an undo that is sent twice takes back one."""
        return f"{self.number}.{self.view.answered[self.seating.seat]}"

    def why_no_undo(self) -> str:
        """Empty if there is a move to undo, even one that lost the match."""
        return "" if self._checkpoints else _(NOTHING_TO_UNDO)

    def undo(self) -> None:
        self._stop_thinking()
        match, before = self.match, self._checkpoints.pop()
        match.state, match.answered = before.state, list(before.answered)
        del match.moves[before.moves :], match.events[before.events :]
        self.number = next(_numbers)
        self.show(self._current_view())

    # For a subclass

    def _moved(self, seat: int) -> None:
        """A move has been made, and is about to be shown."""

    def _make(self, seat: int, move: Any) -> None:
        events = self.match.play(seat, move)
        self.pace = PACE_SECONDS if events else SECRET_PACE_SECONDS
        self._moved(seat)
        self.show(self._current_view(), events)

    def _current_view(self) -> MatchView:
        table, names, mine, _level = self.seating
        seats = [SeatInfo(name, bot=seat != mine) for seat, name in enumerate(names)]
        view = MatchView.of(self.match, table, seats, mine)
        return replace(view, hints=self.practice, practice=self.practice)
