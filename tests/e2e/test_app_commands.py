"""`nopclient` in a terminal: what it writes, and how it ends."""

import os
import select
import socket
import subprocess
import time
from contextlib import suppress

import pyte
import pytest

from nopcore.record import dump_record
from tests.nopcore.records import honest_record
from tests.processes import PATIENCE, command

pty = pytest.importorskip("pty")


class Terminal:
    """Textual draws on standard error, so what is left after it has closed is the message."""

    def __init__(self, argv):
        self._keys, tty = pty.openpty()
        size = {"COLUMNS": "80", "LINES": "24"}
        self.process = subprocess.Popen(
            argv, stdin=tty, stdout=tty, stderr=tty, env=os.environ | size
        )
        os.close(tty)
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self.written = b""

    def _read(self):
        with suppress(OSError):
            if select.select([self._keys], [], [], 0.1)[0]:
                self.written += (data := os.read(self._keys, 65536))
                self._stream.feed(data)
                return bool(data)
            return True
        return False

    def sees(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in (shown := "\n".join(self._screen.display)):
            assert self._read() and time.monotonic() < deadline, shown

    def type(self, text):
        os.write(self._keys, text.encode())

    def ends(self):
        """The exit code, and what was written once the terminal was given back."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline
        return self.process.wait(PATIENCE), self.written.decode().rpartition("\x1b[?1049l")[2]

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._keys)


@pytest.fixture
def terminal():
    opened = []

    def open_(*args, program="nopclient"):
        opened.append(Terminal([command(program), *map(str, args)]))
        return opened[-1]

    yield open_
    for one in opened:
        one.close()


def test_on_a_first_run_a_missing_server_is_one_sentence_and_no_name_is_asked(terminal):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unheard.getsockname()[1]}"
        app = terminal("connect", host)
        code, message = app.ends()
    assert code == 1 and f"No server answers at {host}." in message
    assert message.count("\n") == 1 and b"call you" not in app.written


def test_solo_asks_a_name_deals_and_ends_cleanly_when_the_player_leaves(terminal):
    app = terminal("solo")
    app.sees("call you?")
    app.type("Anna\r")
    app.sees("YOUR TURN")
    app.type("q")
    app.sees("Leave the table?")
    app.type("\t\r")
    code, message = app.ends()
    assert code == 0 and message.count("\n") == 1 and "Your seat is kept." in message


def test_a_terminated_app_gives_the_terminal_back(terminal, server):
    app = terminal("connect", server.host, "--name", "Anna")
    app.sees("Quick play")
    app.process.terminate()
    assert "\n" not in app.ends()[1]
    assert app.written.rindex(b"\x1b[?1000l") > app.written.rindex(b"\x1b[?1000h")


def test_a_record_is_replayed_with_no_server(terminal, tmp_path):
    (file := tmp_path / "match.json").write_bytes(dump_record(honest_record()))
    app = terminal("replay", file)
    app.sees("Move 0 of")
    app.type("\x1b[C")
    app.sees("Move 1 of")
    app.type("q")
    assert app.ends()[0] == 0


def test_a_crash_fails_and_shows_no_variable_or_path(terminal):
    script = (
        "from nopclient.tui import main; from nopclient.storage.profile import Profile\n"
        "async def flow(app):\n"
        "    password = 'hunter' + str(1 + 1)\n"
        "    return password[99]\n"
        "raise SystemExit(main._run(main.NopApp(Profile(), flow)))"
    )
    code, message = terminal("-c", script, program="python").ends()
    assert code == 1 and "IndexError" in message
    assert "hunter2" not in message and ".py" not in message
