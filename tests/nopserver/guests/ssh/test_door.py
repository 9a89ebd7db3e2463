"""The door with small limits, in this process, before a real server."""

import asyncio
import os
import re
import socket
import sys
import tempfile
import termios
from contextlib import AsyncExitStack

import asyncssh
import psutil
import pytest
from asyncssh.packet import Boolean, String

from nopcore.guesses import FREE_GUESSES
from nopserver.clock import SystemClock
from nopserver.guests.config import GuestLimits
from nopserver.guests.ssh import traffic
from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.door import Door
from nopserver.guests.ssh.login import SshLogin
from tests.processes import PATIENCE, Server
from tests.world import Clock


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("behind")).start()
    yield server
    server.kill()


class LocalDoor(AsyncExitStack):
    def __init__(self, data, invite):
        super().__init__()
        self.data, self._invite = data, invite

    async def open(self, secret="", **limits):
        listener = socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.door = Door(self.data, self._invite, secret, GuestLimits(**limits), SystemClock())
        await self.enter_async_context(self.door.open(listener))

    def far_end(self):
        """The door's side of its only connection."""
        (session,) = self.door._sessions.values()
        return session._login.connection

    async def sit(self, name, kind="dumb", **how):
        return await (await self.log_in(name)).create_process(term_type=kind, **how)

    async def log_in(self, name, **how):
        alone = {"config": None, "known_hosts": None, "agent_path": None, "gss_host": None}
        how = {"client_keys": None, "password": "", "x509_trusted_certs": None, **alone, **how}
        connection = await asyncssh.connect("127.0.0.1", self.port, username=name, **how)
        self.callback(connection.abort)
        return connection

    async def enter(self, name, **how):
        return await (await self.log_in(name, **how)).create_process()


@pytest.fixture
async def local(tmp_path, shared):
    async with LocalDoor(tmp_path, shared.invite) as local:
        yield local
    assert not apps()


def apps():
    found = []
    for child in psutil.Process().children():
        try:
            found += [child] if "--guest" in child.cmdline() else []
        except psutil.Error:
            continue
    return found


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def hears(guest, text):
    return await asyncio.wait_for(guest.stdout.readuntil(text), PATIENCE)


async def test_a_guest_too_many_is_told_so_and_gets_in_once_another_has_left(local):
    await local.open(guests=1)
    anna = await local.enter("Anna")
    await hears(anna, "Your code")
    refused = await (await local.enter("Bruno")).wait()
    assert refused.exit_status == 1 and "no room" in refused.stdout
    assert len(list(local.data.glob("guests/*"))) == 1
    anna.stdin.write_eof()
    assert (await anna.wait()).exit_status == 0
    await hears(await local.enter("Bruno"), "Your code")


async def test_someone_who_never_logs_in_is_dropped(local):
    await local.open(login_seconds=0.05)
    reader, writer = await asyncio.open_connection("127.0.0.1", local.port)
    assert (await asyncio.wait_for(reader.read(), PATIENCE)).startswith(b"SSH-2.0-NOP\r\n")
    writer.close()


async def test_only_so_many_may_be_logging_in_at_once(local):
    await local.open(logins=1)
    first = await local.log_in("Anna")
    with pytest.raises((asyncssh.ConnectionLost, ConnectionError)):
        await local.log_in("Bruno")
    await hears(await first.create_process(), "Your code")
    await local.log_in("Bruno")


async def test_an_idle_guest_is_told_why_they_are_let_go(local):
    await local.open(idle_seconds=0.1)
    done = await (await local.enter("Anna")).wait()
    assert done.exit_status == 1 and "You pressed no key" in done.stdout and not apps()


async def test_a_guest_who_stops_reading_holds_up_nobody_and_is_let_go(local):
    await local.open(stall_seconds=3)
    deaf = await local.log_in("Deaf")
    channel, _ = await deaf.create_session(asyncssh.SSHClientSession, window=1024)
    channel.pause_reading()
    channel.write("help\n" * 2000)
    await until(apps)
    (stuck,) = apps()

    anna = await local.enter("Anna")
    await hears(anna, "Welcome, Anna")
    await until(lambda: not stuck.is_running())
    anna.stdin.write("help\n")
    await hears(anna, "The commands are")


async def test_a_window_of_any_size_is_cut_to_the_limit(local):
    await local.open()
    connection = await local.log_in("Anna")
    anna = await connection.create_process(term_type="dumb", term_size=(2**32 - 1, 0))
    await hears(anna, "Welcome")
    with open(apps()[0].terminal(), "rb", buffering=0, opener=without_owning) as tty:  # noqa: ASYNC230
        assert termios.tcgetwinsize(tty) == (24, 300)
        anna.change_terminal_size(90, 70_000)
        await until(lambda: termios.tcgetwinsize(tty) == (100, 90))


