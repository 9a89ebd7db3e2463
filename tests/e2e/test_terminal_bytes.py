"""What terminals really send and draw, with the real client on a pty."""

import re
import subprocess
from contextlib import ExitStack, closing

import pytest
from rich.cells import cell_len

from tests.e2e.openssh import OpenSSH, ssh_port
from tests.e2e.terminals import PtyScreen, needs
from tests.nopcore.decks.tables import as_text, rows_of
from tests.processes import Server, command, wait_for

FAMILY, PERSIAN = "👨\u200d👩\u200d👧", "می\u200cخواهم"
OLD_MOUSE_REPORT = b"\x1b[MC\xe8%"
"""The mouse moves in column 200. Were a byte lost, the next key would be taken for its end."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("bytes"), "--ssh-port=0").start()
    yield server
    server.kill()


@pytest.fixture
def start():
    with ExitStack() as stack:
        yield lambda *argv, **env: stack.enter_context(closing(PtyScreen(argv, **env)))


@pytest.fixture(scope="module")
def latin_1(tmp_path_factory):
    folder, name = tmp_path_factory.mktemp("locales"), "en_US.ISO-8859-1"
    made = subprocess.run(["localedef", "-i", "en_US", "-f", "ISO-8859-1", folder / name])
    if made.returncode:
        pytest.skip("the sources of the locales are not installed")
    return {"LOCPATH": str(folder), "LC_ALL": name}


def chatting(app):
    app.sees("Quick play")
    app.type("c")
    app.sees("Enter sends")
    return app


def connect(server, name, *flags):
    return command("nopclient"), "connect", server.host, f"--name={name}", *flags


def paste(text):
    return f"\x1b[200~{text}\x1b[201~".encode()


@pytest.mark.parametrize(
    ("name", "sent", "said"),
    [
        ("Stray", b"a\xe8b" + OLD_MOUSE_REPORT + b"c\x1b[9999999u\x1b[?62;4cd", "abcd"),
        ("Paste", paste("one\r\ntwo\tthree\x1b\rfour"), "one two three four"),
        ("Kitty", b"\x1b[0;;12354:12426:12364:12392:12358u", "ありがとう"),
    ],
    ids=["stray bytes", "paste", "input method"],
)
def test_chat_says_what_was_meant(start, server, name, sent, said):
    app = chatting(start(*connect(server, name)))
    app.type(sent + b"\r")
    app.sees(f"{name}: {said} ")
    app.type("\x03")
    assert app.ends() == 0 and app.clean


def test_a_pasted_name_has_spaces_and_an_old_mouse_can_click_past_column_95(start, server):
    app = start(command("nopclient"), "connect", server.host)
    app.sees("call you?")
    app.type(paste("Anna\tdel\nMare\n") + b"\r")
    app.sees("Playing as Anna del Mare")
    app.resize(220, 24)
    app.sees("(?m)^.{120,}Playing as")
    row, column = divmod(app.sees("New table").start(), 221)
    place = bytes([33 + max(column, 96), 33 + row])
    app.type(b"\x1b[M " + place + b"\x1b[M#" + place)
    app.sees("Seats")


@needs("localedef")
def test_the_app_and_plain_read_the_locales_encoding(start, server, latin_1):
    reader = start(*connect(server, "Reader", "--plain"))
    reader.sees("Quick play")
    chatting(start(*connect(server, "Latin"), **latin_1)).type(b"caff\xe8\r")
    reader.sees("Latin.*caffè")
    plain = start(*connect(server, "Plain", "--plain"), **latin_1)
    plain.sees("Quick play")
    plain.type(b"say per\xf2\n")
    reader.sees("Plain.*però")


def test_plain_ignores_bytes_that_it_cannot_read(start, server):
    plain = start(*connect(server, "Lossy", "--plain"))
    plain.sees("Quick play")
    plain.type(b"say a\xe8b\n")
    plain.sees("Lossy.*ab")


def test_typed_joiners_reach_the_others(start, server):
    reader = start(*connect(server, "Hearer", "--plain"))
    reader.sees("Quick play")
    chatting(start(*connect(server, "Joiner"))).type(f"{FAMILY} {PERSIAN} a\u200db\r")
    wait_for(lambda: reader.look() and f"{FAMILY} {PERSIAN} ab".encode() in reader.written)


@needs("ssh")
def test_over_ssh_an_old_mouse_report_is_no_key_and_swallows_none(server, tmp_path):
    with OpenSSH(tmp_path) as ssh:
        guest = chatting(ssh.sit(ssh_port(server), "Guest"))
        guest.type(b"a" + OLD_MOUSE_REPORT * 300 + b"b\x1b[MC\xc3\xa8c\xe8d\r")
        guest.sees("Guest: abcd ")


@pytest.mark.parametrize(
    ("broken", "flags"),
    [
        ("tui.terminal_input.TerminalInput.feed", ()),
        ("tui.app.NopApp.__init__", ()),
        ("plain.console.Console.standard", ("--plain",)),
    ],
)
def test_a_crash_anywhere_is_one_sentence_and_a_failure(start, server, broken, flags):
    script = (
        f"import nopclient.cli, nopclient.{broken.rsplit('.', 2)[0]}\n"
        f"nopclient.{broken} = lambda *args: 1 / 0\n"
        "nopclient.cli.main()"
    )
    app = start(command("python"), "-c", script, *connect(server, "Crash", *flags)[1:])
    if broken.endswith("feed"):
        app.sees("Quick play")
        app.type("x")
    assert app.ends() == 1 and app.clean
    assert b"fault of its own (ZeroDivisionError" in app.written
    assert b"Traceback" not in app.written


@needs("tmux")
def test_in_tmux_no_emoji_shifts_a_row(start, tmp_path, monkeypatch):
    """The sides of each card stand under corners, by tmux's own count of cells."""
    monkeypatch.chdir(tmp_path)
    header, *rows = rows_of("nop")
    for row in rows:
        row[header.index("name")] = f"❤\ufe0f{FAMILY}z"
    (tmp_path / "hearts.csv").write_bytes(as_text([header, *rows]))
    tmux = ["tmux", "-u", "-S", "socket", "-f", "/dev/null"]
    app = [command("nopclient"), "solo", "--name=Anna ❤\ufe0f", "--deck=hearts.csv"]

    def pane():
        login.look()
        return subprocess.run([*tmux, "capture-pane", "-p"], capture_output=True, text=True).stdout

    try:
        login = start(*tmux, "new-session", *app)
        lines = wait_for(lambda: "YOUR TURN" in (text := pane()) and FAMILY in text and text)
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)
    lines = lines.replace("\ufe0f", "").split("\n")

    def edges(line, glyphs):
        return {cell_len(line[: edge.start()]) for edge in re.finditer(f"[{glyphs}]", line)}

    corners = {column for line in lines for column in edges(line, "╭╮╔╗┏┓╰╯╚╝┗┛")}
    named = [edges(line, "│║┃┆") for line in lines if "❤" in line]
    assert any(named) and all(sides <= corners for sides in named), "\n".join(lines)
