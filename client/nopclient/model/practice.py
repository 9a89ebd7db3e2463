"""One person against bots, in this process: what trying again, puzzles and the daily deal share."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from random import Random
from typing import Any, NamedTuple

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.local_match import LocalMatchModel
from nopclient.model.undo import UndoableModel
from nopcore.bots import choose
from nopcore.match import Match
from nopcore.protocol.replies import SeatInfo

PACE_SECONDS = 1.2
SECRET_PACE_SECONDS = 0.2
"""After a move that left nothing to read."""
MOST_UNDOS = 200

_numbers = count(-1, -1)
"""No server's match has these. An undo takes a new one, so a move sent twice is made once."""


class Seating(NamedTuple):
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

    def __init__(self, match: Match, seating: Seating, bots_seed: str) -> None:
        self.match, self.seating, self._bots_seed = match, seating, bots_seed
        self.number, self.pace = next(_numbers), PACE_SECONDS
        self._checkpoints = deque[_Checkpoint](maxlen=MOST_UNDOS)
        self._open = True
        super().__init__(self._current_view())

    def opening(self) -> str:
        """What the player is told as the table comes up."""
        return ""

    @property
    def over(self) -> bool:
        """There is only the result to see."""
        return bool(self.view.winners)

    def show_result(self) -> None:
        raise NotImplementedError

    def ask_to_resign(self) -> Choice | None:
        """Only a match that counts can be given up. Any other is left."""
        return self.ask_to_leave()

    def ask_to_leave(self) -> Choice | None:
        if self.over or not self._checkpoints:
            self.close()
            return None
        answers = [(_("Stay"), "", None), (_("Leave"), "", self.close)]
        return Choice(_("Leave the table?"), _("A practice match is not kept."), answers)

    def closed(self) -> None:
        self._open = False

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
        return self._open and bool(to_act) and self.seating.seat not in to_act

    def bot_moves(self) -> None:
        if self.bot_is_due:
            match, seat = self.match, self.view.to_act[0]
            rng = Random(f"{self._bots_seed} {seat} {match.answered[seat]}")
            self._make(seat, choose(self.seating.level, match.game, match.sight(seat), rng))

    # Undo

    def why_no_undo(self) -> str:
        """A move that lost the match can be taken back too."""
        return "" if self._checkpoints else _("You have made no move to undo.")

    def undo(self) -> None:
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
