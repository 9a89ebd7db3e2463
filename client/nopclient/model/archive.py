"""The past matches that a server remembers."""

from collections.abc import Callable

from nopclient.i18n import _
from nopcore.protocol.replies import Archived, History, PastMatch
from nopcore.protocol.requests import AskHistory, AskRecord, Command
from nopcore.record import Record

_FEW = 10
"""An answer with fewer matches than this is surely the last."""


class HistoryModel:
    """Finished matches, one's own or everyone's, a page at a time. There may be `more`."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self.mine, self.more, self._unanswered, self._send = True, False, 0, send
        self.matches: list[PastMatch] = []
        self._on_record: Callable[[Record], None] = lambda record: None
        self._given_up = self._fetching = False

    @property
    def asking(self) -> bool:
        """Whether a list or a record is on its way."""
        return self._unanswered > 0 or self._fetching

    def ask(self, mine: bool, older: bool = False) -> None:
        self.mine, self.more, self.matches = mine, False, self.matches if older else []
        self._unanswered, self._given_up = self._unanswered + 1, False
        self._send(AskHistory(mine, self.matches[-1].match if older else None))

    def fetch(self, match: int, then: Callable[[Record], None]) -> None:
        self._on_record, self._fetching = then, True
        self._send(AskRecord(match))

    def hear(self, answer: History | Archived) -> None:
        if isinstance(answer, Archived):
            # Others ask for records too.
            then, self._on_record, self._fetching = self._on_record, lambda record: None, False
            then(answer.record)
            return
        # Answers come in order, so only the last one is to the question that stands.
        self._unanswered = max(self._unanswered - 1, 0)
        if not self._unanswered:
            self.matches += answer.matches
            self.more, self._given_up = len(answer.matches) >= _FEW, False

    def give_up(self) -> None:
        self._fetching = False
        if self._unanswered:
            self._unanswered, self._given_up, self.more = 0, True, bool(self.matches)

    def title(self, mine: bool) -> str:
        return _("Your matches") if mine else _("Everyone's matches")

    def note(self) -> str:
        if self.matches:
            return ""
        if self._unanswered or self._given_up:
            return _without_answer(self._given_up)
        return _("No match has been finished yet.")


def _without_answer(given_up: bool) -> str:
    return _("The server gave no list. Try again.") if given_up else _("Asking the server…")
