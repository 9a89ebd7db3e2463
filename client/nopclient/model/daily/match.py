"""A try at a daily deal, and its result."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.daily.deal import SEAT, DailyDeal, result_in_words
from nopclient.model.daily.tries import Attempt, DailyTries
from nopclient.model.panel import Button, Copyable, Panel, Part
from nopclient.model.review.page import open_review
from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.practice import PracticeModel
from nopclient.model.table.timeline import Timeline
from nopcore.errors import NopError
from nopcore.match import Match
from nopcore.record import Record


class DailyMatchModel(PracticeModel):
    """The `first` try at a deal, which is stored move by move; or with none, practice on it.

    `on_close` is called when the table is put away.
    """

    def __init__(
        self,
        tries: DailyTries,
        deal: DailyDeal,
        first: Attempt | None,
        on_close: Callable[[], object] = lambda: None,
    ) -> None:
        self._tries, self._deal, self._first, self._on_close = tries, deal, first, on_close
        self._on_disk, self._warning = first, ""
        self._practice_record: Record | None = None
        self.practice = first is None
        match = first.match if first else deal.match()
        super().__init__(match, deal.seating(tries.player), deal.secret)

    def why_no_undo(self) -> str:
        if self._first is None:
            return super().why_no_undo()
        return _("Your first try counts, so a move stands. A later one has undo.")

    def show(self, view: MatchView, events: Sequence[Any] = ()) -> None:
        super().show(view, events)
        if self._warning and view.legal:
            self.remark = Prompt(self._warning, "error")

    def ask_to_leave(self) -> Choice | None:
        if self._first is None or self.over:
            return super().ask_to_leave()
        text = _("If you leave, your try is kept and you can come back. Giving up is final.")
        answers = {_("Stay"): None, _("Leave"): self.close, _("Give up"): self._give_up}
        return Choice(_("Leave the table?"), text, [(a, "", act) for a, act in answers.items()])

    def closed(self) -> None:
        super().closed()
        self._on_close()

    def show_result(self) -> None:
        tries, deal = self._tries, self._deal
        if self._first is not None:
            result = DailyResult.of(tries, self._first)
            result.warning = self._warning
        else:
            assert self._practice_record is not None, "the match is over"
            result = DailyResult(tries, deal, self.match, self._practice_record)
        self.panels.replace(self, result)

    def _give_up(self) -> None:
        """Resign, unless the match ended while the question was open."""
        if not self.over:
            self._store(resigning=True)
        if self._first is not None:
            self.show_result()
        else:
            self.show(self._current_view())

    def _moved(self, seat: int) -> None:
        """Store the player's moves and the end. The bots' can wait, as they would repeat them."""
        over = self.match.game.winners(self.match.public)
        if seat == SEAT or over:
            self._store()
        if over and self._first is None:
            self._practice_record = self._tries.keep_practice(self._deal, self.match)

    def _store(self, resigning: bool = False) -> None:
        """Store the first try. If that fails it goes on, and is stored whole with its next move."""
        self._warning = ""
        if self._first is None or self._on_disk is None:
            return
        self._first = self._tries.advanced(self._first, resigning)
        try:
            if self._tries.is_current(self._on_disk):
                self._tries.store(self._first)
                self._on_disk = self._first
            else:
                self._first, self.practice = None, True
                self._warning = _("Your first try went on in another window. This one is practice.")
        except NopError as error:
            self._warning = self._tries.word(error)


class DailyResult(Panel):
    """How a try ended. Only a first one has a `line` to share."""

    line = warning = ""

    def __init__(self, tries: DailyTries, deal: DailyDeal, match: Match, record: Record) -> None:
        self._tries, self._deal, self._match, self._record = tries, deal, match, record

    @classmethod
    def of(cls, tries: DailyTries, first: Attempt) -> "DailyResult":
        result = cls(tries, first.deal, first.match, tries.record_of(first))
        result.line = first.line_to_share()
        return result

    def title(self) -> str:
        return _("{game} daily {date}", game=self._deal.game.title, date=self._deal.date)

    def parts(self) -> Iterable[Part]:
        yield Prompt(self.warning, "error")
        if self.line:
            yield Prompt(_("Paste this line to your friends. It gives no card away."))
            yield Copyable(self.line, to_paste=True)
        else:
            result = result_in_words(self._match)
            yield Prompt(_("Practice: {result}. Your first try stands.", result=result))
        yield Button("review", _("Review"), self._review, _("Your mistakes, and your luck."))
        about = _("Step through it, or try a part again.")
        yield Button("replay", _("Replay"), self._replay, about)
        about = _("As practice, with hints and undo.")
        yield Button("again", _("Play it again"), self._practise, about)

    def _practise(self) -> None:
        self.panels.replace(self, DailyMatchModel(self._tries, self._deal, None))

    def _review(self) -> None:
        open_review(self.panels, Timeline(self._record), SEAT)

    def _replay(self) -> None:
        self.panels.open(ReplayModel(Timeline(self._record), self._tries.player))
