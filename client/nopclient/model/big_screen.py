"""A television in the middle of the room: it finds a table, and keeps the evening's tally."""

from collections import Counter

from nopclient.connection.events import ClientEvent, Finished
from nopclient.model.lobby import LobbyModel
from nopclient.model.state import VisitState
from nopclient.model.visit import Visit
from nopcore.protocol.replies import LobbyInfo
from nopcore.protocol.requests import Join, Leave

NAMES_TALLIED = 100


class BigScreenVisit(Visit):
    """A visit that only ever watches: the `wanted` table, or else the fullest public one."""

    def __init__(self, state: VisitState, wanted: Join | None) -> None:
        super().__init__(state)
        self.wanted, self.keeps_result = wanted, False
        self._wins: Counter[str] = Counter()
        self._passed_over = ""

    def hear(self, event: ClientEvent) -> None:
        if isinstance(event, Finished):
            view = event.view
            for seat, player in enumerate(view.seats):
                if player.name in self._wins or len(self._wins) < NAMES_TALLIED:
                    self._wins[player.name] += seat in view.winners
        super().hear(event)
        if isinstance(event, LobbyInfo) and isinstance(self.screen, LobbyModel):
            self._choose(event)

    def tally(self) -> list[tuple[str, int]]:
        """The wins of each player in the matches that this screen has shown, from the most."""
        return self._wins.most_common()

    def next_table(self) -> None:
        if self.state.table is not None:
            self.wanted, self._passed_over = None, self.state.table.name
            self.state.send(Leave())

    def _choose(self, lobby: LobbyInfo) -> None:
        names = [t.name for t in sorted(lobby.tables, key=lambda t: (-len(t.players), t.name))]
        after = names.index(self._passed_over) + 1 if self._passed_over in names else 0
        if self.wanted is not None:
            self.state.send(Join(self.wanted.table, self.wanted.code, watch=True))
        elif names:
            self.state.send(Join(names[after % len(names)], watch=True))
