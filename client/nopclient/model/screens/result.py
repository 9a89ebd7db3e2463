"""How a match ended, whether its deal was fair, and what can be done next."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from nopclient.connection.events import Finished
from nopclient.games import game_text
from nopclient.games.interface import Deed, Prompt, victory
from nopclient.i18n import _, word_error
from nopclient.model.controls import Action
from nopclient.model.state import VisitState
from nopclient.model.table.timeline import Timeline
from nopclient.model.text.ratings import rating_notes, shown_rating
from nopclient.model.text.tables import tally_line
from nopclient.model.tournaments.addon import TournamentsAddon
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.requests import Leave, Rematch
from nopcore.text import clean


class Placing(NamedTuple):
    """One player's line in a result. `rating` is before and after, if the match was rated."""

    seat: int
    name: str
    score: int
    rating: tuple[int, int] | None
    news: Prompt
    deeds: Sequence[Deed]
    """The films that they made; or their team in the last game, where those who stood count."""
    provisional: bool = False

    @property
    def new_rating(self) -> str:
        return shown_rating(self.rating[1], self.provisional) if self.rating else ""


class ResultModel:
    """The screen after a match. While it is not `shown`, the table is there for a last look."""

    def __init__(self, state: VisitState, finished: Finished) -> None:
        self.state, self.finished, self.view = state, finished, finished.view
        self.shown = self.seen = False
        self.tournament = state.table.tournament if state.table else ""

    def show(self, shown: bool = True) -> None:
        self.shown, self.seen = shown, True
        self.state.panels.close_all()
        self.state.front.redraw()

    def actions(self) -> dict[str, Action]:
        state = self.state
        sit = Action(_("Take a seat"), state.sit, state.could_sit)
        rematch = Action(_("Rematch"), partial(state.send, Rematch()))
        if self.tournament:
            back = partial(state.addon(TournamentsAddon).go_back_to, self.tournament)
            sit = rematch = Action(_("Tournament"), back)
        return {
            "again": rematch if state.my_seat else sit,
            "table": Action(_("See the table"), partial(self.show, False)),
            "leave": Action(_("Leave"), partial(state.send, Leave())),
        }

    @cached_property
    def timeline(self) -> Timeline | NopError:
        """Every moment of the match, or why its record cannot be replayed."""
        try:
            return Timeline(self.finished.record)
        except NopError as error:
            return error

    def replay(self) -> None:
        """Open the replay. Raises `NopError` if the record does not add up."""
        # Imported late, so that the lobby opens quickly.
        from nopclient.model.review.replay import ReplayModel

        self.state.panels.open(ReplayModel(self._sound_timeline(), self.state.me))

    def review(self) -> None:
        """Open the review. Raises `NopError` if the record does not add up."""
        from nopclient.model.review.page import open_review

        open_review(self.state.panels, self._sound_timeline(), self.view.seat)

    def _sound_timeline(self) -> Timeline:
        if isinstance(timeline := self.timeline, NopError):
            raise timeline
        return timeline

    def headline(self) -> str:
        return victory(self.view, self.view.winners)

    def placings(self) -> list[Placing]:
        """Each player's line: the winners first, and then by score."""
        view, ratings = self.view, dict(enumerate(self.finished.ratings))
        # Whoever joined a long match late has only its latest events; the record has them all.
        timeline = self.timeline
        whole = timeline.view(timeline.last, None) if isinstance(timeline, Timeline) else view
        placings = [
            Placing(
                seat,
                view.seats[seat].name,
                score,
                ratings.get(seat),
                self._news_of(seat),
                game_text(view.game.name).deeds(whole, seat),
                seat in self.finished.provisional,
            )
            for seat, score in enumerate(view.game.scores(view.public))
        ]
        return sorted(placings, key=lambda one: (one.seat not in view.winners, -one.score))

    def _news_of(self, seat: int) -> Prompt:
        player, table = self.view.seats[seat], self.state.table
        now = next((s for s in (table.seats if table else ()) if s.name == player.name), None)
        if now is not None and now.ready and not now.bot and table and table.phase != "playing":
            return Prompt(_("wants a rematch"), "good")
        if player.resigned:
            return Prompt(_("resigned"), "quiet")
        if self.tournament:
            return Prompt()
        return Prompt(_("has left") if now is None else _("away") if now.away else "", "quiet")

    def rating_notes(self) -> list[Prompt]:
        """What to say of the rating. In solo play, only whether the match was practice."""
        if not self.state.solo:
            return rating_notes(self.finished)
        return [Prompt(_("It counts as practice."), "quiet")] if self.view.practice else []

    def fairness(self) -> Prompt:
        if (doubt := self.finished.doubt) is not None:
            if doubt.code == ErrorCode.DEALT_ELSEWHERE:
                return Prompt(word_error(doubt), "warning")
            return Prompt(_("This deal is in doubt. {why}", why=word_error(doubt)), "error")
        transcript, seat = self.finished.record.transcript, self.view.seat
        if seat is not None and transcript.terms.seats[seat].name != self.view.seats[seat].name:
            return Prompt(_("The shuffle was checked, though it was made before you came."), "good")
        return Prompt(_("Fair deal: the shuffle was checked, and nobody chose it."), "good")

    def tally(self) -> str:
        """The evening's wins, from the table's second match on."""
        return tally_line(self.state.table, least_matches=2)

    def record_note(self) -> Prompt:
        """Where the record is. A guest's stays with the server."""
        if self.state.guest:
            return Prompt()
        if (saved := self.finished.saved) is None:
            return Prompt(_("The record of this match could not be saved."), "warning")
        return Prompt(_("Record: {path}", path=clean(_from_home(saved))), "quiet")


def _from_home(path: Path) -> str:
    try:
        return str("~" / path.relative_to(Path.home()))
    except (ValueError, RuntimeError):
        return str(path)
