"""The parts of the server that every table is handed."""

from collections.abc import Callable
from typing import NamedTuple

from nopserver.clock import Clock
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Roster
from nopserver.delivery.timers import StartQueuedTimer, StartTimer
from nopserver.limits import Limits
from nopserver.store.journal import Journal
from nopserver.table.bot_pool import BotSearch
from nopserver.table.match_allowance import MatchAllowance


class TableServices(NamedTuple):
    """What all tables share. None of it knows of tables."""

    outbox: Outbox
    journal: Journal
    roster: Roster
    clock: Clock
    later: StartTimer
    queued: StartQueuedTimer
    bot_search: BotSearch
    limits: Limits
    allowance: MatchAllowance
    random_bytes: Callable[[int], bytes]
