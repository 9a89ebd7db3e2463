"""Who is online and where."""

from dataclasses import dataclass
from itertools import islice

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.chat import AskPeople, People, Presence
from nopcore.protocol.limits import NAME_CHARS
from nopcore.text import N_, clean
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection, Player, Roster
from nopserver.table.table import Whereabouts

PEOPLE_LISTED = 100
_NEAREST_TO_PLAY = ("playing", "waiting", "watching", "lobby")


@dataclass(frozen=True)
class Presences:
    """Finds and lists players. One with several windows is where they are nearest to play."""

    _roster: Roster
    _whereabouts: Whereabouts
    _outbox: Outbox

    def ask_people(self, connection: Connection, _: AskPeople) -> None:
        listed = self.latest(PEOPLE_LISTED, screens=False)
        self._outbox.send(connection, People(listed, len(self._roster.people)))

    def latest(
        self,
        most: int | None,
        private_tables: bool = False,
        addresses: bool = False,
        screens: bool = True,
    ) -> tuple[Presence, ...]:
        found, players = [], self._roster.online if screens else self._roster.people
        for player in islice(reversed(players.values()), most):
            window = min(player.connections, key=lambda c: _NEAREST_TO_PLAY.index(self._doing(c)))
            table = self._whereabouts.get(window)
            where = table.name if table and (private_tables or not table.settings.code) else ""
            address = window.address if addresses else ""
            found.append(Presence(player.name, self._doing(window), where, address))
        return tuple(found)

    def online_as(self, name: str) -> Player | None:
        player = self._roster.called(name) if len(name) <= 2 * NAME_CHARS else None
        return player if player and player.connections else None

    def other_than(self, me: Player, typed: str) -> Player:
        """Raises `NopError` unless someone else is online under that name."""
        name = clean(typed)
        if (player := self.online_as(name)) is None:
            raise NopError(
                N_("Nobody online is called {name}."), code=ErrorCode.PLAYER, name=name[:NAME_CHARS]
            )
        if player is me:
            raise NopError(N_("That is your own name."), code=ErrorCode.PLAYER)
        return player

    def _doing(self, connection: Connection) -> str:
        if (table := self._whereabouts.get(connection)) is None:
            return "lobby"
        if table.seating.seat_at(connection) is None:
            return "watching"
        return "playing" if table.live else "waiting"
