"""The SSH door, through the real OpenSSH client on a pty."""

import re
import signal
import socket
import stat
import subprocess
from contextlib import closing

import pytest

from tests.e2e.openssh import OpenSSH, descendants, gone, ssh_port
from tests.e2e.opponent import SHORT_MATCH, JsonOpponent
from tests.e2e.terminals import PtyScreen, needs
from tests.processes import Server, command, run, wait_for
from tests.raw import Raw

pytestmark = needs("ssh", "ssh-keygen", "sftp", "scp")
LOBBY = "Quick play"


@pytest.fixture
def ssh(tmp_path):
    with OpenSSH(tmp_path) as client:
        yield client


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("door"), "--ssh-port=0").start()
    yield server
    server.kill()


def rival_at(ssh, server):
    argv = [command("nopclient"), "connect", server.host, "--name=Bruno", *SHORT_MATCH]
    return ssh.enter_context(closing(JsonOpponent(argv, waits_at=3)))


def join_friday(guest):
    guest.sees("Enter Join")
    guest.type("\r")
    guest.sees("h Hint")


def test_a_guest_is_cut_off_comes_back_under_another_name_and_finishes_the_match(ssh, start_server):
    server = start_server("--ssh-port=0")
    port, key = ssh_port(server), ssh.new_key("anna")
    bruno, anna = rival_at(ssh, server), ssh.sit(port, "Anna", key=key)
    join_friday(anna)
    anna.play_hints(until=lambda: bruno.seq >= 3)
    assert bruno.winners is None and b"Your code" not in anna.written

    (app,) = descendants(server, "--guest")
    anna.process.kill()
    wait_for(lambda: gone(app), "the guest's process to end")
    anna = ssh.sit(port, "Annie", key=key)
    anna.sees("q Leave")
    bruno.wait_at(None)
    anna.play_hints(until=lambda: bruno.winners is not None)

    assert len(bruno.finishes()) == 1
    anna.sees("Fair deal")
    assert "Anna" in anna.text and "Annie" not in anna.text
    anna.type("\x03")
    assert anna.ends() == 0 and anna.clean
    assert str(server.data).encode() not in anna.written
    assert [path.name for path in server.data.glob("guests/*/records")] == []


def test_a_killed_server_leaves_no_process_and_a_clean_terminal_and_the_code_brings_the_seat_back(
    ssh, start_server
):
    server = start_server("--ssh-port=0")
    bruno, anna = rival_at(ssh, server), ssh.sit(ssh_port(server), "Anna")
    shown = anna.sees(r"Keep the code (\w{8})")[1]
    join_friday(anna)
    anna.play_hints(until=lambda: bruno.seq >= 3)
    fingerprint = re.search(r"SHA256:[^.]+", server.output)[0]
    family = descendants(server, "-m")
    assert len(family) == 2 and not anna.clean

    server.kill()
    assert anna.ends() == 1 and anna.clean
    parting = anna.written.rpartition(b"\x1b[?1049l")[2].decode()
    assert "The server has stopped" in parting
    assert f"ssh -p {ssh_port(server)} Anna+{shown}@127.0.0.1" in parting
    wait_for(lambda: all(map(gone, family)), "the door and the guest to end")

    server.start()
    anna = ssh.sit(ssh_port(server), f"Anna+{shown.upper()}")
    anna.sees("q Leave")
    assert "Bruno" in anna.text and LOBBY not in anna.text
    listed = subprocess.check_output(["ssh-keygen", "-l", "-f", ssh.known_hosts], text=True)
    assert set(re.findall(r"SHA256:\S+", listed)) == {fingerprint}
    assert stat.S_IMODE((server.data / "ssh-host-key").stat().st_mode) == 0o600
    assert shown not in server.output


def test_a_killed_door_takes_its_guests_with_it_even_under_nohup_and_is_opened_again(
    ssh, start_server
):
    server = start_server(
        "--ssh-port=0", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)
    )
    ssh.sit(ssh_port(server), "Anna", TERM="dumb").sees("1. Quick play")
    (door,), (app,) = descendants(server, "nopserver.guests.ssh"), descendants(server, "--plain")
    app.suspend()
    door.kill()
    wait_for(lambda: gone(app), "the guest's process to end")

    bruno = ssh.sit(ssh_port(server), "Bruno", TERM="dumb")
    bruno.sees("1. Quick play")
    assert server.stop() == 0
    assert bruno.ends() == 1 and "The server has stopped" in bruno.text
    assert "Traceback" not in server.output and "Warning" not in server.output


