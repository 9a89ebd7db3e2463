"""The commands in a Windows Python, under Wine. `scripts/wine` runs this; the suite does not."""

import json
import os
import re
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager

import pytest

from nopcore.games import GAMES
from tests.e2e.opponent import JsonOpponent
from tests.e2e.terminals import PtyScreen
from tests.processes import PATIENCE, command

PYTHON = ("wine", os.environ["NOP_WINDOWS_PYTHON"])
LOOPBACK = ("--bind=127.0.0.1", "--no-discovery")
FAST = "--option=pace=0"


def windows(name, *args):
    return [*PYTHON, "-m", name, *map(str, args)]


def run(argv, typed=""):
    how = {"capture_output": True, "encoding": "cp1252", "timeout": 2 * PATIENCE}
    return subprocess.run(argv, input=typed, **how)


@contextmanager
def player(*args):
    # Under Wine, Python cannot start with a file as a standard stream.
    opponent = JsonOpponent(windows("nopclient", *args), stderr=subprocess.PIPE)
    try:
        yield opponent
    finally:
        if opponent.process.poll():
            print(opponent.process.stderr.read1().decode("cp1252"))
        opponent.close()


@pytest.fixture(autouse=True)
def _own_folder(_own_environment, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOP_HOME", f"Z:{tmp_path}/home")


@pytest.fixture
def host():
    """The address of a `nopserver` on Windows."""
    argv = windows("nopserver", *LOOPBACK, "--port=0", "--data=data")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(argv, text=True, **pipes) as server:
        try:
            yield next(found[1] for line in server.stdout if (found := re.search(r"@(\S+)", line)))
        finally:
            server.kill()


@pytest.mark.parametrize("game", GAMES)
def test_windows_and_linux_play_at_one_table_and_the_record_is_verified(game, host, tmp_path):
    table = ("connect", host, "--table=Friday", f"--game={game}", "--seats=2", FAST)
    linux = os.environ | {"NOP_HOME": "linux"}
    with (
        player(*table, "--name=Niccolò") as one,
        closing(JsonOpponent([command("nopclient"), *table, "--name=Bo"], env=linux)) as other,
    ):
        assert one.finishes() == other.finishes() is not None
        assert one.errors == other.errors == []
    (record,) = tmp_path.glob("home/records/*.json")
    assert run(windows("noplab", "verify", f"Z:{record}")).returncode == 0


@pytest.mark.parametrize("game", GAMES)
def test_a_script_plays_a_solo_match_in_the_plain_mode(game):
    solo = windows("nopclient", "solo", "--plain", "--name=Ada", f"--game={game}", FAST)
    played = run(solo, "1\n" * 3000)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Fair deal" in played.stdout


def test_a_solo_match_against_a_hard_bot_is_played_to_its_end():
    options = ("--bots=1", "--option=level=hard", "--option=target=3", FAST)
    with player("solo", *options) as anna:
        assert anna.finishes() is not None and anna.errors == []


def test_clients_that_share_a_folder_play_together(host):
    table = ("connect", host, "--table=Friday", "--seats=4", "--option=target=3", FAST)
    with ExitStack() as stack:
        players = [
            stack.enter_context(player(*table, f"--name={n}"))
            for n in ("Anna", "Bo", "Cleo", "Dino")
        ]
        assert len({tuple(each.finishes()) for each in players}) == 1


def test_processes_read_and_write_the_same_files_at_once():
    code = """if True:
        from nopclient.address import Address
        from nopclient.storage.profile import Profile
        for number in range(50):
            profile = Profile()
            profile.secret_key(f"Player {number}")
            profile.pin(Address("attic"), bytes([number % 2]) * 32)
            assert profile.pinned(Address("attic"))
            profile.settings.change(name=f"Player {number}")
            assert profile.settings.problem is None, profile.settings.problem
    """
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    processes = [subprocess.Popen([*PYTHON, "-c", code], text=True, **pipes) for _ in range(3)]
    assert [process.communicate(timeout=PATIENCE)[1] for process in processes] == [""] * 3


def test_a_name_typed_at_the_console_keeps_its_accent(tmp_path):
    with closing(PtyScreen(windows("nopclient", "solo", "--plain", "--game=vaticano"))) as console:
        console.sees("call you")
        console.type("Niccolò\r")
        console.sees(r"1\. ")
        assert json.loads((tmp_path / "home/settings.json").read_bytes())["name"] == "Niccolò"


@pytest.mark.parametrize(
    ("flag", "kind"),
    [
        ("--port", socket.SOCK_STREAM),
        ("--port", socket.SOCK_DGRAM),
        ("--metrics-port", socket.SOCK_STREAM),
    ],
)
def test_a_busy_port_is_called_busy(flag, kind):
    with socket.socket(type=kind) as other:
        other.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            other.listen()
        port = other.getsockname()[1]
        said = run(windows("nopserver", *LOOPBACK, "--data=data", "--port=0", flag, port)).stderr
    assert f"Port {port} is in use" in said


def test_a_second_server_is_told_that_the_port_is_busy(host):
    port = host.partition(":")[2]
    assert "is in use" in run(windows("nopserver", *LOOPBACK, "--data=d", "--port", port)).stderr


def test_the_ssh_door_is_refused_in_a_sentence():
    said = run(windows("nopserver", *LOOPBACK, "--data=data", "--port=0", "--ssh-port=0")).stderr
    assert said.strip() == "--ssh-port needs the terminals of Linux or macOS. Leave it out."


def test_more_jobs_than_windows_allows_give_the_same_report_as_one():
    simulate = ("noplab", "simulate", "nop", "--matches=64", "--json")
    many, one = (run(windows(*simulate, f"--jobs={jobs}")) for jobs in (64, 1))
    assert many.stderr == ""
    assert json.loads(many.stdout) == json.loads(one.stdout)
