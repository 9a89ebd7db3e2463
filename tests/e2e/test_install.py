"""The wheel, away from the checkout, and what every installed command offers."""

import ast
import asyncio
import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from nopcore import __version__
from tests.e2e.opponent import JsonOpponent
from tests.e2e.terminals import PtyScreen, needs
from tests.e2e.test_browser_without_chromium import first_visit
from tests.processes import PATIENCE, run

ROOT = Path(__file__).parents[2]
PACKAGES = [ROOT / path for path in ("client/nopclient", "server/nopserver")]
PACKAGES += [ROOT / path for path in ("shared/nopcore", "shared/noplab")]
COMMANDS = ("nopclient", "nopserver", "nopadmin", "noplab")
POSIX_ONLY = {"curses", "fcntl", "grp", "posix", "pty", "pwd", "readline", "resource", "syslog"}
POSIX_ONLY |= {"termios", "tty"}


def python(*arguments, **how):
    argv = [sys.executable, *map(str, arguments)]
    return subprocess.check_output(argv, text=True, timeout=PATIENCE, **how)


def test_the_wheel_has_every_file_and_plays_away_from_the_checkout(
    tmp_path, monkeypatch, start_server
):
    python("-m", "hatchling", "build", "--target=wheel", f"--directory={tmp_path}", cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == {
        path.relative_to(package.parent).as_posix()
        for package in PACKAGES
        for path in package.rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("clean", symlinks=True)
    tools = tmp_path / "clean/bin"
    python("-m", "pip", "--python=clean", "install", "-q", "--no-deps", "--no-index", wheel)
    # The dependencies are borrowed, so no network is needed. The checkout is not among them:
    # Python reads no .pth file in a folder that it reached through one.
    (site,) = tmp_path.glob("clean/lib/*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    where = [tools / "python", "-c", "import nopclient; print(nopclient.__file__)"]
    assert Path(subprocess.check_output(where, text=True)).is_relative_to(site)

    solo = [tools / "nopclient", "solo", "--name=Anna", "--option=pace=0"]
    with closing(JsonOpponent([*solo, "--game=vaticano"])) as anna:
        assert anna.finishes() is not None and anna.errors == []
    with closing(PtyScreen([*solo, "--lang=it"])) as anna:
        anna.sees("h Consiglio")
        anna.type("?")
        anna.sees("Come si gioca")
        anna.process.terminate()
        anna.ends()

    server = start_server("--web-port=0", program=tools / "nopserver")
    assert "Playing as Anna" in asyncio.run(first_visit(server.web_url, "Anna"))
    static = ROOT / "client/nopclient/web/static"
    for path in filter(Path.is_file, static.rglob("[!.]*")):
        with closing(HTTPConnection(urlsplit(server.web_url).netloc, timeout=PATIENCE)) as door:
            door.request("GET", f"/static/{path.relative_to(static).as_posix()}")
            assert door.getresponse().read() == path.read_bytes()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_tells_its_version_and_its_help_has_examples(name):
    assert run(name, "--version").stdout == f"{name} {__version__}\n"
    lines = run(name, "--help").stdout.splitlines()
    assert sum(line.strip().startswith(f"{name} ") for line in lines) >= 3


@needs("bash")
@pytest.mark.parametrize(
    ("line", "completion"),
    [
        ("nopclient solo --game v", "vaticano"),
        ("nopserver --ss", "--ssh-port"),
        ("nopadmin ann", "announce"),
        ("noplab deck ex", "export"),
    ],
)
def test_bash_completes_a_command(line, completion):
    name, *arguments = line.split()
    script = f"""
        eval "$(_{name.upper()}_COMPLETE=bash_source {name})"
        COMP_WORDS=({line}) COMP_CWORD={len(arguments)}
        _{name}_completion {name}
        echo "${{COMPREPLY[@]}}"
    """
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shown = subprocess.check_output(["bash", "-c", script], env=os.environ | {"PATH": path})
    assert shown.decode().strip() == completion


def unguarded_imports(node):
    """Leaves out functions that look at the platform."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))
    elif not (isinstance(node, ast.FunctionDef) and "sys.platform" in ast.unparse(node)):
        for child in ast.iter_child_nodes(node):
            yield from unguarded_imports(child)


def test_only_the_doors_process_imports_asyncssh_or_anything_that_windows_lacks():
    imports = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): set(
            unguarded_imports(ast.parse(path.read_bytes()))
        )
        for package in PACKAGES
        for path in package.rglob("*.py")
    }
    door = {name for name in imports if name.startswith("nopserver.guests.ssh.")}
    assert "termios" in imports["nopserver.guests.ssh.pty_process"]
    banned = POSIX_ONLY | door | {"asyncssh"}
    found = {name: used & banned for name, used in imports.items() if name not in door}
    assert {name: used for name, used in found.items() if used} == {}