def test_keys_mouse_and_resizing_reach_the_app_and_a_killed_app_leaves_the_terminal_clean(
    ssh, shared, tmp_path
):
    trap = tmp_path / "log"
    zoe = ssh.sit(ssh_port(shared), "Zoë", TEXTUAL_LOG=str(trap), NOP_HOME=str(trap))
    zoe.sees("Playing as Zoë")
    zoe.type(b"\xff\xc3c")
    zoe.sees("Enter sends")
    zoe.type("caffè\r")
    zoe.sees("Zoë: caffè")
    zoe.resize(70, 24)
    zoe.sees("10 columns wider")
    zoe.resize(120, 40)
    zoe.sees("(?m)^.{100,}Playing as Zoë")
    zoe.click("New table")
    zoe.sees("Seats")

    (app,) = descendants(shared, "--name=Zoë")
    assert app.environ()["NOP_HOME"].startswith(str(shared.data)) and not trap.exists()
    app.kill()
    assert zoe.ends() == 1 and zoe.clean
    assert b"could not run for you" in zoe.written


def test_without_a_pty_a_guest_gets_the_plain_mode_until_the_input_ends(ssh, shared):
    done = ssh.run(ssh_port(shared), "-T", "Pipe@127.0.0.1", typed="help\n")
    assert done.returncode == 0
    assert "Welcome, Pipe." in done.stdout and "The commands are" in done.stdout
    assert "\x1b" not in done.stdout


def test_the_same_key_in_a_second_terminal_takes_over_and_the_first_hears_it_in_its_language(
    ssh, shared
):
    key = ssh.new_key("carla")
    first = ssh.sit(ssh_port(shared), "Carla", key=key, TERM="dumb", LANG="it_IT.UTF-8")
    first.sees(r"\d+\. Esci")
    second = ssh.sit(ssh_port(shared), "Carla", key=key, TERM="dumb")
    assert first.ends() == 1 and "Hai aperto un altro terminale" in first.text
    second.sees("Welcome, Carla")
    second.type("quix\x7ft\r")
    assert second.ends() == 0


def test_the_password_is_asked_of_guests_with_a_key_and_without(ssh, start_server, tmp_path):
    (tmp_path / "secret").write_text("però no\n", "utf-8")
    server = start_server("--ssh-port=0", "--password-file", tmp_path / "secret")
    key = ssh.new_key("anna")

    refused = ssh.run(ssh_port(server), "-T", "Eve@127.0.0.1", key=key, typed="a\n\nc\nperò no\n")
    assert refused.returncode == 1 and refused.stdout.count("That is not the password") == 3
    assert not (server.data / "guests").exists()

    for name, identity in (("Anna", key), ("Bruno", None)):
        guest = ssh.sit(ssh_port(server), name, key=identity, TERM="dumb")
        guest.sees("Password of this NOP server")
        guest.type("wrong\r")
        guest.sees("(?s)That is not the password.*Password of this NOP server")
        guest.type("però no\r")
        guest.sees(f"Welcome, {name}")
        assert "però".encode() not in guest.written
        assert "però no" not in " ".join(descendants(server, f"--name={name}")[0].cmdline())


def test_commands_and_files_are_refused(ssh, shared, tmp_path):
    port, made = ssh_port(shared), tmp_path / "made"
    (tmp_path / "mine").write_text("mine")
    for flags in ((), ("-tt",)):
        done = ssh.run(port, *flags, "Eve@127.0.0.1", "touch", made)
        assert done.returncode == 255 and "exec request failed" in done.stderr
    done = ssh.run(port, "Eve@127.0.0.1", tool="sftp", typed=f"mkdir {made}\n")
    assert done.returncode == 255 and "subsystem request failed" in done.stderr
    done = ssh.run(port, "-O", tmp_path / "mine", f"Eve@127.0.0.1:{made}", tool="scp")
    assert done.returncode != 0 and "exec request failed" in done.stderr
    assert not made.exists()


def test_the_host_listens_on_nothing_for_a_guest(ssh, shared, tmp_path):
    for forward in (f"0:127.0.0.1:{shared.port}", f"{tmp_path}/s:127.0.0.1:{shared.port}", "0"):
        flags = ("-N", "-oExitOnForwardFailure=yes", "-R", forward)
        done = ssh.run(ssh_port(shared), *flags, "Eve@127.0.0.1")
        assert done.returncode == 255 and "remote port forwarding failed" in done.stderr
    assert not (tmp_path / "s").exists()


