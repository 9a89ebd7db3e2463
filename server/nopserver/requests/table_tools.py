"""The handlers of a table's polls, and of its host's changes between matches."""

from dataclasses import dataclass, replace

from nopcore.errors import ErrorCode, NopError
from nopcore.options import spell
from nopcore.protocol.requests import Say, Setup
from nopcore.protocol.table import PLAY_ON, AskTable, ChangeTable, Vote
from nopcore.text import N_, fold
from nopserver.delivery.roster import Connection
from nopserver.requests.commands import Handling, Registry
from nopserver.requests.table_commands import TableCommands
from nopserver.table import old_clients
from nopserver.table.questions import Questions
from nopserver.table.settings import OfferedDecks, TableSettings
from nopserver.table.table import Table, Whereabouts


@dataclass(frozen=True)
class TableTools:
    """Handles `AskTable`, `Vote` and `ChangeTable`, and an old client's answers in chat."""

    _whereabouts: Whereabouts
    _commands: TableCommands
    _questions: Questions
    _decks: OfferedDecks

    def registry(self, chat: Handling) -> Registry:
        """`chat` is how `Say` is handled, after which the line is heard here too."""

        def say(connection: Connection, line: Say) -> None:
            try:
                chat.handler(connection, line)
            finally:
                # Someone who is muted still has a vote.
                self.hear_chat(connection, line.text)

        return {
            Say: replace(chat, handler=say),
            AskTable: Handling(self.ask, 20, last_word=True),
            Vote: Handling(self.vote, 5, last_word=True),
            ChangeTable: Handling(self.change, 20),
        }

    def ask(self, connection: Connection, ask: AskTable) -> None:
        table = self._whereabouts.get(connection)
        if table is None or (live := table.live) is None or live.terms.match != ask.match:
            raise NopError(N_("You are not at that match, or it is over."), code=ErrorCode.STALE)
        if poll := self._questions.poll(table, live, connection, ask.question, ask.seat):
            table.polls.open(poll)
            table.settle()

    def vote(self, connection: Connection, vote: Vote) -> None:
        table = self._whereabouts.get(connection)
        if table and (poll := table.polls.info) and poll.id == vote.poll:
            table.polls.vote(connection, vote.yes)
            table.settle()

    def hear_chat(self, connection: Connection, text: str) -> None:
        table = self._whereabouts.get(connection)
        if not (old_clients.is_old(connection) and table and table.live):
            return
        word, poll = fold(text).strip(" .!"), table.polls.info
        if (number := table.seating.number_at(connection)) is None:
            return
        if word == old_clients.PLAY and table.live.pause:
            self.ask(connection, AskTable(table.live.terms.match, PLAY_ON))
        elif word in old_clients.VOTES and poll and number in poll.awaited:
            self.vote(connection, Vote(poll.id, old_clients.VOTES[word]))

    def change(self, connection: Connection, change: ChangeTable) -> None:
        table = self._commands.hosted(connection)
        settings, taken = table.settings, len(table.seating.seats)
        if settings.tournament:
            raise NopError(N_("A tournament's table keeps its options."), code=ErrorCode.OPTION)
        options = {"private": spell(settings.options["private"])} | change.options
        setup = Setup(change.game, change.seats, 0, options, change.auto)
        wanted = self._decks.settings_for(table.name, setup)
        if wanted.options["private"] != settings.options["private"]:
            raise NopError(N_("A table stays public, or private."), code=ErrorCode.OPTION)
        if wanted.size < taken:
            raise NopError(
                N_("{taken} seats are taken. Remove someone first."),
                code=ErrorCode.SEATS,
                taken=taken,
            )
        if wanted != replace(settings, code=""):
            _change(table, wanted)


def _change(table: Table, wanted: TableSettings) -> None:
    """Whoever asked for a rematch is asked again, as it is another match now."""
    settings, seating = table.settings, table.seating
    new_deck = wanted.loaded is not settings.loaded
    settings.loaded, settings.options = wanted.loaded, wanted.options
    settings.size, settings.auto = wanted.size, wanted.auto
    for seat in seating.people if table.first_match else ():
        seat.ready &= seat is seating.host
    for connection in seating.audience if new_deck else ():
        table.announcer.seated(connection)
    table.settle()
