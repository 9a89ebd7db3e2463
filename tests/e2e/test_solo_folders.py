"""Solo play in several windows at once, each of which has a server and a folder of its own."""

import os
from pathlib import Path

import psutil
import pytest

from nopclient.connection.solo import LeftMatch, left_matches
from tests.processes import PATIENCE, wait_for

SOLO = ("solo", "--option=pace=0")


@pytest.fixture
def window(program):
    def open_at_first_turn(*flags):
        opened = program(*SOLO, *flags, answering=False)
        opened.hand = opened.next("legal")["view"]["hand"]
        return opened

    return open_at_first_turn


def leave(*windows):
    for each in windows:
        each.process.stdin.close()
        assert each.process.wait(PATIENCE) == 1


@pytest.mark.parametrize(
    ("first_flags", "second_flags"),
    [
        ((), ("--game=vaticano",)),
        (("--name=Anna",), ("--name=Bo",)),
        (("--name=Anna",), ()),
    ],
)
def test_a_second_windows_match_resumes_in_the_only_window(window, first_flags, second_flags):
    first, second = window(*first_flags), window(*second_flags)
    leave(first, second)
    assert window(*second_flags).hand == second.hand
    assert window(*first_flags).hand == first.hand


def test_two_matches_begun_by_one_command_resume_one_after_the_other(window):
    first, second = window(), window()
    leave(first, second)
    again = window()
    assert again.hand == first.hand
    again.play_on()
    again.finish()
    assert window().hand == second.hand


async def test_matches_are_found_in_busy_and_killed_folders_and_past_a_damaged_one(window, home):
    window("--name=Anna", "--table=A")
    (server,) = psutil.Process(window("--name=Bo", "--table=B").process.pid).children()
    server.kill()
    wait_for(lambda: not server.is_running() or server.status() == psutil.STATUS_ZOMBIE)
    for name in ("0", "3"):
        (home.path / "solo" / name).mkdir()
    (home.path / "solo/0/nop.sqlite3").write_text("not a database")
    assert await left_matches(home) == [
        LeftMatch("1", True, "A · Anna", ("Anna",)),
        LeftMatch("2", False, "B · Bo", ("Bo",)),
    ]


@pytest.mark.skipif(not psutil.LINUX, reason="it looks in /proc")
def test_a_hard_bots_worker_does_not_inherit_the_pipe_that_the_server_reads(program):
    anna = program(*SOLO, "--bots=1", "--option=level=hard")
    client = psutil.Process(anna.process.pid)

    def workers():
        return [p for p in client.children(recursive=True) if "spawn_main" in " ".join(p.cmdline())]

    assert Path(f"/proc/{wait_for(workers)[0].pid}/fd/0").readlink() == Path(os.devnull)
