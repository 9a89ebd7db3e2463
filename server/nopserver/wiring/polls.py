"""The parts for pauses, adjourned matches and handovers, and their requests."""

from functools import partial

from nopserver.lobby.adjourned import AdjournedMatches
from nopserver.requests.commands import Handling
from nopserver.requests.table_commands import TableCommands
from nopserver.requests.table_tools import TableTools
from nopserver.store.player_marks import Mark
from nopserver.table.questions import Questions
from nopserver.wiring.common import CommonParts


class PollParts:
    """The handlers of polls, and the `adjourned` matches. `say` is how the chat handles a line."""

    def __init__(self, common: CommonParts, say: Handling) -> None:
        self.adjourned = AdjournedMatches(common.outbox)
        common.tables.on_change.append(self.adjourned.table_changed)
        questions = Questions(
            common.limits,
            common.clock.wall_time,
            self.adjourned.count,
            common.players.current_key,
            partial(common.marks.has, Mark.BANNED),
        )
        commands = TableCommands(common.whereabouts)
        tools = TableTools(common.whereabouts, commands, questions, common.decks)
        self.registry = tools.registry(say)
