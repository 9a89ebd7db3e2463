"""The past matches that a server remembers: their list, and the record of each."""

from collections.abc import Callable

from nopclient.connection.events import ClientEvent, Offline
from nopclient.i18n import _
from nopcore.protocol.message import type_of
from nopcore.protocol.replies import Archived, History, PastMatch, Refused
from nopcore.protocol.requests import AskHistory, AskRecord, Command
from nopcore.record import Record

_FEW = 10
"""An answer with fewer matches than this is surely the last."""


class RecordFetcher:
    """Asks the server for one match's record at a time. Its owner lets it `hear` every event."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self._send, self._match = send, 0
        self._then: Callable[[Record | None], object] | None = None

    @property
    def waiting(self) -> bool:
        return self._then is not None

    def fetch(self, match: int, then: Callable[[Record | None], object]) -> None:
        """`then` gets the record, or None if it is refused or the connection is lost."""
        self._match, self._then = match, then
        self._send(AskRecord(match))

    def give_up(self) -> None:
        self._then = None

    def hear(self, event: ClientEvent) -> None:
        match event:
            case Archived(record) if record.transcript.terms.match == self._match:
                self._answer(record)
            # The client's own refusal, while it is offline, names no request.
            case Refused(request=request) if request in (None, type_of(AskRecord)):
                self._answer(None)
            case Offline():
                self._answer(None)

    def _answer(self, record: Record | None) -> None:
        then, self._then = self._then, None
        if then is not None:
            then(record)


class HistoryModel:
    """Finished matches, one's own or everyone's, a page at a time. There may be `more`."""

    def __init__(self, send: Callable[[Command], None]) -> None:
        self.mine, self.more = True, False
        self.matches: list[PastMatch] = []
        self._send, self._fetcher = send, RecordFetcher(send)
        self._unanswered, self._given_up = 0, False

    @property
    def asking(self) -> bool:
        """Whether a list or a record is on its way."""
        return self._unanswered > 0 or self._fetcher.waiting

    def ask(self, mine: bool, older: bool = False) -> None:
        self.mine, self.more, self.matches = mine, False, self.matches if older else []
        self._unanswered, self._given_up = self._unanswered + 1, False
        self._send(AskHistory(mine, self.matches[-1].match if older else None))

    def fetch(self, match: int, then: Callable[[Record], None]) -> None:
        """`then` gets the match's record, if that comes."""
        self._fetcher.fetch(match, lambda record: then(record) if record else None)

    def hear(self, event: ClientEvent) -> None:
        self._fetcher.hear(event)
        if isinstance(event, History):
            # Answers come in order, so only the last one is to the question that stands.
            self._unanswered = max(self._unanswered - 1, 0)
            if not self._unanswered:
                self.matches += event.matches
                self.more, self._given_up = len(event.matches) >= _FEW, False
        elif isinstance(event, Refused | Offline) and self._unanswered:
            # A list that comes after all is still shown.
            self._unanswered, self._given_up, self.more = 0, True, bool(self.matches)

    def title(self, mine: bool) -> str:
        return _("Your matches") if mine else _("Everyone's matches")

    def note(self) -> str:
        """What to say in the place of an empty list."""
        if self.matches:
            return ""
        if self._given_up:
            return _("The server gave no list. Try again.")
        return _("Asking the server…") if self._unanswered else _("No match has been finished yet.")
