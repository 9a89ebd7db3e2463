"""A game's leaderboard, and the profile behind each of its rows."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from nopcore.games import find_game
from nopcore.protocol.players import AskProfile, HeadToHead, PlayerProfile, RatedMatch
from nopcore.protocol.replies import Ratings, Standing
from nopcore.protocol.requests import AskRatings
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.players.directory import PlayerDirectory
from nopserver.players.skill import NEWCOMER, PROVISIONAL_MATCHES
from nopserver.store.archive import Archive
from nopserver.store.ledger import NOBODY, LedgerRows, RatedSeat

MATCHES_READ, MATCHES_LISTED, RIVALS_LISTED = 200, 20, 10


@dataclass(frozen=True)
class Leaderboard:
    """Answers questions about ratings. A private table's match shows only to those who played."""

    _archive: Archive
    _ledger: LedgerRows
    _players: PlayerDirectory
    _outbox: Outbox

    def standings(self, connection: Connection, ask: AskRatings) -> None:
        game, label = find_game(ask.game).name, self._players.label
        standings = tuple(
            Standing(label(key) or name, rating, matches, wins, matches < PROVISIONAL_MATCHES)
            for key, name, rating, matches, wins in self._archive.standings(game)
        )
        self._outbox.send(connection, Ratings(game, standings, label(connection.key)))

    def profile(self, connection: Connection, ask: AskProfile) -> None:
        game, asker = find_game(ask.game).name, connection.key
        key = self._players.labelled(ask.name).key if ask.name else asker
        skill = self._archive.skill(game, key) or NEWCOMER
        played = [
            (next(seat for seat in seats if seat.key == key), seats)
            for seats in self._ledger.of_player(key, game, MATCHES_READ)
        ]
        trend = [own.before.rating for own, _ in played[:1]]
        trend += [own.after.rating for own, _ in played]
        visible = self._archive.visible([own.match for own, _ in played], asker)
        shown = [(own, seats) for own, seats in played if own.match in visible]
        profile = PlayerProfile(
            self._players.label(key),
            game,
            skill.rating,
            skill.matches < PROVISIONAL_MATCHES,
            skill.matches,
            skill.wins,
            tuple(trend),
            tuple(self._listed(*match) for match in reversed(shown[-MATCHES_LISTED:])),
            self._rivals(shown, asker),
        )
        self._outbox.send(connection, profile)

    def _listed(self, own: RatedSeat, seats: Sequence[RatedSeat]) -> RatedMatch:
        summary = self._archive.summary(own.match)
        assert summary is not None, "only a finished match is rated"
        against = tuple(
            self._players.label(seat.key) or summary.players[seat.seat]
            for seat in seats
            if seat is not own
        )
        change = own.after.rating - own.before.rating
        return RatedMatch(own.match, summary.ended, against, own.place, change)

    def _rivals(
        self, matches: Sequence[tuple[RatedSeat, Sequence[RatedSeat]]], asker: str
    ) -> tuple[HeadToHead, ...]:
        """Whoever asks comes first, and then those who were met most often."""
        leads: dict[str, list[int]] = defaultdict(list)
        for own, seats in matches:
            for seat in seats:
                if seat.key not in (own.key, NOBODY):
                    leads[seat.key].append(seat.place - own.place)
        rivals = sorted(leads.items(), key=lambda rival: (rival[0] != asker, -len(rival[1])))
        return tuple(
            HeadToHead(
                self._players.label(key),
                sum(lead > 0 for lead in met),
                met.count(0),
                sum(lead < 0 for lead in met),
            )
            for key, met in rivals[:RIVALS_LISTED]
        )
