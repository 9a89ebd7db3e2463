"""Makes the folder of the version that is about to be released: `python -m tests.released.make`."""

import asyncio
import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

from nopclient.storage.profile import Profile
from nopcore import __version__
from nopserver.guests.ssh.folders import GuestFolders
from tests.e2e.openssh import OpenSSH, ssh_port
from tests.e2e.programs import Program
from tests.nopclient.plain.typist import QUESTION, Typist
from tests.processes import Server, command, wait_for
from tests.released.exchange import record_exchange
from tests.released.visits import nopadmin, phone_at

SHORT = {"nop": ["--game=nop", "--option=target=3"], "vaticano": ["--game=vaticano"]}


class Commands(ExitStack):
    """Starts the real commands, and ends whichever are left."""

    def program(self, *args, **how):
        return self._owned(Program(*args, **how))

    def typist(self, *args, **how):
        return self._owned(Typist(*args, **how))

    def _owned(self, process):
        self.callback(process.kill)
        return process


@contextmanager
def serving(data, *flags):
    """A server whose folder is `data` once it has stopped."""
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch), "--name=attic", *flags).start()
        try:
            yield server
            assert server.stop() == 0
        finally:
            server.kill()
        shutil.copytree(server.data, data, ignore=shutil.ignore_patterns("lock"))


def use_home(folder):
    os.environ["NOP_HOME"] = str(folder)


def noplab(*words):
    return subprocess.check_output([command("noplab"), *map(str, words)])


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")


def play_a_little(*programs):
    """Until the first is to move, and nobody else."""
    first = programs[0]

    def far_enough():
        view = first.views[-1] if first.views else None
        if view and view["seq"] >= 6 and view["view"]["to_act"] == [view["seat"]]:
            return view
        for each in programs:
            each.answer()
        return None

    return wait_for(far_enough, "a few moves")


