"""`nopadmin` against a real server, with players at the terminal's door and at SSH's."""

import json
import os
import shutil
import stat
import sys

import pytest
import zmq
from click.testing import CliRunner
from zmq.utils import z85

from nopclient.storage.guest import GuestProfile
from nopserver.admin import backup
from nopserver.admin.cli import main
from tests.e2e.openssh import OpenSSH, ssh_port
from tests.e2e.terminals import needs
from tests.nopclient.plain.conftest import typist  # noqa: F401
from tests.nopserver.moderation.admin_requests import as_fields, guarded_requests
from tests.processes import PATIENCE, Server, run, wait_for
from tests.raw import Raw
from tests.world import World


def nopadmin(data, *words):
    """In this process, which saves a start of Python for each."""
    return CliRunner().invoke(main, ["--data", str(data), *map(str, words)])


def done(server, *words):
    result = nopadmin(server.data, *words)
    assert result.exit_code == 0, result.output
    return result.stdout


def refused(data, *words):
    result = nopadmin(data, *words)
    assert result.exit_code and not result.stdout and result.stderr.count("\n") == 1, result.output
    return result.stderr


def online(server):
    return [player["name"] for player in json.loads(done(server, "who", "--json"))["players"]]


def files_in(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def refuses_every_admins_request(server, folder, keys=None):
    folder.mkdir()
    world = World(folder)
    world.journal.close()
    for request in guarded_requests(world.server.registry):
        with Raw(server, keys=keys) as player:
            assert player.hello("Eve")["type"] == "welcome"
            kind, fields = as_fields(request)
            player.send(kind, **fields)
            assert player.until("refused")["code"] == "role"


def test_an_evening_in_plain_mode_with_an_admin_and_a_planned_stop(server, typist, tmp_path):  # noqa: F811
    refuses_every_admins_request(server, tmp_path / "world", zmq.curve_keypair())
    with Raw(server) as bo:
        bo.hello("Bo")
        bo.ask("say", text="good evening")
        anna = typist("connect", server.invite, "--name", "Anna")
        anna.expect("Bo said earlier: good evening")
        anna.type("msg bo hello")
        anna.expect("Anna says to Bo alone: hello")
        assert sorted(online(server)) == ["Anna", "Bo"]
        done(server, "grant", "Anna")
        anna.expect("You are now an admin")
        anna.type("more")
        anna.pick("Admin", "Bo, in the lobby", "Ban:", "Ban\n")
        anna.expect("Bo is banned")
        anna.pick("Back", "Back")
        anna.expect("What would you like to do")
        keys = bo.keys
    done(server, "announce", "Back", "in", "-5", "minutes")
    done(server, "stop")
    anna.expect("The server has been stopped")
    assert server.process.wait(PATIENCE) == 0
    assert "By admin Anna: Bo is banned." in server.output
    assert anna.output.count("Announcement: Back in -5 minutes") == 1

    server.start()
    anna.expect("The connection is back")
    assert "is lost" not in anna.output
    with Raw(server, keys=keys) as bo:
        assert bo.hello("Bobby")["code"] == "banned"
    assert "admin Anna: Bo is banned." in done(server, "log")
    done(server, "kick", "anna")
    assert anna.exit_code() == 1 and "sent you off" in anna.output


@needs("ssh", "ssh-keygen")
@pytest.mark.skipif(sys.platform != "linux", reason="needs the address 127.0.0.2")
def test_the_ssh_door_gives_no_role_and_keeps_a_ban(start_server, tmp_path):
    server = start_server("--ssh-port=0")
    with OpenSSH(tmp_path) as ssh:
        port, key = ssh_port(server), ssh.new_key("eve")
        eve = ssh.sit(port, "Eve", "-b", "127.0.0.2", key=key, TERM="dumb")
        eve.sees("Welcome, Eve")
        (folder,) = server.data.glob("guests/key-*")
        secret = z85.encode(GuestProfile(folder).secret_key(""))
        refuses_every_admins_request(server, tmp_path / "world", (zmq.curve_public(secret), secret))

        done(server, "ban", "Eve", "--address")
        eve.sees("banned you")
        wait_for(lambda: not folder.exists(), "the door to forget a guest who did nothing")
        assert "banned you" in ssh.run(port, "Eva@127.0.0.1", key=key).stdout
        assert "banned you" in ssh.run(port, "-b", "127.0.0.2", "New@127.0.0.1").stdout
        assert not online(server)


def test_a_live_backup_is_a_whole_private_data_folder(server, program, tmp_path, monkeypatch):
    guest_file = server.data / "guests" / "key-1" / "keys" / "guest.json"
    guest_file.parent.mkdir(parents=True)
    guest_file.write_text("{}")
    os.utime(guest_file.parent.parent, (1000, 1000))
    anna = program(
        "connect", server.invite, "--name=Anna", "--game=nop", "--bots=1", answering=False
    )
    anna.next("legal")
    copy = Server(tmp_path / "restored")
    with monkeypatch.context() as full_disk:
        full_disk.setattr(backup, "write_private", lambda *_: os.write(-1, b""))
        assert "No backup was made" in refused(server.data, "backup", copy.data)
        assert not list(copy.data.parent.iterdir())

    assert run("nopadmin", "--data", server.data, "backup", copy.data).returncode == 0
    kept = files_in(copy.data)
    assert "already exists" in refused(server.data, "backup", copy.data)
    assert "inside" in refused(server.data, "backup", server.data / "copy")
    assert files_in(copy.data) == kept and "admin.json" not in kept
    assert (copy.data / "guests" / "key-1").stat().st_mtime == 1000
    assert (copy.data / guest_file.relative_to(server.data)).read_text() == "{}"
    if sys.platform != "win32":
        modes = {stat.S_IMODE(path.stat().st_mode) for path in (copy.data, *copy.data.rglob("*"))}
        assert modes == {0o600, 0o700}
    try:
        assert copy.start().key == server.key and "waiting for their players: 1" in copy.output
    finally:
        copy.kill()


def test_wrong_words_and_a_stopped_server_get_one_sentence_and_change_nothing(server, tmp_path):
    for words in ("kick Nobody", "ban Nobody", "rename A B", "void 1", "void x", "kick", "ban -x"):
        refused(server.data, *words.split())
    assert done(server, "log") == "No admin has done anything yet.\n"
    stale = shutil.copy(server.data / "admin.json", tmp_path)
    server.kill()
    before = files_in(tmp_path)
    for words in (["who"], ["ban", "Bo"], ["announce", "Hi"], ["backup", tmp_path / "copy"]):
        assert "No server is running" in refused(server.data, *words)
        assert "No server is running" in refused(tmp_path / "nowhere", *words)
    assert files_in(tmp_path) == before and not (tmp_path / "nowhere").exists()

    server.start()
    shutil.copy(stale, server.data)
    assert "Only an admin" in refused(server.data, "who")
