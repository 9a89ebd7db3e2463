"""The server's side of the browser door: its flags, its process and the banner."""

import asyncio
import json
import signal
import socket
import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pyte
import pytest
from click.testing import CliRunner
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from nopclient.connection.client import Client
from nopcore.errors import NopError
from nopcore.protocol.requests import Relay
from nopserver.banner import banner
from nopserver.cli import main
from nopserver.guests import supervisor
from nopserver.guests.config import DoorReport
from tests.camera import scan
from tests.nopserver.guests.stand_in_door import environment
from tests.processes import PATIENCE, run, wait_for

LOCAL = ("--bind=127.0.0.1", "--no-discovery", "--port=0")


def door_at(port):
    """Its configuration, and its `pid`."""
    with socket.create_connection(("127.0.0.1", port), PATIENCE) as line, line.makefile() as said:
        return json.load(said)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def web_server(start_server, tmp_path):
    def start(*flags, **variables):
        return start_server("--web-port=0", *flags, env=environment(tmp_path, **variables))

    return start


@pytest.fixture
def pem_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    key, other = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
    name, now = x509.Name.from_rfc4514_string("CN=attic"), datetime.now(UTC)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now)
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    Path("cert").write_bytes(certificate.sign(key, hashes.SHA256()).public_bytes(pem))
    locked = serialization.BestAvailableEncryption(b"secret")
    for path, one, lock in (("key", key, plain), ("other", other, plain), ("locked", key, locked)):
        Path(path).write_bytes(one.private_bytes(pem, serialization.PrivateFormat.PKCS8, lock))


async def test_the_door_is_told_the_way_in_and_its_token_is_believed(web_server, home):
    server = web_server()
    door = door_at(urlsplit(server.web_url).port)
    assert server.web_url == door["url"] == f"http://127.0.0.1:{door['port']}/"
    assert (door["invite"], door["data"]) == (server.invite, str(server.data))
    assert not door["proxied"] and "plain HTTP" in server.output
    client = Client(home, server.address, "Anna", relay=Relay(door["token"], "10.0.0.7"))
    assert (await client.connect()).web == server.web_url
    await client.aclose()
    server.wait_for_log("Anna connected from 10.0.0.7")
    assert door["token"] not in server.output


def test_the_door_ends_with_the_server_and_each_run_has_a_new_token(web_server):
    server, tokens = web_server(), set()
    for how in (signal.SIGTERM, signal.SIGKILL):
        door = door_at(urlsplit((server.start() if tokens else server).web_url).port)
        process = psutil.Process(door["pid"])
        tokens.add(door["token"])
        server.stop(how)
        wait_for(partial(has_ended, process), "the door to end")
    assert len(tokens) == 2


def test_a_door_that_dies_is_opened_again_once_its_port_is_free(web_server):
    server = web_server()
    first = door_at(port := urlsplit(server.web_url).port)
    server.process.send_signal(signal.SIGSTOP)
    process = psutil.Process(first.pop("pid"))
    process.kill()
    wait_for(lambda: has_ended(process) and process.num_threads() == 1, "the door to end")
    with socket.create_server(("127.0.0.1", port)):
        server.process.send_signal(signal.SIGCONT)
        server.wait_for_log("did not open. The port is busy.")
    server.wait_for_log("The browser door is open again.")
    assert first.items() < door_at(port).items()


