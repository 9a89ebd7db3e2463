"""Tournaments through the real commands and doors."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import AsyncExitStack, closing

import msgspec

from nopcore.protocol import tournaments as asks
from nopcore.protocol.admin import AskWho, Who
from nopcore.protocol.replies import PastMatch
from nopserver.admin.client import AdminClient
from tests.e2e.entrants import AtBrowser, AtTerminal, Bot
from tests.e2e.openssh import OpenSSH, ssh_port
from tests.e2e.terminals import PtyScreen, needs
from tests.nopclient.plain.typist import Typist
from tests.processes import PATIENCE, command, run, wait_for

WAIT_SECONDS = 12
CUPS = {
    "Robin": ("nop", "round-robin", {"target": "3", "pace": "0"}),
    "Swiss": ("vaticano", "swiss", {}),
    "Knock": ("vaticano", "knockout", {}),
}
BOTS = "Al", "Bea", "Cy", "Di"
SEEDS = {
    "Robin": ("Bea", "Tess", "Al", "Cy", "Di", "Sam", "Wanda"),
    "Swiss": ("Tess", "Cy", "Sam", "Al", "Bea", "Di", "Wanda"),
    "Knock": ("Tess", "Al", "Sam", "Bea", "Wanda", "Cy", "Di"),
}
"""Nobody meets two of the no-shows, who come last, so the three real waits run side by side."""


class Evening(AsyncExitStack):
    """Three tournaments of eight at once, so that each crash costs one restart for them all."""

    def __init__(self, server):
        super().__init__()
        self.server, self.link = server, AdminClient(server.data)
        self.people, self.bots, self.released = {}, [], set()
        self.paused, self._seated, self._resigned = set(), set(), set()

    def reports(self):
        return {cup: self.link.ask(asks.AskTournaments(cup), asks.TournamentReport) for cup in CUPS}

    def results(self):
        return {
            (cup, number, fixture)
            for cup, report in self.reports().items()
            for number, fixtures in enumerate(report.rounds)
            for fixture in fixtures
            if fixture.places
        }

    def pause(self, *cups):
        for cup in set(cups) - self.paused:
            self.link.do(asks.PauseTournament(cup, True))
        self.paused.update(cups)

    async def gather(self):
        """Until everyone is here, and then go on."""
        for person in self.people.values():
            await person.come()
        async with asyncio.timeout(PATIENCE):
            while not {*self.people, *BOTS} <= self._online():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        while self.paused:
            self.link.do(asks.PauseTournament(self.paused.pop(), False))

    def _online(self):
        return {player.name for player in self.link.ask(AskWho(), Who).players}

    async def crash(self):
        before = self.results()
        self.server.kill()
        await asyncio.to_thread(self.server.start)
        assert self.results() == before
        await self.gather()

    async def play(self, until, stop_between_rounds=False, resigning=True):
        async with asyncio.timeout(2 * PATIENCE):
            while not until(reports := self.reports()):
                for cup, report in reports.items():
                    due = undecided(report)
                    if stop_between_rounds and due and all(fixture.match for fixture in due):
                        self.pause(cup)
                    # Once is enough to wait for.
                    absent = next(s for s in report.standings if s.name == f"No {cup}")
                    if absent.missed and not absent.withdrawn:
                        self.link.do(asks.SetEntrant(cup, absent.name, False))
                await self._step(
                    [f for report in reports.values() for f in undecided(report)], resigning
                )

    async def _step(self, fixtures, resigning):
        self.released.update(fixture.table for fixture in fixtures if fixture.match)
        for bot in self.bots:
            bot.move()
        places = [
            (n, f) for f in fixtures for n in self.people if n in f.players and n not in f.absent
        ]
        for name, fixture in places:
            if fixture.table and (name, fixture.table) not in self._seated:
                self._seated.add((name, fixture.table))
                await self.people[name].sit(fixture.table)
                return
        for name, fixture in places if resigning else ():
            if fixture.match and (name, fixture.table) not in self._resigned:
                self._resigned.add((name, fixture.table))
                await self.people[name].resign(fixture.table)
                # That may end the match, and then nobody else there has one to resign.
                resigned = f"{name} resigned at '{fixture.table}'"
                await asyncio.to_thread(self.server.wait_for_log, resigned)
                return
        await asyncio.sleep(0.1)


def undecided(report):
    return [fixture for fixtures in report.rounds for fixture in fixtures if not fixture.places]


@needs("ssh", "ssh-keygen")
async def test_each_format_with_every_door_a_no_show_and_two_crashes(start_server, tmp_path, home):
    server = start_server("--ssh-port=0", "--web-port=0")
    async with Evening(server) as evening:
        link, ssh = evening.link, evening.enter_context(OpenSSH(tmp_path))
        app, key = [command("nopclient"), "connect", server.host, "--name=Tess"], ssh.new_key("sam")
        evening.people = {
            "Tess": AtTerminal(lambda: evening.enter_context(closing(PtyScreen(app)))),
            "Sam": AtTerminal(lambda: ssh.sit(ssh_port(server), "Sam", key=key)),
            "Wanda": await evening.enter_async_context(AtBrowser(server.web_url, "Wanda")),
        }
        for name in *BOTS, *(f"No {cup}" for cup in CUPS):
            evening.bots.append(bot := Bot(home, server.address, name, evening.released))
            evening.push_async_callback(bot.client.aclose)
            if name in BOTS:
                evening.callback(asyncio.create_task(bot.play()).cancel)
            else:
                await bot.client.connect()
                await bot.client.suspend()
        await evening.gather()
        for cup, (game, kind, options) in CUPS.items():
            link.do(asks.CreateTournament(cup, game, kind, wait=WAIT_SECONDS, options=options))
            for name in *SEEDS[cup], f"No {cup}":
                link.do(asks.SetEntrant(cup, name, True))
        for cup in reversed(CUPS):
            link.do(asks.StartTournament(cup))

        def under_way(reports):
            live = [f for report in reports.values() for f in undecided(report) if f.match]
            return evening.results() and {"Sam", "Wanda"} <= {p for f in live for p in f.players}

        await evening.play(under_way, resigning=False)
        evening.pause(*CUPS)
        await evening.crash()
        await evening.play(
            lambda reports: not any(map(undecided, reports.values())) and len(evening.paused) == 3,
            True,
        )
        assert {report.listing.stage for report in evening.reports().values()} == {"paused"}
        await evening.crash()
        await evening.play(
            lambda reports: all(r.listing.stage == "finished" for r in reports.values())
        )
        reports, results = evening.reports(), evening.results()

    with closing(sqlite3.connect(server.data / "nop.sqlite3")) as db:
        stored = [
            msgspec.msgpack.decode(row, type=PastMatch)
            for (row,) in db.execute("SELECT summary FROM matches")
        ]
    counted = [
        (f.match, {name for name, place in zip(f.players, f.places, strict=True) if place == 1})
        for _, _, f in results
        if f.match
    ]
    assert sorted(counted) == [(m.match, {m.players[seat] for seat in m.winners}) for m in stored]
    for cup, report in reports.items():
        own = [fixture for name, _, fixture in results if name == cup]
        for one in report.standings:
            earned = [f.points[f.players.index(one.name)] for f in own if one.name in f.players]
            assert one.points == sum(earned)
            assert one.played or one.name not in evening.people
            assert one.missed or one.name != f"No {cup}"
        assert len(report.standings) == 8 and report.listing.winner
    assert "hit a bug" not in server.output


def test_a_program_and_a_script_each_play_their_next_match_and_are_then_told_that_it_is_over(
    server, program
):
    def nopadmin(*args):
        return run("nopadmin", "--data", server.data, "tournament", *args)

    def entrants():
        return (
            AdminClient(server.data)
            .ask(asks.AskTournaments("Cup"), asks.TournamentReport)
            .standings
        )

    created = nopadmin("create", "Cup", "--game=vaticano", "--format=knockout", "--option=clock=0")
    assert created.stdout == "Cup is open for entries.\n"
    connect = "connect", server.host, "--tournament=cup"
    bot = program(*connect, "--name==Jo")
    endless = [sys.executable, "-c", "while True: print(1)"]
    with subprocess.Popen(endless, stdout=subprocess.PIPE) as ones:
        script = Typist(*connect, "--name=Zoë", stdin=ones.stdout)
        try:
            wait_for(lambda: len(entrants()) == 2, "both to enter")
            assert nopadmin("start", "Cup").returncode == 0
            winners = bot.finish()["winners"]
            assert script.exit_code() == 0, script.output
        finally:
            script.kill()
            ones.kill()

    keys = json.loads(nopadmin("standings", "Cup", "--json").stdout)
    best = "=Jo" if winners == [bot.views[0]["seat"]] else "Zoë"
    assert keys["finished"]
    assert keys["standings"][0].items() >= {"name": best, "points": 1, "played": 1}.items()
    assert ",'=Jo," in nopadmin("standings", "Cup", "--csv").stdout
    again = run("nopclient", *connect, "--name==Jo", "--json")
    assert (again.returncode, again.stdout, again.stderr) == (1, "", "Cup is over.\n")
