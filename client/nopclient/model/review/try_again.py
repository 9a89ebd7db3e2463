"""Playing on against bots from any position of a finished match."""

from collections.abc import Iterable
from functools import partial
from random import Random
from typing import NamedTuple

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt, victory
from nopclient.i18n import _
from nopclient.model.controls import Field
from nopclient.model.panel import Button, Panel, Part
from nopclient.model.table.practice import PracticeModel, PracticeSeats
from nopclient.model.table.timeline import Timeline
from nopclient.model.text.options import word_level
from nopcore.errors import NopError
from nopcore.match import Match
from nopcore.options import LEVELS
from nopcore.text import N_


class SeatPosition(NamedTuple):
    """A moment of a recorded match, after `step` moves, for one seat."""

    timeline: Timeline
    step: int
    seat: int

    @property
    def view(self) -> MatchView:
        return self.timeline.view(self.step, self.seat)

    @property
    def level(self) -> str:
        """The level of the bots in the recorded match."""
        level = self.timeline.record.transcript.terms.options.get("level")
        return str(level) if level in LEVELS else "normal"

    def dealt_afresh(self, rng: Random) -> Match:
        """A match from here, with the unseen cards dealt anew. It uses only the seat's view."""
        view = self.view
        if view.game.winners(view.public):
            raise NopError(N_("The match is over here. Go back a move or more to try again."))
        return Match.at(view.game, view.game.sampler(view.sight)(rng), view.events, view.answered)


class TryAgainModel(PracticeModel):
    """A practice match from a position. Raises `NopError` if nothing is left to play there."""

    def __init__(self, position: SeatPosition, level: str = "", rng: Random | None = None) -> None:
        self.position, self._rng = position, rng or Random()
        timeline, step, seat = position
        table = _("From move {step}", step=step)
        seating = PracticeSeats(table, timeline.names, seat, level or position.level)
        super().__init__(position.dealt_afresh(self._rng), seating, str(self._rng.random()))
        opening = _(
            "Bots ({level}) play the others. The cards that you could not see are dealt afresh.",
            level=word_level(seating.level),
        )
        self.remark = Prompt(opening, "good")

    def show_result(self) -> None:
        self.panels.open(TryAgainResult(self))

    def start_over(self, level: str) -> None:
        self.panels.replace(self, TryAgainModel(self.position, level, self._rng))


class TryAgainResult(Panel):
    """How a practice match ended, beside how the real one did."""

    def __init__(self, model: TryAgainModel) -> None:
        self._model, self._level = model, model.seating.level

    def title(self) -> str:
        view = self._model.view
        return victory(view, view.winners)

    def parts(self) -> Iterable[Part]:
        model = self._model
        view, timeline = model.view, model.position.timeline
        yield Prompt(_("This time: {scores}.", scores=self._named(view.game.scores(view.public))))
        yield Prompt(_("In the real match: {scores}.", scores=self._named(timeline.scores[-1])))
        yield Prompt(_("It counts as practice."), "quiet")
        again = _("From the same position, with the unseen cards dealt afresh.")
        yield Button("again", _("Try again"), partial(model.start_over, self._level), again)
        levels, about = {one: word_level(one) for one in LEVELS}, _("How well the bots play.")
        choose = partial(setattr, self, "_level")
        yield Field("level", _("Bot level"), about, self._level, levels, choose)
        yield Button("leave", _("Leave"), model.close)

    def _named(self, scores: Iterable[int]) -> str:
        names = self._model.seating.names
        return ", ".join(f"{name} ({score})" for name, score in zip(names, scores, strict=True))
