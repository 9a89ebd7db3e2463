"""What an organiser may ask: `nopadmin`, or a player with the admin's role."""

from collections.abc import Callable
from dataclasses import dataclass

from nopcore.protocol import tournaments as asks
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.tournaments import TournamentStage
from nopcore.text import N_, clean, fold
from nopserver.delivery.outbox import Outbox
from nopserver.delivery.roster import Connection
from nopserver.moderation.acts import Acts
from nopserver.moderation.bans import Bans
from nopserver.players.directory import PlayerDirectory
from nopserver.store.rows import Skill
from nopserver.store.tournaments import Fixture
from nopserver.table.settings import OfferedDecks
from nopserver.tournaments import corrections
from nopserver.tournaments.creating import new_tournament
from nopserver.tournaments.director import TournamentDirector
from nopserver.tournaments.reports import TournamentReports
from nopserver.tournaments.tournament import Tournament

MOST_UNFINISHED = 10
MOST_KEPT = 500
UNRATED = 1000


@dataclass(frozen=True)
class OrganiserCommands:
    """The handlers of an organiser's requests. Each checks all before it changes any."""

    _director: TournamentDirector
    _reports: TournamentReports
    _players: PlayerDirectory
    _bans: Bans
    _decks: OfferedDecks
    _skill: Callable[[str, str], Skill | None]
    _acts: Acts
    _outbox: Outbox

    def ask(self, admin: Connection, ask: asks.AskTournaments) -> None:
        reports, director = self._reports, self._director
        if ask.name:
            self._outbox.send(admin, reports.report(director.find(ask.name)))
        else:
            every = sorted(director.by_name.values(), key=lambda t: (t.finished, -t.row.number))
            self._outbox.send(admin, asks.Tournaments(tuple(map(reports.listing, every))))

    def create(self, admin: Connection, asked: asks.CreateTournament) -> None:
        others = self._director.by_name
        tournament = new_tournament(self._director.next_number(), asked, self._decks)
        if taken := others.get(fold(tournament.name)):
            raise taken.refusal(N_("There is already a tournament called {name}."))
        if sum(not other.finished for other in others.values()) >= MOST_UNFINISHED:
            full = N_("{most} tournaments are not over yet: end or delete one first.")
            raise tournament.refusal(full, most=MOST_UNFINISHED)
        if len(others) >= MOST_KEPT:
            full = N_("The server keeps {most} tournaments at most: delete one first.")
            raise tournament.refusal(full, most=MOST_KEPT)
        self._director.add(tournament)
        self._acts.done(admin, N_("{name} is open for entries."), name=tournament.name)

    def start(self, admin: Connection, start: asks.StartTournament) -> None:
        tournament = self._director.find(start.name)

        def rating(key: str) -> int:
            skill = self._skill(tournament.row.game, key)
            return skill.rating if skill else UNRATED

        tournament.start(rating)
        started = N_("{name} has started, with {count} entrants.")
        self._done(admin, tournament, started, count=len(tournament.active))

    def pause(self, admin: Connection, pause: asks.PauseTournament) -> None:
        tournament = self._started(pause.name)
        tournament.require_unfinished()
        stage = TournamentStage.PAUSED if pause.paused else TournamentStage.RUNNING
        if tournament.row.stage is stage:
            same = N_("{name} is already paused.") if pause.paused else N_("{name} is not paused.")
            raise tournament.refusal(same)
        tournament.row.stage = stage
        paused = N_("{name} is paused: matches go on, but nobody is called and nobody forfeits.")
        self._done(admin, tournament, paused if pause.paused else N_("{name} goes on."))

    def end(self, admin: Connection, end: asks.EndTournament) -> None:
        tournament = self._started(end.name)
        tournament.require_unfinished()
        tournament.cut_short()
        self._done(admin, tournament, N_("{name} is over, with its standings as they were."))

    def delete(self, admin: Connection, delete: asks.DeleteTournament) -> None:
        tournament = self._director.find(delete.name)
        if tournament.row.stage is not TournamentStage.OPEN and not tournament.finished:
            raise tournament.refusal(N_("{name} is being played: end it first."))
        self._director.delete(tournament)
        self._acts.done(admin, N_("{name} is deleted."), name=tournament.name)

    def set_entrant(self, admin: Connection, asked: asks.SetEntrant) -> None:
        tournament = self._director.find(asked.name)
        tournament.require_unfinished()
        if asked.entered:
            key = self._players.find(asked.player, here_first=True).key
            player = self._players.label(key)
            self._bans.require_unbanned(key)
            if tournament.index(key) in tournament.active:
                raise tournament.refusal(N_("{player} is already in {name}."), player=player)
            tournament.enter(key, by_organiser=True)
            self._players.keep(key)
            self._done(admin, tournament, N_("{player} is in {name}."), player=player)
        else:
            index, player = self._entrant(tournament, asked.player)
            tournament.withdraw(index, by_organiser=True)
            self._done(admin, tournament, N_("{player} is withdrawn from {name}."), player=player)

    def set_result(self, admin: Connection, result: asks.SetResult) -> None:
        tournament = self._started(result.name)
        fixture = self._fixture(tournament, result.round, next(iter(result.order), ""))
        named = dict(self._entrant(tournament, typed) for typed in result.order)
        if len(named) < len(result.order) or not set(named) <= set(fixture.players):
            names = self._reports.names(tournament)
            raise tournament.refusal(
                N_("Name players of one table, each once: that one has {players}."),
                players=", ".join(names[player] for player in fixture.players),
            )
        corrections.set_result(tournament, fixture, list(named), result.tied)
        done = N_("In round {round} of {name}, the result is now: {order}.")
        order = (" = " if result.tied else ", ").join(named.values())
        if len(named) == 1:
            done = N_("In round {round} of {name}, {order} is now the winner.")
        self._done(admin, tournament, done, round=result.round, order=order)

    def replay(self, admin: Connection, asked: asks.ReplayFixture) -> None:
        tournament = self._started(asked.name)
        fixture = self._fixture(tournament, asked.round, asked.player)
        corrections.replay(tournament, fixture)
        names = self._reports.names(tournament)
        players = ", ".join(names[player] for player in fixture.players)
        again = N_("In round {round} of {name}, these play again: {players}.")
        self._done(admin, tournament, again, round=asked.round, players=players)

    def _done(
        self, admin: Connection, tournament: Tournament, template: str, **values: object
    ) -> None:
        self._director.review(tournament)
        self._acts.done(admin, template, name=tournament.name, **values)

    def _started(self, name: str) -> Tournament:
        tournament = self._director.find(name)
        if tournament.row.stage is TournamentStage.OPEN:
            raise tournament.refusal(N_("{name} has not started."))
        return tournament

    def _entrant(self, tournament: Tournament, typed: str) -> tuple[int, str]:
        wanted = clean(typed)
        for index, name in enumerate(self._reports.names(tournament)):
            if fold(name) == fold(wanted):
                return index, name
        unknown = N_("Nobody in {name} is called {player}.")
        raise tournament.refusal(unknown, player=wanted[: 2 * NAME_CHARS])

    def _fixture(self, tournament: Tournament, number: int, typed: str) -> Fixture:
        index, player = self._entrant(tournament, typed)
        for fixture in (
            tournament.rounds[number - 1] if 0 < number <= len(tournament.rounds) else ()
        ):
            if index in fixture.players and len(fixture.players) > 1:
                return fixture
        none = N_("{player} has no match in round {round} of {name}.")
        raise tournament.refusal(none, player=player, round=number)
