"""What any player may ask: to follow the tournaments, to enter one, and to withdraw."""

from dataclasses import dataclass

from nopcore.protocol import tournaments as asks
from nopcore.text import N_
from nopserver.delivery.roster import Connection
from nopserver.log import log
from nopserver.players.directory import PlayerDirectory
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.feed import TournamentFeed


@dataclass(frozen=True)
class EntrantCommands:
    """The handlers of a player's own requests about tournaments."""

    _director: TournamentDirector
    _feed: TournamentFeed
    _players: PlayerDirectory

    def follow(self, connection: Connection, follow: asks.FollowTournaments) -> None:
        self._feed.follow(connection, self._director.find(follow.name) if follow.name else None)

    def enter(self, connection: Connection, enter: asks.EnterTournament) -> None:
        tournament, director = self._director.find(enter.name), self._director
        tournament.require_unfinished()
        if tournament.index(connection.key) not in tournament.active:
            tournament.enter(connection.key)
            self._players.keep(connection.key)
            log.info("%s entered the tournament '%s'", connection, tournament.name)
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