def make_matches(release, run):
    """Of each game: a deck, a rated match, one that is running, and all that was said in one."""
    use_home(release / "client")
    with serving(release / "server") as server:
        for game, setup in SHORT.items():
            noplab("deck", "export", game, "--output", release / f"{game}.csv")
            table = "connect", server.host, f"--table=Rated {game}", *setup
            anna = run.program(*table, "--name=Anna")
            server.wait_for_log(f"'Rated {game}'")
            run.program(*table, "--name=Zoë").finish()
            result, views = anna.finish(), anna.views[1:]
            write_lines(release / f"{game}-lines.jsonl", [*views[:: len(views) // 4], result])

            table = "connect", server.host, f"--table=Running {game}", f"--game={game}"
            anna = run.program(
                *table, "--name=Anna", "--bots=1", "--option=pace=0", answering=False
            )
            write_lines(release / f"{game}-left-at.json", [play_a_little(anna)])
            anna.kill()
            write_lines(release / f"{game}-exchange.jsonl", record_exchange(game))
        settings = Profile().settings
        settings.remember_host(server.host)
    settings.change(name="Anna", language="it", theme="light", ascii=True, motion=False, bell=False)
    book = GuestFolders(release / "nowhere", 1)
    guests = book.by_code("f2cmqx5p"), book.by_key(b"a public key")
    (release / "guest-folders.txt").write_text("".join(f"{g.folder.name}\n" for g in guests))


def make_evening(evening, run):
    use_home(evening / "desktop")
    with serving(evening / "server", "--web-port=0", "--ssh-port=0") as server:
        start_tournament(server, run)
        adjourn(server, run)
        guests = {"browser": asyncio.run(seat_a_phone(server, run)), "ssh": seat_by_ssh(server)}
        (evening / "guests.json").write_text(json.dumps(guests, indent=2) + "\n")
        for name, act in ("Gus", "mute"), ("Max", "ban"):
            run.typist("connect", server.host, f"--name={name}").expect(QUESTION)
            nopadmin(server, act, name)
        nopadmin(server, "grant", "Anna")

        use_home(evening / "laptop")
        laptop = run.typist("connect", server.host, "--name=Newcomer")
        laptop.answer(QUESTION, "more")
        laptop.pick("Your name and devices", "Use a code")
        laptop.answer("Type the code", nopadmin(server, "link", "Anna").split()[0].decode())
        laptop.expect("This device now plays as Anna")

        (evening / "who.json").write_bytes(nopadmin(server, "who", "--json"))
        for kind in "json", "csv":
            standings = nopadmin(server, "tournament", "standings", "Cup", f"--{kind}")
            (evening / f"standings.{kind}").write_bytes(standings)
        run.close()


def start_tournament(server, run):
    """Of the first round of two, Anna's match is over and the other is under way."""

    def tables():
        return json.loads(nopadmin(server, "tournament", "standings", "Cup", "--json"))["rounds"][0]

    create = "create", "Cup", "--game=vaticano", "--format=swiss", "--option=clock=0"
    nopadmin(server, "tournament", *create)
    entrants = {}
    for name in "Anna", "Bo", "Cy", "Di":
        enter = "connect", server.host, "--tournament=Cup", f"--name={name}"
        entrants[name] = run.program(*enter, answering=False)
    wait_for(lambda: b"4 entrants" in nopadmin(server, "tournament", "list"), "the entrants")
    nopadmin(server, "tournament", "start", "Cup")
    wait_for(lambda: all(entrant.views for entrant in entrants.values()), "the first round")
    annas = next(table["players"] for table in tables() if "Anna" in table["players"])
    for name in annas:
        entrants[name].play_on()
    for name in annas:
        entrants.pop(name).finish()
    play_a_little(*entrants.values())


def adjourn(server, run):
    table = "connect", server.host, "--table=Sofa", *SHORT["nop"]
    eva = run.typist(*table, "--name=Eva")
    server.wait_for_log("'Sofa'")
    run.program(*table, "--name=Flo", answering=False).next("legal")
    eva.answer("Your turn", "more")
    eva.pick("Finish another day")
    eva.expect("(?i)adjourned")


async def seat_a_phone(server, run):
    """Wanda has a seat at a public table and at a private one, and the links that each shows."""
    links = {}
    async with phone_at(server) as phone:
        page = await phone.open()
        await page.do("enter", "Wanda", "")
        for table, name, private in ("Kitchen table", "Kim", False), ("Cellar", "Lea", True):
            setup = f"--table={table}", f"--option=private={'on' if private else 'off'}"
            host = run.typist("connect", server.host, f"--name={name}", *setup)
            host.expect(table)
            query = f"code={host.expect(r'with the code ([A-Z0-9]+)[.]')[1]}" if private else ""
            page = await phone.open(f"/ws?{query or f'table={table}'}")
            await page.until(lambda: page.fact("screen") == "match" and name in page.text)  # noqa: B023
            await page.do("open", "share")
            shown = re.findall(f'href="{re.escape(phone.host.origin)}(/[^"]*)"', page.html)
            links[table] = sorted(set(map(html.unescape, shown)))
        return {"cookie": f"{phone.cookie.key}={phone.cookie.value}", "links": links}


def seat_by_ssh(server):
    """Sam has no key, and leaves a match against a bot."""
    with tempfile.TemporaryDirectory() as scratch, OpenSSH(Path(scratch)) as ssh:
        sam = ssh.sit(ssh_port(server), "Sam", TERM="dumb")
        login = sam.sees(r"Sam\+\w+")[0]
        sam.type(sam.sees(r"(\d+)\. Quick play")[1] + "\r")
        sam.type(sam.sees(r"(\d+)\. Vaticano")[1] + "\r")
        sam.sees("Type bot")
        sam.type("bot\r")
        sam.sees("Your turn")
        return {"login": login, "fingerprint": re.search(r"SHA256:[\w+/]+", server.output)[0]}


def make_alone(alone, run):
    """What a player gathers with no server."""
    use_home(alone / "client")
    solo = "solo", "--name=Anna", "--option=pace=0"
    run.program(*solo, "--bots=1", "--option=target=5").finish()
    (record,) = alone.glob("client/records/*")
    (alone / "review.json").write_bytes(noplab("review", record, "--seat=0", "--json"))
    solve_a_puzzle(run.typist("record", "--name=Anna"))

    for game, answers in ("vaticano", "1\n1\n1\nresign\n3\n"), ("nop", "1\n1\n1\n1\n"):
        daily = [command("nopclient"), "daily", "--plain", "--name=Anna", f"--game={game}"]
        subprocess.run(daily, input=answers, text=True, capture_output=True, check=False)

    anna = run.program(*solo, "--game=vaticano", answering=False)
    write_lines(alone / "solo-left-at.json", [play_a_little(anna)])
    anna.process.terminate()
    wait_for(lambda: not any(alone.glob("client/solo/1/*-wal")), "the private server to stop")
    (alone / "client/solo/1/lock").unlink()
    shutil.rmtree(alone / "client/review-queue")

    os.environ["NOP_WEIGHTS"] = str(alone / "weights")
    deck = noplab("deck", "export", "vaticano").replace(b"Reto", b"Renzo")
    (alone / "mine.csv").write_bytes(deck)
    noplab("fit", "vaticano", "--deck", alone / "mine.csv", "--matches=20")


def solve_a_puzzle(anna):
    """By trying moves at random."""
    anna.pick("Practise my mistakes", "Match 2")
    rng = Random(0)
    while not (menu := anna.expect(r"(?m)^Solved$|^1\. .*\n(\d+\. .*\n)*")[0]).startswith("Solved"):
        answers = re.findall(r"(?m)^(\d+)\. (?!Back)", menu)
        anna.type(1 if "Try again" in menu else rng.choice(answers))


def main():
    release = Path(__file__).with_name(__version__)
    release.mkdir()
    os.environ |= {"LANGUAGE": "en", "TZ": "UTC"}
    for make, part in (make_matches, "."), (make_evening, "evening"), (make_alone, "alone"):
        with Commands() as run:
            make(release / part, run)


if __name__ == "__main__":
    main()
