"""The chat's parts, put together, and its part of the registry of requests."""

from nopcore.protocol import chat
from nopcore.protocol.requests import Say
from nopserver.chat.invitations import Invitations
from nopserver.chat.presence import Presences
from nopserver.chat.recent import RecentLines
from nopserver.chat.server_lines import ServerLines
from nopserver.chat.speech import Speech
from nopserver.clock import Clock
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Roster
from nopserver.delivery.timers import StartTimer
from nopserver.lobby.feed import LobbyFeed
from nopserver.requests.commands import Handling, Registry
from nopserver.store.marks import Marks
from nopserver.table.table import Table, Whereabouts

SPEECH_COST = 20


class ChatCommands:
    """The chat as the rest of the server sees it: a `registry`, and three listeners."""

    def __init__(
        self,
        roster: Roster,
        whereabouts: Whereabouts,
        feed: LobbyFeed,
        marks: Marks,
        outbox: Outbox,
        clock: Clock,
        later: StartTimer,
    ) -> None:
        self.presences = presences = Presences(roster, whereabouts, outbox)
        self.lines = lines = ServerLines(roster, whereabouts, outbox, clock.time)
        self._recent = recent = RecentLines(clock.wall_time)
        self._speech = Speech(feed.readers, whereabouts, presences, recent, marks, outbox, clock)
        self._invitations = Invitations(roster, presences, whereabouts, marks, lines, outbox, later)
        self.registry: Registry = {
            Say: Handling(self._speech.say, SPEECH_COST, last_word=True),
            chat.SayTo: Handling(self._speech.say_to, SPEECH_COST, last_word=True),
            chat.AskPeople: Handling(presences.ask_people, 10),
            chat.Invite: Handling(self._invitations.invite, SPEECH_COST),
            chat.AnswerInvitation: Handling(self._invitations.answer, 5),
        }

    def arrived(self, connection: Connection) -> None:
        """It has come to the lobby or to a table, or has missed something there."""
        self._speech.arrived(connection)
        self.lines.arrived(connection)
        self._invitations.arrived(connection)

    def table_changed(self, table: Table) -> None:
        self._recent.table_changed(table)
        self._invitations.table_changed(table)

    def silence(self, key: str) -> None:
        """Nobody else is to be shown what this player has said."""
        self._recent.forget_speaker(key)
        self._invitations.withdraw_all(key)
