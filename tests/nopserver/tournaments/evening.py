"""A tournament on the real server, whose entrants answer their calls as a client does."""

from nopclient.connection.tournament_calls import TournamentCalls
from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import Done


class Player:
    def __init__(self, world, name):
        self.window = world.arrive(name)
        self.calls, self.comes, self._heard = TournamentCalls(self.window.session), True, 0

    def attend(self):
        news = self.window.news
        while self._heard < len(news):
            self._heard += 1
            self.calls.hear(news[self._heard - 1])
        if self.comes and self.window.session.online and self.window.table is None:
            self.calls.answer_call()

    @property
    def entry(self):
        self.attend()
        return self.calls.entries[0]


class Evening:
    def __init__(self, world, names, kind="swiss", game="vaticano", name="Cup", **how):
        self.world, self.name, self.players = world, name, {}
        self.do(asks.CreateTournament(name, game, kind, **{"wait": 60, **how}))
        for player in names:
            self.enter(player)

    def __getitem__(self, name):
        return self.players[name]

    def do(self, request):
        answer = self.world.nopadmin(request)
        assert isinstance(answer, Done), answer
        self.wait()
        return answer.message

    def enter(self, name):
        player = self.players[name] = Player(self.world, name)
        player.calls.expect(self.name, ready=False)
        return player.window.ask(asks.EnterTournament(self.name))

    def start(self):
        self.do(asks.StartTournament(self.name))
        return self

    def wait(self, seconds=0.5):
        for pause in seconds, 0.5:
            self.world.wait(pause)
            for player in self.players.values():
                player.attend()
            self.world.settle()

    def restart(self):
        self.world.restart()
        for player in self.players.values():
            player.window.ask(asks.FollowTournaments())
        self.wait()

    def lose(self, *names):
        """These resign, in turn."""
        for name in names:
            self[name].window.session.resign()
            self.world.settle()
        self.wait()

    @property
    def report(self):
        return self.world.nopadmin(asks.AskTournaments(self.name))

    @property
    def points(self):
        return {standing.name: standing.points for standing in self.report.standings}

    def round(self, number):
        return [fixture.players for fixture in self.report.rounds[number - 1]]
