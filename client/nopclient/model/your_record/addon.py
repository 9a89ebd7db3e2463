"""Keeps Your record up to date during a visit, and leads to it.

The record brings reviews and puzzles with it, and is imported late so that the lobby opens quickly.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from nopclient.connection.events import ClientEvent, Finished
from nopclient.i18n import _
from nopclient.model.addon import Addon, Offer
from nopclient.model.panel import Button
from nopclient.model.state import VisitState
from nopclient.model.your_record import progress
from nopclient.model.your_record.progress import NextLevel
from nopclient.storage.results import counts
from nopcore.errors import NopError
from nopcore.options import spell
from nopcore.protocol.features import Feature
from nopcore.protocol.replies import TableInfo
from nopcore.protocol.requests import Create, Rematch, Setup
from nopcore.protocol.table import ChangeTable

if TYPE_CHECKING:
    from nopclient.model.your_record.own_matches import OwnMatches


class YourRecordAddon(Addon):
    """Counts each match that ends, and after a win may suggest the next level."""

    def __init__(self, state: VisitState) -> None:
        self._state = state
        self._advice: NextLevel | None = None

    def _matches(self) -> "OwnMatches":
        from nopclient.model.your_record.own_matches import OwnMatches

        state = self._state
        return OwnMatches(state.profile, state.me, state.send)

    def hear(self, event: ClientEvent) -> None:
        table = self._state.table
        if isinstance(event, Finished):
            # Whatever goes wrong with the file is told when the record is opened.
            with suppress(NopError):
                self._count(event)
        elif table is None or table.phase == "dealing":
            self._advice = None

    def _count(self, finished: Finished) -> None:
        record, seat, self._advice = finished.record, finished.view.seat, None
        if seat is not None and finished.doubt is None and counts(record, seat):
            self._state.profile.results.add(record, seat, finished.saved)
            results = self._matches().results()
            if results and results[-1].won and results[-1].level:
                self._advice = progress.next_level(results, results[-1].game)

    def menu(self) -> Iterable[Button]:
        if (table := self._state.table) is None or table.phase == "waiting":
            about = _("Your wins, your streaks, and mistakes to practise.")
            yield Button("your-record", _("Your record"), self._open, about)

    def offers(self) -> Iterable[Offer]:
        state, table = self._state, self._state.table
        if self._advice is not None and table is not None:
            same_game = table.game == self._advice.game
            may = state.hosts and same_game and state.server_has(Feature.TABLE_TOOLS)
            move_up = Button("up", _("Move up"), partial(self._move_up, table, self._advice.level))
            yield Offer("next-level", self._advice.sentence(), [move_up] if may else [])

    def _move_up(self, table: TableInfo, level: str) -> None:
        """A rematch at this table, with better bots."""
        options = {name: spell(value) for name, value in table.options.items()} | {"level": level}
        self._state.send(ChangeTable(table.game, table.size, options, table.auto))
        self._state.send(Rematch())

    def _open(self) -> None:
        from nopclient.model.your_record.page import YourRecordPanel

        state = self._state
        state.panels.open(YourRecordPanel(self._matches(), None if state.table else self._play))

    def _play(self, step: NextLevel) -> None:
        setup = Setup(step.game, step.seats, step.seats - 1, {"level": step.level})
        self._state.send(Create("", setup))
