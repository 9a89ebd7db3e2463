"""`noplab` as a real process, with real workers."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from nopcore import __version__

NOPLAB = [sys.executable, "-m", "noplab"]
BOTS = """
import os, random, time
def chancy(turn):
    return random.choice(turn["legal"])
def slow(turn):
    os.write(2, b"thinking\\n")
    time.sleep(600)
def dying(turn):
    os._exit(3)
def failing(turn):
    return 1 / 0
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "mine.py").write_text(BOTS)
    started = []

    def run(line, stderr=subprocess.PIPE, **environment):
        process = subprocess.Popen(
            [*NOPLAB, *line.split()],
            cwd=tmp_path,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=stderr,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield run
    for process in started:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_the_same_seed_gives_the_same_report_on_any_number_of_cores(start):
    line = "simulate nop --players 3 --bots mine:chancy,normal --matches 12 --seed 4 --json --jobs"
    one, three = (start(f"{line} {n}", PYTHONHASHSEED=str(n)).communicate() for n in (1, 3))
    assert one == three
    assert one[0].startswith(b'{"game": "nop"')
    assert one[1] == b""


def test_a_terminal_gets_a_progress_bar(start):
    screen, terminal = pty.openpty()
    process = start("simulate nop --matches 5 --jobs 1 --json", stderr=terminal, TERM="xterm")
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"5/5" in shown
    assert process.communicate()[0].startswith(b"{")


@pytest.mark.parametrize(
    ("bot", "words"), [("dying", b"worker process died"), ("failing", b"Zero")]
)
def test_trouble_in_a_worker_ends_in_one_line(start, bot, words):
    process = start(f"simulate nop --bots mine:{bot} --jobs 2")
    (line,) = process.communicate()[1].splitlines()
    assert words in line
    assert process.returncode == 1


@pytest.mark.parametrize(
    ("stop", "code"),
    [
        (lambda pid: os.killpg(pid, signal.SIGINT), 130),
        (lambda pid: os.kill(pid, signal.SIGKILL), -9),
    ],
    ids=["ctrl+c", "kill"],
)
def test_no_worker_outlives_the_command(start, stop, code):
    process = start("simulate nop --bots mine:slow --jobs 2")
    assert process.stderr.readline() == process.stderr.readline() == b"thinking\n"
    stop(process.pid)
    # The pipes close only when every worker has gone.
    assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == code


def test_a_terminal_without_unicode_still_gets_its_report(start):
    process = start("simulate nop --matches 2 --jobs 1", PYTHONIOENCODING="ascii")
    assert b"Gaffer Tape" in process.communicate()[0]
    assert process.returncode == 0


def test_it_has_a_version_help_with_examples_and_completion(noplab, monkeypatch):
    assert noplab("--version").stdout == f"noplab {__version__}\n"
    for command in ("", "simulate", "deck export", "deck check", "verify"):
        assert f"  noplab {command}" in noplab(f"{command} --help").stdout
    monkeypatch.setenv("_NOPLAB_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", "noplab simulate va")
    monkeypatch.setenv("COMP_CWORD", "2")
    assert noplab("").stdout == "plain,vaticano\n"
