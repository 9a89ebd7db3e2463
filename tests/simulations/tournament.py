"""A small tournament under faults, with pauses and perhaps a no-show."""

from collections import Counter

from nopclient.connection.events import Finished, Online
from nopclient.connection.tournament_calls import TournamentCalls
from nopcore.games import GAMES
from nopcore.protocol.codec import read_reply
from nopcore.protocol.tournaments import FollowTournaments, TournamentFormat
from tests.nopserver.tournaments.evening import Evening
from tests.simulations.base import FaultSimulation


class TournamentSimulation(FaultSimulation):
    resigns = 0.15

    def __init__(self, folder, seed):
        super().__init__(folder, seed)
        rng = self.rng
        kind, game = rng.choice(list(TournamentFormat)), rng.choice(list(GAMES))
        names = [f"P{number}" for number in range(rng.randint(3, 6 if game == "nop" else 4))]
        options = {"pace": "0.1", "clock": rng.choice(["0", "0", "2"])}
        if "target" in [option.name for option in GAMES[game].options]:
            options["target"] = "3"
        self.evening = Evening(self.world, names, kind, game, wait=30, options=options)
        self.windows = [player.window for player in self.evening.players.values()]
        # A league waits for everyone for ever.
        if kind is not TournamentFormat.LEAGUE and rng.random() < 0.3:
            self.windows.pop().drop()
        self.evening.players.clear()
        self.evening.start()
        self.calls, self.heard = {}, Counter()

    def is_over(self):
        server = self.world.server
        for player in server.roster.online.values():
            assert len(player.tables) <= 1, "a player is at two tables"
        stored = not (self.world.journal._writes or server.committer.trouble)
        return stored and server.tournaments.by_name["cup"].finished

    def attend(self, window):
        session, news = window.session, window.news[self.heard[window] :]
        self.heard[window] += len(news)
        fresh = window not in self.calls
        calls = self.calls.setdefault(window, TournamentCalls(session))
        for event in news:
            calls.hear(event)
        if fresh or any(isinstance(event, Online) for event in news):
            session.request(FollowTournaments())
        entry = calls.awaited
        if window.table is None and entry and entry.table:
            if self.rng.random() < 0.3:
                calls.take_seat(entry)
        elif window.table is None and not (entry and entry.done) and self.rng.random() < 0.05:
            calls.wait_for("Cup")
        return bool(window.up)

    def start_anew(self, old):
        old.drop(noticed=self.rng.random() < 0.5)
        self.windows[self.windows.index(old)] = self.world.window(old.session.name)
        return True

    def check(self):
        """No result is lost or counted twice, also by a server that has only its database."""
        world = self.world
        world.fill_disk(False)
        for window in world.windows:
            window.drop()
        report = self.evening.report
        world.restart()
        assert self.evening.report == report
        fixtures = [one for fixtures in report.rounds for one in fixtures if one.match]
        finished = world.journal.db.execute("SELECT id FROM matches WHERE status = 'finished'")
        assert sorted(one.match for one in fixtures) == sorted(match for (match,) in finished)
        told = {r.record.transcript.terms.match for w in world.windows for r in w.heard(Finished)}
        assert told <= {one.match for one in fixtures}
        played = Counter()
        for fixture in fixtures:
            record = read_reply(world.journal.archive.archived(fixture.match, "")).record
            self.check_what_was_seen(record)
            names = [party.name for party in record.transcript.terms.seats]
            assert set(names) == set(fixture.players) - set(fixture.absent)
            places = dict(zip(fixture.players, fixture.places, strict=True))
            result = read_reply(world.journal.archive.result(fixture.match))
            # Only a rated result says who left their moves to a stand-in, and so comes last.
            for seat in (
                set(record.transcript.winners) - set(result.absent) if result.ratings else ()
            ):
                assert places[names[seat]] == min(places[name] for name in names)
            played.update(names)
        assert played == Counter({one.name: one.played for one in report.standings})
        forfeits = sum(len(one.absent) for fixtures in report.rounds for one in fixtures)
        self.covered.update(tournament=1, match=len(fixtures), forfeit=forfeits)
