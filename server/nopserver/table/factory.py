"""Putting a table together from its parts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nopcore.match import Match
from nopserver.clock import Clock
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Roster
from nopserver.delivery.timers import StartTimer
from nopserver.limits import Limits
from nopserver.store.journal import Journal
from nopserver.store.rows import Opening
from nopserver.table.announcer import Announcer
from nopserver.table.bot_pool import BotSearch
from nopserver.table.deal import Deal
from nopserver.table.live_match import LiveMatch
from nopserver.table.seating import Seating
from nopserver.table.settings import TableSettings
from nopserver.table.table import Table, Whereabouts
from nopserver.table.turn_timers import TurnTimers


@dataclass(frozen=True)
class TableFactory:
    """Makes tables, and their deals and matches, handing each part only what it uses."""

    outbox: Outbox
    journal: Journal
    roster: Roster
    whereabouts: Whereabouts
    clock: Clock
    later: StartTimer
    bot_search: BotSearch
    limits: Limits
    random_bytes: Callable[[int], bytes]

    def table(self, settings: TableSettings) -> Table:
        seating = Seating(settings.name, self.roster)
        return Table(
            settings,
            seating,
            Announcer(settings, seating, self.outbox),
            self.whereabouts,
            self.journal,
            self.later,
            self.limits,
            self._deal,
            self._match,
        )

    def _deal(self, table: Table) -> Deal:
        match, secret = self.journal.new_match_id(), self.random_bytes(32).hex()
        return Deal(match, secret, table.settings, table.seating.seats, self.outbox, table.begin)

    def _match(self, table: Table, opening: Opening) -> LiveMatch:
        game = table.settings.game(opening.terms)
        seats, on_bug = table.seating.seats, table.set_aside

        def timers(match: Match, make_move: Callable[[int, Any], None]) -> TurnTimers:
            return TurnTimers(match, opening, seats, self.later, self.bot_search, make_move, on_bug)

        return LiveMatch(
            game, opening, self.journal, table.announcer, self.clock, timers, table.end, on_bug
        )
