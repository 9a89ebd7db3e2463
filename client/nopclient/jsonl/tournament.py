"""A program's wait for its next match of a tournament."""

from nopclient.connection.events import ClientEvent
from nopclient.connection.session import Session
from nopclient.connection.tournament_calls import TournamentCalls, no_more_matches
from nopcore.errors import ErrorCode
from nopcore.protocol.replies import Refused, Unseated


class TournamentWait:
    """Takes the seat when the call comes, and waits on if that table closes with no match."""

    def __init__(self, session: Session, name: str) -> None:
        self._session, self._name, self._calls = session, name, TournamentCalls(session)
        self._calls.expect(name)

    def hear(self, event: ClientEvent) -> bool:
        """True if the event needs nothing more. Raises `NopError` if no match is to come."""
        calls = self._calls
        calls.hear(event)
        reason = event.reason if isinstance(event, Unseated) else event
        gone = ErrorCode.CLOSED, ErrorCode.TABLE, ErrorCode.FULL, ErrorCode.DEAL
        if isinstance(reason, Refused) and reason.code in gone:
            calls.wait_for(self._name)
            return True
        if self._session.online and self._session.table is None:
            if calls.awaited is not None and calls.awaited.done:
                raise no_more_matches(calls.awaited.tournament)
            calls.answer_call()
        return False
