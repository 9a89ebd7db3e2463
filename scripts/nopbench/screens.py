"""The real app as a player meets it: on a true-colour pty of 120 by 40, and through OpenSSH."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing
from typing import NamedTuple

import psutil

from nopbench.figures import KB, MB, MS, Figure, figure, percentile
from nopbench.plan import Plan
from nopbench.server import HOST, Server, command, running_server
from nopbench.terminal import Terminal
from nopcore.errors import NopError

LOBBY = "Quick play"
RIGHT, LEFT, ENTER = "\x1b[C", "\x1b[D", "\r"
TURNS = 8
"""Keys are timed in so many turns at each end of the match."""
LATE = 40
"""No match to 30 points ends before a seat has made this many moves."""
IDLE_SECONDS = 5
"""Longer than the time between pings."""
GUESTS = 10


class Stroke(NamedTuple):
    seconds: float
    size: int


def app(plan: Plan) -> Iterator[Figure]:
    """The app on a pty, at a six-player table to 30 points"""
    with running_server() as server:
        starts = []
        for number in range(plan.rounds):
            with closing(_client(server, f"--name=Anna {number}")) as terminal:
                starts.append(terminal.time_until(LOBBY))
        yield figure("From connect to the lobby", starts, "s", at_most=0.7)
        table = "--table=Long --seats=6 --bots=5 --option=target=30 --option=pace=0"
        with closing(_client(server, "--name=Bruno", *table.split())) as terminal:
            terminal.sees("YOUR TURN")
            terminal.settle(1.5)
            idle = terminal.settle(IDLE_SECONDS)
            turns = list(_play(terminal))
    for when, some in (("early", turns[:TURNS]), ("at the end", turns[-TURNS:])):
        delays = [stroke.seconds * MS for turn in some for stroke in turn]
        yield figure(f"From a key to the screen, {when}", delays, "ms", at_most=30)
    strokes = [stroke for turn in turns for stroke in turn]
    yield figure("The same, p95", percentile([s.seconds for s in strokes], 0.95) * MS, "ms")
    yield figure("Moving the selection", [s.size * KB for s in strokes], "KB", at_most=4)
    yield figure(f"An idle table, in {IDLE_SECONDS} s", idle, "B", at_most=0)


def ssh(plan: Plan) -> Iterator[Figure]:
    """Guests, with OpenSSH"""
    if shutil.which("ssh") is None:
        raise NopError("The section 'ssh' needs OpenSSH's client. Install it, or name the others.")
    count = max(2, GUESTS // plan.shrink)
    with running_server("--ssh-port=0") as server, ExitStack() as guests:
        before, starts = _shared_out(server), []
        for number in range(count):
            guest = guests.enter_context(closing(_guest(server, f"Guest{number}")))
            starts.append(guest.time_until(LOBBY))
            guest.settle(0.3)
        growth = _shared_out(server) - before
        largest = max(process.memory_info().rss for process in _family(server)[1:])
    yield figure("From ssh to the lobby's first frame", starts, "s", at_most=1)
    yield figure(f"Memory a guest, of {count} (PSS)", growth * MB / count, "MB", at_most=40)
    yield figure("The same with all that it shares (RSS)", largest * MB, "MB")


def _play(terminal: Terminal) -> Iterator[list[Stroke]]:
    """Follow the hints to the end. Gives each turn's strokes that changed the screen."""
    made = 0
    while terminal.sees(r"h Hint|Fair deal") != "Fair deal":
        if made < TURNS or made >= LATE:
            # A key ends any animation, whose frames would count as the next key's.
            _stroke(terminal, RIGHT)
            strokes = [_stroke(terminal, key) for key in (RIGHT, LEFT, LEFT)]
            yield [stroke for stroke in strokes if stroke.size]
        terminal.type("h")
        terminal.settle(0.05)
        # The turn may have been the last one's, still on the screen. Then ask again.
        if "Hint:" in terminal.text():
            terminal.type(ENTER)
            terminal.sees(r"(?s)\A(?!.*Hint:)")
            terminal.settle(0.05)
            made += 1


def _stroke(terminal: Terminal, key: str) -> Stroke:
    terminal.type(key)
    size = terminal.settle(0.12)
    return Stroke(terminal.wrote - terminal.acted, size)


def _client(server: Server, *flags: str) -> Terminal:
    argv = [command("nopclient"), "connect", f"{HOST}:{server.port}", *flags]
    return Terminal(argv, _variables(server))


def _guest(server: Server, name: str) -> Terminal:
    (port,) = re.findall(r"ssh -p (\d+)", server.banner)
    options = (
        "IdentityAgent=none",
        "IdentityFile=none",
        "GlobalKnownHostsFile=/dev/null",
        f"UserKnownHostsFile={server.folder / 'known-hosts'}",
        "StrictHostKeyChecking=accept-new",
    )
    argv = ["ssh", "-F/dev/null", *(f"-o{o}" for o in options), f"-p{port}", f"{name}@{HOST}"]
    return Terminal(argv, _variables(server))


def _variables(server: Server) -> dict[str, str]:
    return {
        "PATH": os.environ["PATH"],
        "NOP_HOME": str(server.folder / "home"),
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
    }


def _family(server: Server) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def _shared_out(server: Server) -> int:
    """The memory of the server and all that it started, with each shared page counted once."""
    return sum(process.memory_full_info().pss for process in _family(server))
