"""Each way of failing to start or to connect ends in one sentence that says what to do."""

import re
import signal
import socket
import socketserver
import stat
import threading
import urllib.request

import pytest

from nopclient.address import Address
from nopclient.connection import dial
from nopclient.connection.client import Client
from nopcore.errors import NopError
from tests.e2e.relay import Relay
from tests.processes import run
from tests.raw import Raw

QUICK = ("--bots", 1, "--option", "pace=0", "--option", "target=3")


def sentence(name, *args):
    done = run(name, *args)
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    return line


def connect(*args):
    return sentence("nopclient", "connect", *args, "--json")


def serve(*args):
    return sentence("nopserver", "--bind", "127.0.0.1", "--no-discovery", *args)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_the_banner_says_what_to_type_and_a_signal_stops_the_server_cleanly(server, how):
    assert f"  nopclient connect 127.0.0.1:{server.port}\n" in server.output
    with Raw(server) as raw:
        raw.hello("Anna")
        assert server.stop(how) == 0
        assert raw.until("paused")["reason"]["code"] == "stopped"
    assert server.output.endswith("Stopped.\n")


def test_a_port_or_a_folder_in_use(server, tmp_path):
    assert "is in use" in serve("--port", server.port, "--data", tmp_path / "other")
    assert "Another nopserver" in serve("--port", 0, "--data", server.data)
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "is in use" in serve("--port", other.getsockname()[1], "--data", tmp_path / "other")


def test_nothing_listening():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "Is nopserver running" in connect(f"127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.parametrize("greeting", [b"", b"SSH-2.0-something\r\n"])
def test_something_else_listening(greeting):
    class Other(socketserver.StreamRequestHandler):
        def handle(self):
            self.wfile.write(greeting)
            self.rfile.read()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Other) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        assert "not a NOP server" in connect(f"127.0.0.1:{other.server_address[1]}")
        other.shutdown()


async def test_an_unknown_host(home, monkeypatch):
    def no_such_name(*_, **__):
        raise socket.gaierror

    monkeypatch.setattr(dial.socket, "getaddrinfo", no_such_name)
    with pytest.raises(NopError, match="No machine is called 'attic'"):
        await Client(home, Address("attic"), "Anna").connect()


def test_where_udp_is_blocked_the_invite_works_and_all_is_encrypted(server, program):
    with Relay(server.port) as tunnel:
        assert "invite" in connect(tunnel.host)
        invite = server.invite.replace(server.host, tunnel.host)
        assert program("connect", invite, "--name", "Annabella", *QUICK).finish()
        assert program("connect", tunnel.host, "--name", "Annabella", *QUICK).finish()
    assert b"CURVE" in tunnel.carried
    assert b"Annabella" not in tunnel.carried and b"Tripod" not in tunnel.carried


def test_a_changed_key_is_refused_until_its_invite_is_given(server, program, home):
    program("connect", server.host, *QUICK).finish()
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in home.path.rglob("*"))
    server.stop()
    (server.data / "server-key.json").unlink()
    server.start()
    assert connect(server.host).endswith(f"nopclient connect {server.invite}")
    program("connect", server.invite, *QUICK).finish()
    program("connect", server.host, *QUICK).finish()


def test_a_name_that_is_taken_and_a_table_that_is_full(server, program):
    with Raw(server) as raw:
        raw.hello("Anna")
        assert "Choose another name" in connect(server.host, "--name", "anna")
    program("connect", server.host, "--table", "T", "--bots", 1, answering=False).next("legal")
    assert "is full" in connect(server.host, "--name", "Bo", "--table", "T")


@pytest.mark.parametrize(
    "flags", [("--seats", 10**30), ("--code", "\udcff"), ("--option", "deck=" + "x" * 20_000)]
)
def test_a_request_that_no_message_can_carry(server, flags):
    assert "message" in connect(server.host, *flags)


@pytest.mark.parametrize("password", ["\udcff", "x" * 20_000], ids=["not UTF-8", "endless"])
def test_a_password_that_no_message_can_carry(server, monkeypatch, password):
    monkeypatch.setenv("NOP_PASSWORD", password)
    assert "message" in connect(server.host)


def test_the_app_with_no_terminal_says_so_and_signs_nobody_in(server, home):
    assert "needs a terminal" in sentence("nopclient", "connect", server.host)
    assert home.names() == []
    server.stop()
    assert "Is nopserver running" in sentence("nopclient", "connect", server.host)


def test_a_password(start_server, program, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_bytes("caffè\r\n".encode("utf-16"))
    server = start_server("--password-file", secret)
    assert "needs its password" in connect(server.host)
    assert program("connect", server.host, "--password-file", secret, *QUICK).finish()


def test_metrics_count_what_was_played(start_server, program):
    server = start_server("--metrics-port", 0)
    anna = program("connect", server.host, *QUICK)
    anna.finish()
    hard = program("connect", server.host, *QUICK, "--option", "level=hard")
    hard.finish()
    url = server.output.split("Metrics are at ")[1].split(".\n")[0]
    assert url.startswith("http://127.0.0.1:")
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as page:
        text = page.read().decode()
    assert f"nop_moves_total {anna.seq + hard.seq}.0" in text and "nop_matches_total 2.0" in text
    assert re.search(r'nop_hard_moves_total{by="search"} [1-9]', text)