async def test_a_door_that_never_opens_again_is_given_up(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(supervisor, "REOPEN_SECONDS", (0, 0))
    once = f"import os; input(); os.mkdir({str(tmp_path / 'once')!r}); print('{{}}')"
    command = supervisor.DoorCommand("test", "--test", ("-c", once), DoorReport())
    given_up = asyncio.Event()
    async with supervisor.supervise(command, given_up.set), asyncio.timeout(PATIENCE):
        await given_up.wait()
    assert [("stays shut" in line) for line in caplog.messages] == [False, False, True]


@pytest.mark.parametrize("door", ["pass", "print('junk')", "import time; time.sleep(600)"])
async def test_a_door_that_gives_no_report_is_ended_and_named(monkeypatch, door):
    monkeypatch.setattr(supervisor, "OPENING_SECONDS", 0.3)
    monkeypatch.setattr(supervisor, "CLOSING_SECONDS", 0.1)
    before = set(psutil.Process().children())
    command = supervisor.DoorCommand("test", "--test", ("-c", door), DoorReport())
    with pytest.raises(NopError, match=r"The test door could not start\. Leave out --test"):
        await supervisor.supervise(command).__aenter__()
    assert set(psutil.Process().children()) <= before


def test_a_port_in_use_is_said_in_a_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run("nopserver", *LOCAL, f"--data={tmp_path / 'data'}", f"--web-port={port}")
    advice = "Stop what is using it, or choose another with --web-port."
    assert (done.returncode, done.stderr) == (1, f"Port {port} is in use. {advice}\n")


def test_a_certificate_makes_the_page_https(web_server, pem_files, tmp_path):
    server = web_server("--web-cert=cert", "--web-key=key")
    door = door_at(urlsplit(server.web_url).port)
    assert server.web_url.startswith("https://127.0.0.1:") and "plain HTTP" not in server.output
    assert (door["cert"], door["key"]) == (str(tmp_path / "cert"), str(tmp_path / "key"))


def test_a_stated_url_is_shown_even_where_no_code_can_be(web_server):
    server = web_server("--web-url=https://Cards.example/nop", PYTHONIOENCODING="cp1252")
    (process,) = (p for p in psutil.Process(server.process.pid).children() if p.net_connections())
    door = door_at(process.net_connections()[0].laddr.port)
    assert server.web_url == door["url"] == "https://cards.example/nop/" and door["proxied"]
    assert "No QR code" in server.output and "plain HTTP" not in server.output


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--web-url=http://attic/", "--web-url needs --web-port"),
        ("--web-cert=cert --web-key=key", "--web-cert needs --web-port"),
        ("--web-port=9 --ssh-port=9", "a port of its own"),
        ("--web-port=0 --web-key=key", "Give both"),
        ("--web-port=0 --web-cert=none --web-key=key", "Cannot read none"),
        ("--web-port=0 --web-cert=cert --web-key=.", "Cannot read ."),
        ("--web-port=0 --web-cert=key --web-key=cert", "both in PEM"),
        ("--web-port=0 --web-cert=cert --web-key=other", "does not belong"),
        ("--web-port=0 --web-cert=cert --web-key=locked", "passphrase"),
        ("--web-port=0 --web-cert=cert --web-key=key --web-url=http://attic/", "https://"),
        (f"--web-port=0 --web-url=http://attic/{'x' * 200}", "at most 200"),
        *(
            (f"--web-port=0 --web-url={url}", "plain address")
            for url in (
                *("", "attic", "ftp://attic/", "http://", "http://attic:99999/", "http://[:]/"),
                *("http://attic/?a", "http://attic/#a", "http://me@attic/", "http://attic/\x1b"),
            )
        ),
    ],
)
def test_a_bad_flag_gets_one_sentence_before_anything_starts(pem_files, monkeypatch, flags, why):
    monkeypatch.setattr("nopserver.cli.log_to_standard_error", lambda: None)
    monkeypatch.setattr("nopserver.cli.serve", lambda *_: pytest.fail("it started"))
    done = CliRunner().invoke(main, [*LOCAL, "--data=data", *flags.split(" ")])
    assert done.exit_code == 1 and why in done.output
    assert done.output.removesuffix("\n").isprintable()


@pytest.mark.parametrize("own", [("white", "black"), ("black", "white")], ids=["dark", "light"])
def test_the_banners_code_is_read_on_any_terminal(monkeypatch, own):
    url, screen = "http://192.168.100.100:8080/", pyte.Screen(100, 40)
    monkeypatch.setattr(sys, "stdout", type("Terminal", (), {"encoding": "utf-8"}))
    pyte.Stream(screen).feed(banner("127.0.0.1", 1, bytes(32), None, url, []).replace("\n", "\r\n"))

    def cell(char):
        pairs = zip((char.fg, char.bg), own, strict=True)
        return char.data, *(own if colour == "default" else f"#{colour}" for colour, own in pairs)

    assert scan([[cell(screen.buffer[y][x]) for x in range(100)] for y in range(40)]) == [url]
