"""Real processes that die, freeze, lose their link or run out of disk."""

import os
import resource
import shutil
import signal
import sqlite3
import sys
import time
from contextlib import closing
from random import Random

import pytest

from tests.e2e.relay import Relay
from tests.processes import run, wait_for

KILLS = int(os.environ.get("NOP_KILLS", 4))
LONG = ("--table", "T", "--seats", 3, "--bots", 1, "--option", "pace=0", "--option", "target=30")


def offered_once(player):
    decisions = [line["legal"][0]["decision"] for line in player.views if line["legal"]]
    return len(decisions) == len(set(decisions))


def stored_moves(server):
    """None once the match is over."""
    with closing(sqlite3.connect(f"file:{server.data / 'nop.sqlite3'}?mode=ro", uri=True)) as db:
        if db.execute("SELECT 1 FROM matches WHERE status = 'running'").fetchone():
            return db.execute("SELECT count(*) FROM moves").fetchone()[0]
    return None


@pytest.mark.timeout(120 + 20 * KILLS)
def test_kill_9_during_play_loses_no_announced_move(server, program):
    rng, kills = Random(0), 0
    while kills < KILLS:
        players = [program("connect", server.host, *LONG, "--name", name) for name in ("A", "B")]
        stored = 0
        while stored is not None and kills < KILLS:
            goal = stored + rng.randint(1, 12)
            wait_for(lambda p=players[0], goal=goal: p.seq >= goal or p.process.poll() is not None)
            time.sleep(rng.uniform(0, 0.005))
            server.kill()
            if (stored := stored_moves(server)) is not None:
                kills += 1
                assert stored >= max(player.seq for player in players)
            server.start()
        # Each client replays the record against all that it saw, and says if they differ.
        assert players[0].finish() == players[1].finish()
        assert all(map(offered_once, players))


def test_a_frozen_client_is_stood_in_for_and_takes_its_seat_back(start_server, program):
    server = start_server("--grace", 0)
    anna, bo = (program("connect", server.host, *LONG, "--name", n, answering=False) for n in "AB")
    bo.next("legal")
    bo.process.send_signal(signal.SIGSTOP)
    server.wait_for_log("A bot stands in for B")
    bo.process.send_signal(signal.SIGCONT)
    server.wait_for_log("B is back")
    anna.play_on()
    bo.play_on()
    assert anna.finish() == bo.finish()


def test_a_link_that_is_cut_and_restored_costs_nothing(server, program):
    with Relay(server.port) as link:
        invite = server.invite.replace(server.host, link.host)
        anna = program("connect", invite, *LONG, "--name", "A", answering=False)
        bo = program("connect", server.host, *LONG, "--name", "B")
        anna.next("legal")
        link.cut()
        server.wait_for_log("A disconnected")
        anna.play_on()
        link.cut_off = False
        assert anna.finish() == bo.finish()
    assert offered_once(anna)
    assert "error" not in {line["type"] for line in anna.lines}


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_takes_no_more_pauses_play_until_it_does(server, program, home):
    anna = program("connect", server.host, "--bots", 1, "--option", "pace=0", answering=False)
    anna.next("legal")
    limit = resource.RLIMIT_FSIZE
    _, most = resource.prlimit(server.process.pid, limit)
    resource.prlimit(server.process.pid, limit, (0, most))
    anna.play_on()
    assert "paused" in anna.next("message")["message"]
    assert anna.seq <= stored_moves(server)
    resource.prlimit(server.process.pid, limit, (most, most))
    anna.finish()
    assert run("noplab", "verify", *home.path.glob("records/*")).returncode == 0


@pytest.mark.parametrize("flags", [(), ("--ssh-port=0",)])
def test_a_server_stopped_among_fast_bots_says_so_and_logs_nothing_else(
    start_server, program, flags
):
    server = start_server(*flags)
    fast = ("--bots", 5, "--option", "pace=0", "--option", "target=30")
    anna = program("connect", server.host, *fast)
    wait_for(lambda: anna.seq > 20)
    assert server.stop() == 0
    assert server.output.endswith("Stopped.\n") and "Traceback" not in server.output
    server.start()
    anna.finish()
    (error,) = (line["message"] for line in anna.lines if line["type"] == "error")
    assert "has been stopped" in error and offered_once(anna)


def test_a_backup_of_a_server_in_play_can_be_restored(server, program, tmp_path):
    quick = ("--bots", 1, "--option", "pace=0", "--option", "target=3")
    waiting = program("connect", server.host, *quick, "--name", "Anna", answering=False)
    wait_for(lambda: waiting.seq == 1)
    busy = [program("connect", server.host, *LONG, "--name", name) for name in "AB"]
    wait_for(lambda: busy[0].seq > 5)
    assert run("nopadmin", "--data", server.data, "backup", tmp_path / "copy").returncode == 0
    server.kill()
    shutil.rmtree(server.data)
    (tmp_path / "copy").rename(server.data)
    server.start()
    waiting.play_on()
    waiting.finish()
