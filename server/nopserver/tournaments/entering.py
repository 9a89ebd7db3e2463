"""What any player may ask: to follow the tournaments, to enter one, and to withdraw."""

from collections.abc import Callable
from dataclasses import dataclass

from nopcore.protocol import tournaments as asks
from nopcore.text import N_
from nopserver.delivery.roster import Connection
from nopserver.log import log
from nopserver.players.directory import PlayerDirectory
from nopserver.token_buckets import TokenBuckets
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.followers import TournamentFeed
from nopserver.tournaments.tournament import Tournament

ENTRIES_PER_PLAYER, ENTRIES_PER_ADDRESS = (12, 30.0), (200, 2.0)
"""How many at once, and seconds for each more. An entry stores its player for good, and has a
league paired again."""


@dataclass(eq=False)
class EntrantCommands:
    """The handlers of a player's own requests about tournaments."""

    _director: TournamentDirector
    _feed: TournamentFeed
    _players: PlayerDirectory
    _now: Callable[[], float]

    def __post_init__(self) -> None:
        self._by_key = TokenBuckets(*ENTRIES_PER_PLAYER, self._now)
        self._by_address = TokenBuckets(*ENTRIES_PER_ADDRESS, self._now)

    def follow(self, connection: Connection, follow: asks.FollowTournaments) -> None:
        self._feed.follow(connection, self._director.find(follow.name) if follow.name else None)

    def enter(self, connection: Connection, enter: asks.EnterTournament) -> None:
        tournament, director = self._director.find(enter.name), self._director
        tournament.require_unfinished()
        if tournament.index(connection.key) not in tournament.active:
            self._admit(connection, tournament)
        director.forget(connection)
        if enter.ready and tournament.league:
            director.ready[connection] = tournament
        director.review(tournament)
        self._feed.answer(connection)

    def leave(self, connection: Connection, leave: asks.LeaveTournament) -> None:
        tournament = self._director.find(leave.name)
        index = tournament.index(connection.key)
        if index is None or index not in tournament.active:
            raise tournament.refusal(N_("You are not in {name}."))
        tournament.withdraw(index)
        log.info("%s withdrew from the tournament '%s'", connection, tournament.name)
        self._director.review(tournament)
        self._feed.answer(connection)

    def _admit(self, connection: Connection, tournament: Tournament) -> None:
        payers = (self._by_key, connection.key), (self._by_address, connection.address)
        for buckets, name in payers:
            buckets.require(name, N_("Too many entries. Try again in {seconds} s."))
        tournament.enter(connection.key)
        for buckets, name in payers:
            buckets.take(name)
        self._players.keep(connection.key)
        log.info("%s entered the tournament '%s'", connection, tournament.name)