@pytest.mark.parametrize("kind", ["-L", "-L to a socket", "-D", "-W"])
def test_the_host_connects_to_nothing_for_a_guest(ssh, shared, tmp_path, monkeypatch, kind):
    monkeypatch.chdir(tmp_path)
    with (
        socket.create_server(("127.0.0.1", 0)) as target,
        socket.create_server("target", family=socket.AF_UNIX) as unix_target,
    ):
        port = target.getsockname()[1]
        flags = {
            "-L": ["-N", "-L", f"./near:127.0.0.1:{port}"],
            "-L to a socket": ["-N", "-L", f"./near:{tmp_path}/target"],
            "-D": ["-N", "-D", "./near"],
            "-W": ["-W", f"127.0.0.1:{port}"],
        }[kind]
        eve = ssh.sit(ssh_port(shared), "Eve", "-v", *flags)
        with socket.socket(socket.AF_UNIX) as near:
            if kind != "-W":
                wait_for(lambda: near.connect_ex("near") == 0, "ssh to listen")
            if kind == "-D":
                near.sendall(b"\x04\x01" + port.to_bytes(2) + socket.inet_aton("127.0.0.1") + b"\0")
            eve.sees("open failed")
        for listener in (target, unix_target):
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


def test_x11_is_not_forwarded(ssh, shared):
    flags = ("-Y", "-oXAuthLocation=/nowhere")
    eve = ssh.sit(ssh_port(shared), "Eve", *flags, TERM="dumb", DISPLAY=":99")
    eve.sees("X11 forwarding request failed")
    eve.sees("Welcome, Eve")
    assert "DISPLAY" not in descendants(shared, "--name=Eve")[0].environ()


def test_a_port_in_use_or_a_damaged_host_key_is_one_sentence(shared, tmp_path):
    flags = ["--bind=127.0.0.1", "--no-discovery", "--port=0", f"--data={tmp_path}"]
    done = run("nopserver", *flags, f"--ssh-port={ssh_port(shared)}")
    assert done.returncode == 1 and done.stderr.endswith("choose another with --ssh-port.\n")
    (tmp_path / "ssh-host-key").write_text("half a key")
    done = run("nopserver", *flags, "--ssh-port=0")
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert "ssh-host-key is damaged" in done.stderr
    assert (tmp_path / "ssh-host-key").read_text() == "half a key"


def test_a_keyless_guest_who_comes_back_is_asked_for_the_code_and_a_namesake_is_not_stuck(
    ssh, start_server
):
    server = start_server("--ssh-port=0")
    port, bruno = ssh_port(server), rival_at(ssh, server)
    anna = ssh.sit(port, "Anna")
    code = anna.sees(r"Keep the code (\w{8})")[1]
    join_friday(anna)
    anna.play_hints(until=lambda: bruno.seq >= 3)
    anna.process.kill()

    namesake = ssh.sit(port, "anna", LANG="it_IT.UTF-8")
    namesake.sees("Sei tu?")
    namesake.type("no\r")
    namesake.sees("anna 2")

    anna = ssh.sit(port, "Anna")
    anna.sees(r"Is that you\?")
    anna.type("yes\r")
    anna.sees("A code has 8 or 9 letters")
    anna.type("22222222\r")
    anna.sees("No guest has that code")
    anna.type(f"\x1b[<35;1;1M{code}x\x7f")
    anna.sees(f"Enter: {code} ")
    anna.type("\r")
    anna.sees("q Leave")
    assert "Bruno" in anna.text
    assert set(re.findall(r"Your code is (\w+)", anna.written.decode())) == {code}


def test_a_code_after_the_name_links_an_ssh_key_for_good(ssh, shared):
    port, key = ssh_port(shared), ssh.new_key("laptop")
    with Raw(shared) as laptop:
        laptop.hello("Linda")
        code = laptop.ask("ask-link-code")["code"]
        for login in f"Linda+{code}", "root":
            assert "Welcome, Linda." in ssh.run(port, "-T", f"{login}@127.0.0.1", key=key).stdout


@needs("dbclient")
def test_dropbear_gets_in(ssh, shared, tmp_path):
    argv = ["dbclient", "-y", "-p", ssh_port(shared), "Dora@127.0.0.1"]
    dora = ssh.enter_context(closing(PtyScreen(argv, HOME=str(tmp_path), SSH_AUTH_SOCK="")))
    dora.sees("Playing as Dora")
    dora.type("\x03")
    assert dora.ends() == 0
