"""The screen of a match that runs in this process."""

from collections.abc import Sequence
from typing import Any

from textual.timer import Timer

from nopclient.connection.view import MatchView
from nopclient.model.table.local_match import LocalMatchModel
from nopclient.tui.match.screen import MatchScreen


class LocalMatchScreen(MatchScreen):
    """What a tutorial and a practice match share: it has the bots move, at the model's pace."""

    model: LocalMatchModel
    _thinking: Timer | None = None

    def shown(self, old: MatchView, new_events: Sequence[Any]) -> None:
        super().shown(old, new_events)
        self._time_the_bot()

    def on_mount(self) -> None:
        self._time_the_bot()

    def _time_the_bot(self) -> None:
        if self.model.bot_is_due and self._thinking is None:
            self._thinking = self.set_timer(self.model.pace, self._bot_moves)

    def _bot_moves(self) -> None:
        self._thinking = None
        self.model.bot_moves()
