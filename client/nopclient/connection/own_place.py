"""Who this client's player is at their table, and how to ask for that place again."""

from dataclasses import dataclass

from msgspec import structs

from nopcore.options import spell
from nopcore.protocol.replies import TableInfo
from nopcore.protocol.requests import Join, Setup
from nopcore.record import Transcript


@dataclass(eq=False)
class OwnPlace:
    """The player's `name`, and the `table` at which they sit or watch, if any."""

    name: str
    table: TableInfo | None = None
    came_to_watch: bool = False

    def take_name(self, name: str) -> None:
        """Rename the player, and their seat too: after a lost connection it is found by name."""
        if (table := self.table) is not None and name != self.name and not self.came_to_watch:
            own = {self.name: name}
            seats = tuple(structs.replace(s, name=own.get(s.name, s.name)) for s in table.seats)
            self.table = structs.replace(table, seats=seats)
        self.name = name

    def way_back(self, table: TableInfo) -> Join:
        """The request to rejoin a table.

        It has the setup, as a restart loses one that has not begun.
        """
        options = {name: spell(value) for name, value in table.options.items()}
        bots = sum(seat.bot for seat in table.seats)
        setup = Setup(table.game, table.size, bots, options, table.auto)
        # The server reserves a tournament's table again itself, if it is still due.
        return Join(table.name, table.code, self.watching, None if table.tournament else setup)

    @property
    def watching(self) -> bool:
        seats = self.table.seats if self.table else ()
        seated = any(seat.name == self.name and not seat.resigned for seat in seats)
        return self.came_to_watch or not seated

    def seat_in(self, transcript: Transcript) -> int | None:
        """Our seat in a match that ended before we saw any of it."""
        named = (seat for seat, one in enumerate(transcript.players) if one.name == self.name)
        return None if self.came_to_watch else next(named, None)
