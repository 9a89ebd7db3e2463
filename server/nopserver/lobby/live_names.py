"""The name under which a player is here now, which may lag behind the one that is stored."""

from itertools import count

from nopcore.protocol.features import Feature
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.players import Renamed
from nopcore.text import fold
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Player, Roster
from nopserver.delivery.timers import StartTimer
from nopserver.lobby.feed import LobbyFeed
from nopserver.lobby.table_directory import TableDirectory
from nopserver.players.directory import PlayerDirectory
from nopserver.store.players import KnownPlayer
from nopserver.table.table import Table, Whereabouts


class LiveNames:
    """Gives those who are here their stored names, as soon as no match of theirs is in play.

    A match's terms hold its players' names, and a client knows its seat by name.
    """

    def __init__(
        self,
        players: PlayerDirectory,
        roster: Roster,
        tables: TableDirectory,
        whereabouts: Whereabouts,
        feed: LobbyFeed,
        outbox: Outbox,
        later: StartTimer,
    ) -> None:
        self._players, self._roster, self._tables = players, roster, tables
        self._feed, self._outbox, self._later = feed, outbox, later
        self._whereabouts = whereabouts
        self._behind: dict[str, None] = {}
        """The ids of those who are here under another name than their own."""
        self._review_due = False
        players.on_rename.append(self.follow)
        roster.on_release.append(lambda _: self._review_soon())

    def free_name(self, player: KnownPlayer) -> str:
        """Their name; but with their number while a namesake is here under it."""
        return player.name if self._is_free(player.name, player) else self._numbered(player)

    def seat_name(self, key: str) -> str:
        """The name for a seat that is kept for a stored player, who may be away.

        Of namesakes who are away, only the name's owner gets it, as two may be called to one table.
        """
        if here := self._roster.get(key):
            return here.name
        player = self._players.get(key)
        assert player is not None, "a seat is kept only for a stored player"
        owns = self._players.number(player) == 1
        return self.free_name(player) if owns else self._numbered(player)

    def follow(self, player: KnownPlayer) -> None:
        here = self._roster.get(player.key)
        if here is not None and here.name != player.name:
            self._behind[player.key] = None
            self._review_soon()

    def table_changed(self, table: Table) -> None:
        """Listens to every table. Whoever begins a match is stored."""
        if table.phase == "playing":
            for seat in table.seating.seats:
                if seat.player is not None:
                    self._players.keep(seat.player.key)
        self._review_soon()

    def _numbered(self, player: KnownPlayer) -> str:
        """With their own number, or the next that is free: a hello may give any name."""
        endings = (f" ({number})" for number in count(self._players.number(player)))
        names = (player.name[: NAME_CHARS - len(end)].rstrip() + end for end in endings)
        return next(name for name in names if self._is_free(name, player))

    def _is_free(self, name: str, player: KnownPlayer) -> bool:
        here = self._roster.called(name)
        return here is None or here.key == player.key

    def _review_soon(self) -> None:
        """Not at once, as a table may be in the middle of a change."""
        if self._behind and not self._review_due:
            self._review_due = True
            self._later(0.1, self._review)

    def _review(self) -> None:
        self._review_due = False
        for key in list(self._behind):
            here, player = self._roster.get(key), self._players.get(key)
            if here is None or player is None or here.name == player.name:
                del self._behind[key]
            elif self._is_free(player.name, player):
                self._rename_unless_playing(here, player.name)

    def _rename_unless_playing(self, here: Player, name: str) -> None:
        tables = [self._tables.by_name[fold(table)] for table in here.tables]
        if any(table.phase != "waiting" for table in tables):
            return
        # An older client would come back to its table and not know which seat is its own.
        if tables and not all(Feature.PLAYERS in one.features for one in here.connections):
            return
        self._roster.rename(here, name)
        for table in tables:
            if seat := table.seating.seat_of(here):
                seat.name = name
        for connection in list(here.connections):
            if Feature.PLAYERS in connection.features:
                self._outbox.send(connection, Renamed(name))
            else:
                # An older client learns its name only from a welcome, so it must connect again.
                self._roster.close(connection)
        watched = filter(None, map(self._whereabouts.get, here.connections))
        for table in dict.fromkeys([*tables, *watched]):
            if not table.closed:
                table.settle()
        self._feed.changed()