def without_owning(path, flags):
    return os.open(path, flags | os.O_NOCTTY)


async def test_a_connection_has_one_session_and_no_tunnel_device(local):
    await local.open()
    connection = await local.log_in("Eve")
    await connection.create_process()
    for attempt in (connection.create_process, connection.open_tun, connection.open_tap):
        with pytest.raises(asyncssh.ChannelOpenError):
            await attempt()


async def test_no_socket_is_made_for_a_guests_agent(local, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    await local.open()
    eve = await local.enter("Eve", agent_forwarding=str(tmp_path / "no-agent"))
    await hears(eve, "Your code")
    assert not list((tmp_path / "temporary").iterdir())


async def test_a_key_that_is_offered_but_not_held_is_nobodys_identity(local):
    await local.open()
    annas, eves = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    (borrowed,) = asyncssh.load_keypairs([eves])
    borrowed.public_data = annas.public_data
    await hears(await local.enter("Eve", client_keys=[borrowed]), "Your code")
    assert [path.name[:5] for path in local.data.glob("guests/*")] == ["code-"]


def test_who_a_guest_is_is_settled_when_the_login_succeeds(tmp_path):
    annas, eves = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    login = SshLogin(Admission(tmp_path, "", "", GuestLimits(), Clock()), on_connect=None)
    login.validate_public_key("Eve", annas)
    login.validate_public_key("Eve", eves)
    assert login.key is None
    login.auth_completed()
    login.validate_public_key("Eve", annas)
    assert login.key == eves.public_data


async def test_without_a_key_the_password_is_part_of_logging_in(local):
    await local.open("sesame")
    for method in ("password", "keyboard-interactive"):
        with pytest.raises(asyncssh.PermissionDenied):
            await local.log_in("Eve", password="guess", preferred_auth=method)
        anna = await local.enter(method, password="sesame", preferred_auth=method)
        assert await hears(anna, "Your code") == "Your code"


async def test_a_mistyped_code_starts_nothing(local):
    await local.open()
    done = await (await local.enter("Anna+abcdefg")).wait()
    assert done.exit_status == 1 and done.stdout.startswith("No guest has that code")
    assert not list(local.data.glob("guests/*"))


async def test_trouble_with_a_guests_files_names_no_path(local):
    await local.open()
    key = asyncssh.generate_private_key("ssh-ed25519")
    anna = await local.enter("Anna", client_keys=[key])
    await hears(anna, "Welcome")
    (secret,) = local.data.glob("guests/*/keys/*")
    secret.write_text("damaged")
    (secret.parents[1] / "settings.json").write_text("damaged")
    done = await (await local.enter("Anna", client_keys=[key])).wait()
    assert done.exit_status == 1 and "could not store your data" in done.stdout
    assert "/" not in done.stdout


async def without_the_password(local, **how):
    await local.open("sesame")
    eve = await local.log_in("Eve", client_keys=[asyncssh.generate_private_key("ssh-ed25519")])
    channel, _ = await eve.create_session(asyncssh.SSHClientSession, **how)
    return eve, channel


@pytest.fixture
def unpaced(monkeypatch):
    monkeypatch.setattr(traffic, "BYTES_AT_ONCE", 1 << 30)
    # Else an unanswered ping would close the connection too, in the end.
    monkeypatch.setattr("nopserver.guests.ssh.door.PING_SECONDS", 0)


@pytest.mark.parametrize(("count", "size"), [(2, 30_000), (200, 0)])
async def test_a_visitor_with_too_many_variables_is_cut_off(local, count, size):
    eve, channel = await without_the_password(local, env={f"V{n}": "x" * 99 for n in range(99)})
    assert await channel._make_request(b"env", String("LANG"), String("it"))
    for number in range(count):
        channel._send_request(b"env", String(f"W{number}"), String("x" * size))
    await asyncio.wait_for(eve.wait_closed(), PATIENCE)


async def test_a_visitor_who_wants_tiny_packets_is_cut_off(local):
    with pytest.raises((asyncssh.Error, ConnectionError)):
        await without_the_password(local, max_pktsize=1)


def ask_for_answers(connection, count):
    for _ in range(count):
        connection.send_packet(asyncssh.MSG_GLOBAL_REQUEST, String("any"), Boolean(True))


async def test_answers_do_not_pile_up_behind_an_unfinished_key_exchange(local, unpaced):
    eve, _ = await without_the_password(local)
    eve._transport.pause_reading()
    eve._send_kexinit()
    eve._kex_complete = True
    door = local.far_end()
    await until(lambda: door._kex)
    ask_for_answers(eve, 2 * traffic.MOST_HELD_PACKETS)
    await until(door.is_closed)


async def test_a_visitor_who_reads_no_answers_is_no_longer_read(local, unpaced):
    eve, _ = await without_the_password(local)
    door = local.far_end()._transport
    door.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    eve._transport.pause_reading()
    ask_for_answers(eve, 10_000)
    await until(lambda: not door.is_reading())
    assert door.get_write_buffer_size() < 1 << 19


async def test_requests_beyond_the_allowance_wait_and_are_then_answered(local):
    eve, channel = await without_the_password(local)
    door = local.far_end()._transport
    for _ in range(7):
        eve.send_debug("x" * 10_000)
    await until(lambda: not door.is_reading())
    assert await channel._make_request(b"env", String("LANG"), String("it"))


@pytest.mark.parametrize("kind", ["xterm", "dumb"])
async def test_a_flood_of_keys_leaves_the_app_small_and_ctrl_c_ends_it(local, kind):
    await local.open()
    anna = await local.sit("Anna", kind)
    await hears(anna, "Quick play")
    (app,) = apps()
    before, channel = app.memory_info().rss, anna.channel
    anna.stdin.write("x" * 400_000)
    await until(lambda: not channel.get_write_buffer_size())
    assert app.memory_info().rss - before < 30 << 20
    anna.stdin.write("\x03")
    done = await anna.wait(timeout=PATIENCE)
    assert done.exit_status == 0 and "Traceback" not in done.stdout and not apps()


async def test_ctrl_c_ends_an_app_that_hears_nothing(local):
    await local.open()
    anna = await local.sit("Anna", "xterm")
    await hears(anna, "Quick play")
    apps()[0].suspend()
    anna.stdin.write("\x03")
    done = await anna.wait(timeout=PATIENCE)
    assert done.exit_status == 0 and "\x1b[?1049l" in done.stdout


@pytest.mark.parametrize(
    ("fault", "sentence"),
    [
        ("import nowhere", "could not run for you"),
        (
            "from threading import Thread; from nopclient.tui.app import NopApp;"
            " NopApp.begin = lambda *_: (Thread(target=lambda: 1 / 0).start(), 1 / 0)",
            "NOP met a bug",
        ),
    ],
    ids=["before the app starts", "in the app and in a thread"],
)
async def test_a_fault_is_one_sentence_with_no_path(local, monkeypatch, fault, sentence):
    program = f"{fault}; from nopclient.__main__ import main; main()"
    command = (sys.executable, "-P", "-c", program, "connect")
    monkeypatch.setattr("nopserver.guests.ssh.session._CONNECT", command)
    await local.open()
    done = await (await local.sit("Anna", "xterm")).wait(timeout=PATIENCE)
    assert done.exit_status == 1 and sentence in done.stdout
    assert "Traceback" not in done.stdout and ".py" not in done.stdout


@pytest.mark.parametrize("waits_for", ["Your code", "Quick play"])
async def test_connecting_and_hanging_up_leaves_nothing(local, waits_for):
    await local.open()
    eve = await local.sit("Eve")
    await hears(eve, waits_for)
    assert list(local.data.glob("guests/*"))
    eve.channel.get_connection().abort()
    await until(lambda: not list(local.data.glob("guests/*")))


async def code_of(guest):
    return re.search(r"Your code is (\w+)", await hears(guest, "Welcome"))[1]


async def test_guesses_at_the_question_count_with_those_in_the_name(local):
    await local.open()
    code = await code_of(await local.sit("Anna"))
    local.door._admission._codes._now = Clock().time
    eve = await local.sit("anna")
    eve.stdin.write("22222222\r" * FREE_GUESSES + f"{code}\r")
    done = await eve.wait(timeout=PATIENCE)
    assert done.exit_status == 1 and done.stdout.count("No guest has that code") == FREE_GUESSES
    eve = await local.sit("Anna")
    eve.stdin.write(f"{code}\r")
    await hears(eve, "Too many wrong guesses")
    assert "Too many" in (await (await local.sit(f"Anna+{code}")).wait()).stdout


async def test_a_script_is_told_of_the_code_and_loses_no_line(local):
    await local.open()
    first = await local.enter("Anna")
    first.stdin.write("quit\n")
    await first.wait()
    done = await (await local.log_in("Anna")).run(input="help\n", timeout=PATIENCE)
    assert "Is that you?" in done.stdout and "Anna+CODE" in done.stdout
    assert "The commands are" in done.stdout
