"""A television in the middle of the room: it finds a table, and keeps the evening's tally."""

from collections import Counter

from nopclient.connection.events import ClientEvent, Finished
from nopclient.model.lobby import LobbyModel
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopcore.errors import ErrorCode
from nopcore.protocol.replies import LobbyInfo, TableInfo, Unseated
from nopcore.protocol.requests import Join, Leave

NAMES_TALLIED = 100


class BigScreenVisit(Visit):
    """A visit that only ever watches: the `wanted` table, or else the fullest public one."""

    def __init__(self, state: VisitState, wanted: Join | None) -> None:
        super().__init__(state)
        self.wanted, self.keeps_result = wanted, False
        self._wins: Counter[str] = Counter()
        self._passed_over = self._sent_from = ""

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Finished):
            view = event.view
            for seat, player in enumerate(view.seats):
                if player.name in self._wins or len(self._wins) < NAMES_TALLIED:
                    self._wins[player.name] += seat in view.winners
        table = self.state.table
        reason = event.reason if isinstance(event, Unseated) else None
        if table and reason and reason.code == ErrorCode.REMOVED:
            self.wanted, self._sent_from = None, table.name
        super().hear(event)
        adjourned = isinstance(event, TableInfo) and event.pause and event.pause.until
        if adjourned and self.wanted is None:
            self.next_table()
        if isinstance(event, LobbyInfo) and isinstance(self.screen, LobbyModel):
            self._choose(event)

    def tally(self) -> list[tuple[str, int]]:
        """Each player's wins, from the most: in what this screen has shown, or at this table."""
        wins = self._wins.copy()
        for line in self.state.table.tally if self.state.table else ():
            wins[line.name] = max(wins[line.name], line.wins)
        return wins.most_common()

    def next_table(self) -> None:
        if self.state.table is not None:
            self.wanted, self._passed_over = None, self.state.table.name
            self.state.send(Leave())

    def _choose(self, lobby: LobbyInfo) -> None:
        tables = [t for t in lobby.tables if not t.adjourned and t.name != self._sent_from]
        names = [t.name for t in sorted(tables, key=lambda t: (-len(t.players), t.name))]
        after = names.index(self._passed_over) + 1 if self._passed_over in names else 0
        if self.wanted is not None:
            self.state.send(Join(self.wanted.table, self.wanted.code, watch=True))
        elif names:
            self.state.send(Join(names[after % len(names)], watch=True))
