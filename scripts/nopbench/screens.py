"""Measures the real app: on a true-colour pty of 120 by 40, and through OpenSSH."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from operator import truediv
from typing import NamedTuple

import psutil

from nopbench.config import RunConfig
from nopbench.measurements import KB, MB, MS, Measurement, measurement, percentile
from nopbench.server import HOST, ServerProcess, command, running_server
from nopbench.timed_terminal import TimedTerminal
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
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Ready")

Empty().run()
"""


class Keystroke(NamedTuple):
    """What one key cost: the time until the screen was drawn, and the bytes written."""

    seconds: float
    size: int


def start(config: RunConfig) -> Iterator[Measurement]:
    """From nopclient connect to the lobby, beside an empty Textual app"""
    ours, empty = [], []
    with running_server() as server:
        for number in range(3 * config.rounds):
            with closing(_client(server, f"--name=Anna {number}")) as terminal:
                ours.append(terminal.time_until(LOBBY))
            argv = [sys.executable, "-c", EMPTY_APP]
            with closing(TimedTerminal(argv, _variables(server))) as terminal:
                empty.append(terminal.time_until("Ready"))
    yield measurement("From connect to the lobby", ours, "s")
    yield measurement("An empty Textual app, to its first frame", empty, "s")
    yield measurement("The ratio", list(map(truediv, ours, empty)), "×", at_most=1.4)


def app(config: RunConfig) -> Iterator[Measurement]:
    """The app on a pty, at a six-player table to 30 points"""
    with running_server() as server:
        table = "--table=Long --seats=6 --bots=5 --option=target=30 --option=pace=0"
        with closing(_client(server, "--name=Bruno", *table.split())) as terminal:
            terminal.sees("YOUR TURN")
            terminal.settle(1.5)
            idle = terminal.settle(IDLE_SECONDS)
            turns = list(_play(terminal))
    for when, some in (("early", turns[:TURNS]), ("at the end", turns[-TURNS:])):
        delays = [stroke.seconds * MS for turn in some for stroke in turn]
        yield measurement(f"From a key to the screen, {when}", delays, "ms", at_most=30)
    strokes = [stroke for turn in turns for stroke in turn]
    yield measurement("The same, p95", percentile([s.seconds for s in strokes], 0.95) * MS, "ms")
    yield measurement("Moving the selection", [s.size * KB for s in strokes], "KB", at_most=4)
    yield measurement(f"An idle table, in {IDLE_SECONDS} s", idle, "B", at_most=0)


def ssh(config: RunConfig) -> Iterator[Measurement]:
    """Guests, with OpenSSH"""
    if shutil.which("ssh") is None:
        raise NopError("The section 'ssh' needs OpenSSH's client. Install it, or name the others.")
    count = max(2, GUESTS // config.shrink)
    with running_server("--ssh-port=0") as server, ExitStack() as guests:
        before, starts = _total_pss(server), []
        for number in range(count):
            guest = guests.enter_context(closing(_guest(server, f"Guest{number}")))
            starts.append(guest.time_until(LOBBY))
            guest.settle(0.3)
        growth = _total_pss(server) - before
        largest = max(process.memory_info().rss for process in _process_tree(server)[1:])
    yield measurement("From ssh to the lobby's first frame", starts, "s", at_most=1)
    yield measurement(f"Memory a guest, of {count} (PSS)", growth * MB / count, "MB", at_most=40)
    yield measurement("The same with all that it shares (RSS)", largest * MB, "MB")


def _play(terminal: TimedTerminal) -> Iterator[list[Keystroke]]:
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


def _stroke(terminal: TimedTerminal, key: str) -> Keystroke:
    terminal.type(key)
    size = terminal.settle(0.12)
    return Keystroke(terminal.wrote - terminal.acted, size)


def _client(server: ServerProcess, *flags: str) -> TimedTerminal:
    argv = [command("nopclient"), "connect", f"{HOST}:{server.port}", *flags]
    return TimedTerminal(argv, _variables(server))


def _guest(server: ServerProcess, name: str) -> TimedTerminal:
    (port,) = re.findall(r"ssh -p (\d+)", server.banner)
    options = (
        "IdentityAgent=none",
        "IdentityFile=none",
        "GlobalKnownHostsFile=/dev/null",
        f"UserKnownHostsFile={server.folder / 'known-hosts'}",
        "StrictHostKeyChecking=accept-new",
    )
    argv = ["ssh", "-F/dev/null", *(f"-o{o}" for o in options), f"-p{port}", f"{name}@{HOST}"]
    return TimedTerminal(argv, _variables(server))


def _variables(server: ServerProcess) -> dict[str, str]:
    return {
        "PATH": os.environ["PATH"],
        "NOP_HOME": str(server.folder / "home"),
        "LANG": "C.UTF-8",
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
    }


def _process_tree(server: ServerProcess) -> list[psutil.Process]:
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def _total_pss(server: ServerProcess) -> int:
    """The memory of the server and all that it started, with each shared page counted once."""
    return sum(process.memory_full_info().pss for process in _process_tree(server))
