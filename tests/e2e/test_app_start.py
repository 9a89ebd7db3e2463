"""The app's way to the lobby, which is kept short."""

import socket
import sys
from contextlib import closing
from importlib.util import find_spec

from tests.e2e.terminals import PtyScreen
from tests.processes import command

NOT_FOR_THE_LOBBY = (
    "aiohttp",
    "confusable_homoglyphs",
    "filelock",
    "jinja2",
    "networkx",
    "nopclient.games.nop",
    "nopclient.games.vaticano",
    "nopclient.model.your_record.own_matches",
    "nopclient.model.table.practice",
    "nopclient.model.review.replay",
    "nopclient.model.review.page",
    "nopclient.plain",
    "nopclient.tui.games",
    "nopclient.tui.match",
    "nopclient.tui.start",
    "nopclient.tui.table",
    "nopclient.tui.widgets.popup",
    "nopcore.review.judge",
    "openpyxl",
    "psutil",
    "regex",
    "segno",
)
LISTING_ITS_MODULES = """
import atexit, os, pathlib, sys
atexit.register(lambda: pathlib.Path(os.environ["MODULES"]).write_text(" ".join(sys.modules)))
from nopclient.__main__ import main
main()
"""


def test_the_lobby_opens_without_importing_what_lies_beyond_it(server, tmp_path):
    argv = [sys.executable, "-c", LISTING_ITS_MODULES, "connect", server.host, "--name=Anna"]
    with closing(PtyScreen(argv, MODULES=str(tmp_path / "modules"))) as anna:
        anna.sees("Quick play")
        anna.type("q")
        assert anna.ends() == 0
    imported = set((tmp_path / "modules").read_text().split())
    assert "nopclient.tui.online.lobby" in imported
    assert not imported.intersection(NOT_FOR_THE_LOBBY)
    assert all(map(find_spec, NOT_FOR_THE_LOBBY))


def test_the_title_comes_up_if_the_server_keeps_the_player_waiting():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        host = f"127.0.0.1:{silent.getsockname()[1]}"
        with closing(PtyScreen([command("nopclient"), "connect", host, "--name=Anna"])) as anna:
            anna.sees(f"(?s)A card table.*Connecting to {host}.*q Quit")
            anna.type("q")
            assert anna.ends() == 0
