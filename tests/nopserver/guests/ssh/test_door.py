"""The door with small limits, in this process, before a real server."""

import asyncio
import os
import socket
import tempfile
import termios
from contextlib import AsyncExitStack

import asyncssh
import psutil
import pytest

from nopserver.clock import SystemClock
from nopserver.guests.config import GuestLimits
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
        door = Door(self.data, self._invite, secret, GuestLimits(**limits), SystemClock())
        await self.enter_async_context(door.open(listener))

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
        anna = await local.enter("Anna", password="sesame", preferred_auth=method)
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
