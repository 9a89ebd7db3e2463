"""The chat's parts, and its requests."""

from nopcore.protocol import chat as asks
from nopcore.protocol.requests import Say
from nopserver.chat.invitations import Invitations
from nopserver.chat.presence import Presences
from nopserver.chat.recent import RecentLines
from nopserver.chat.server_lines import ServerLines
from nopserver.chat.speech import Speech
from nopserver.requests.commands import Handling, Registry
from nopserver.wiring.common import CommonParts

SPEECH_COST = 20


class ChatParts:
    """Speech, invitations and the server's own `lines`, listening to the tables."""

    def __init__(self, common: CommonParts) -> None:
        roster, outbox, whereabouts = common.roster, common.outbox, common.whereabouts
        clock, marks = common.clock, common.marks
        self.presences = presences = Presences(roster, whereabouts, outbox)
        self.lines = lines = ServerLines(roster, whereabouts, outbox, clock.time)
        self._recent = recent = RecentLines(clock.wall_time)
        speech = Speech(common.feed.readers, whereabouts, presences, recent, marks, outbox, clock)
        self._invitations = invitations = Invitations(
            roster, presences, whereabouts, marks, lines, outbox, common.later
        )
        common.tables.on_change += [recent.table_changed, invitations.table_changed]
        common.tables.on_enter += [speech.arrived, lines.arrived, invitations.arrived]
        self.registry: Registry = {
            Say: Handling(speech.say, SPEECH_COST, last_word=True),
            asks.SayTo: Handling(speech.say_to, SPEECH_COST, last_word=True),
            asks.AskPeople: Handling(presences.ask_people, 10),
            asks.Invite: Handling(invitations.invite, SPEECH_COST),
            asks.AnswerInvitation: Handling(invitations.answer, 5),
        }

    def silence(self, key: str) -> None:
        """Nobody else is to be shown what this player has said."""
        self._recent.forget_speaker(key)
        self._invitations.withdraw_all(key)
