"""The environment of a guest's process. Nothing that the guest sent gets into it unchecked."""

import locale
import os
import re
import site
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from nopcore.games.weights import FOLDER_VARIABLE, fitted_folder
from nopserver.guests.ssh.pty_process import TerminalInfo

UTF8_LOCALES = ("C.UTF-8", "en_US.UTF-8")
"""macOS has the first only from version 15, and many a Linux lacks the second."""
_TERM = re.compile(r"[a-z][a-z0-9.+-]{0,39}")
_COLOURFUL = {"alacritty", "foot", "wezterm", "xterm-ghostty"}
"""They have 256 colours, though their names do not say so."""
_FROM_THE_HOST = ("TZ", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPYCACHEPREFIX")


def language_of(sent: Mapping[bytes, bytes]) -> str:
    names = [*sent.get(b"LANGUAGE", b"").split(b":"), _locale(sent, b"LC_MESSAGES")]
    return next((name[:2].decode() for name in names if name[:2] in (b"en", b"it")), "en")


def environment_for(
    home: Path, terminal: TerminalInfo | None, sent: Mapping[bytes, bytes]
) -> dict[str, str]:
    environment = {
        **_to_run_python(),
        "HOME": str(home),
        "NOP_HOME": str(home),
        FOLDER_VARIABLE: str(fitted_folder()),
        "TERM": _term(terminal),
        "LANGUAGE": language_of(sent),
        "LC_ALL": _first_installed(UTF8_LOCALES) if _speaks_utf8(sent) else "C",
        # Else some terminals report their size themselves, around the door's limit on it.
        "TEXTUAL_SMOOTH_SCROLL": "0",
    }
    if sent.get(b"COLORTERM") in (b"truecolor", b"24bit"):
        environment["COLORTERM"] = "truecolor"
    if sent.get(b"NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return environment


@cache
def _first_installed(locales: tuple[str, ...]) -> str:
    before = locale.setlocale(locale.LC_CTYPE)
    for name in locales:
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, name)
            locale.setlocale(locale.LC_CTYPE, before)
            return name
    return "C"


def _to_run_python() -> dict[str, str]:
    """However NOP was installed, it must be found from another folder and with another HOME."""
    kept = {name: os.environ[name] for name in _FROM_THE_HOST if name in os.environ}
    if paths := os.environ.get("PYTHONPATH"):
        kept["PYTHONPATH"] = os.pathsep.join(str(Path(p).absolute()) for p in paths.split(":"))
    return {**kept, "PYTHONUSERBASE": site.getuserbase()}


def _term(terminal: TerminalInfo | None) -> str:
    if terminal is None or terminal.dumb:
        return "dumb"
    if terminal.kind in _COLOURFUL:
        return "xterm-256color"
    return terminal.kind if _TERM.fullmatch(terminal.kind) else "xterm"


def _speaks_utf8(sent: Mapping[bytes, bytes]) -> bool:
    """Many clients send no locale, and nearly all of those do."""
    charset = _locale(sent, b"LC_CTYPE").partition(b".")[2].lower()
    other = bool(charset) and not charset.startswith((b"utf-8", b"utf8"))
    return not other and sent.get(b"LC_ALL") not in (b"C", b"POSIX")


def _locale(sent: Mapping[bytes, bytes], category: bytes) -> bytes:
    return sent.get(b"LC_ALL") or sent.get(category) or sent.get(b"LANG", b"")
