"""Stepping through a finished match."""

from nopclient.connection.view import MatchView
from nopclient.games import game_text
from nopclient.i18n import _, word_error
from nopclient.model.controls import cycle
from nopclient.model.panel import Overlay
from nopclient.model.review.try_again import SeatPosition, TryAgainModel
from nopclient.model.state import VisitState
from nopclient.model.table.match import MatchModel
from nopclient.model.table.timeline import Timeline
from nopcore.errors import NopError
from nopcore.record import Record

PACE_SECONDS = 1.0
"""The time between moves, while a replay plays by itself."""


class ReplayModel(MatchModel, Overlay):
    """The screen of a replay, as one `seat` saw it, or with none with all cards open.

    While it is `playing`, the front end calls `advance` every `PACE_SECONDS`.
    """

    def __init__(self, timeline: Timeline, viewer: str = "") -> None:
        self.seat = timeline.names.index(viewer) if viewer in timeline.names else None
        self.own_seat = self.seat
        self.timeline, self.step, self.playing = timeline, 0, False
        super().__init__(timeline.view(0, self.seat))

    @property
    def is_my_turn(self) -> bool:
        """Never, as whoever watches has no move to make."""
        return False

    def seek(self, step: int) -> None:
        self.playing = False
        self._go(min(max(step, 0), self.timeline.last))

    def seek_score(self, way: int) -> None:
        self.seek(self.timeline.next_score(self.step, way))

    def next_seat(self) -> None:
        self.see_as(0 if self.seat is None else (self.seat + 1) % len(self.timeline.names))

    def next_viewpoint(self) -> None:
        """Each seat in turn, and after the last one all cards open."""
        self.see_as(cycle([*range(len(self.timeline.names)), None], self.seat, 1))

    def open_all(self) -> None:
        self.see_as(None)

    def see_as(self, seat: int | None) -> None:
        self.seat = seat
        self._go(self.step)

    def play_or_pause(self) -> None:
        self.playing = not self.playing
        if self.playing and self.step == self.timeline.last:
            self._go(0)

    def advance(self) -> None:
        self._go(min(self.step + 1, self.timeline.last))
        self.playing = self.step < self.timeline.last

    def try_again(self) -> None:
        """Play on from here: in the seat that is shown, else one's own, else the one to move."""
        self.playing = False
        seat = next(s for s in (self.seat, self.own_seat, *self.view.to_act, 0) if s is not None)
        try:
            self.panels.open(TryAgainModel(SeatPosition(self.timeline, self.step, seat)))
        except NopError as error:
            self.tell(word_error(error))

    def position(self) -> str:
        return _("Move {step} of {last}", step=self.step, last=self.timeline.last)

    def viewpoint(self) -> str:
        return self.viewpoint_of(self.seat)

    def viewpoint_of(self, seat: int | None) -> str:
        if seat is None:
            return _("All cards open")
        return _("As {name} saw it", name=self.timeline.names[seat])

    def latest_move(self) -> list[str]:
        """What led to this step, in sentences."""
        text, timeline = game_text(self.view.game.name), self.timeline
        said = [text.event(self.view, event) for event in timeline.events_of(self.step)]
        if not said and self.step:
            mover = timeline.names[timeline.moves[self.step - 1][0]]
            return [_("{name} made a secret choice.", name=mover)]
        return said

    def _view_here(self) -> MatchView:
        return self.timeline.view(self.step, self.seat)

    def _go(self, step: int) -> None:
        onward, self.step = step == self.step + 1, step
        view = self._view_here()
        # Whatever the last move laid over the table is not about this one.
        self.selection.back()
        self.show(view, view.events[len(self.view.events) :] if onward else ())


def open_replay(state: VisitState, record: Record) -> None:
    """Open a record over the visit's screen, or tell the player why it cannot be replayed."""
    try:
        state.panels.open(ReplayModel(Timeline(record), state.me))
    except NopError as error:
        state.front.tell(word_error(error))
