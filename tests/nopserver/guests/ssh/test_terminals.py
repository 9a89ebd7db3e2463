"""What the door makes of a guest's terminal and language."""

import re
from pathlib import Path

import pytest
from textual._xterm_parser import XTermParser
from textual.events import Resize

from nopclient.i18n import LANGUAGES
from nopserver.guests.ssh.environment import environment_for
from nopserver.guests.ssh.escapes import EscapeFilter
from nopserver.guests.ssh.messages import DoorMessage
from nopserver.guests.ssh.pty_process import TerminalInfo


def environment(kind="xterm", **sent):
    variables = {name.encode(): value.encode("latin-1") for name, value in sent.items()}
    return environment_for(Path("/guest"), TerminalInfo(kind), variables)


def test_neither_the_hosts_variables_nor_the_guests_get_through(monkeypatch):
    before = environment()
    monkeypatch.setenv("TEXTUAL_LOG", "/host")
    monkeypatch.setenv("SECRET", "x")
    names = ("TEXTUAL_LOG", "PYTHONPATH", "LD_PRELOAD", "NOP_HOME", "HOME", "COLUMNS", "TZ")
    names += ("LANG", "LANGUAGE", "LC_ALL", "COLORTERM")
    assert environment(**dict.fromkeys(names, "/tmp/\xff\0")) == before


@pytest.mark.parametrize(
    ("sent", "language", "locale"),
    [
        ({}, "en", "C.UTF-8"),
        ({"LANG": "it_IT.UTF-8"}, "it", "C.UTF-8"),
        ({"LANG": "it_IT.utf8@euro", "LC_MESSAGES": "en_GB"}, "en", "C.UTF-8"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "it_CH.UTF-8"}, "it", "C.UTF-8"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:it"}, "it", "C.UTF-8"),
        ({"LC_CTYPE": "UTF-8"}, "en", "C.UTF-8"),
        ({"LANG": "it_IT.ISO-8859-1"}, "it", "C"),
        ({"LANG": "it_IT.UTF-8", "LC_ALL": "C"}, "en", "C"),
    ],
)
def test_the_language_and_the_character_set_follow_the_guests_locale(sent, language, locale):
    assert [environment(**sent)[name] for name in ("LANGUAGE", "LC_ALL")] == [language, locale]


@pytest.mark.parametrize(
    ("kind", "term"),
    [
        ("tmux-256color", "tmux-256color"),
        ("alacritty", "xterm-256color"),
        ("../../x", "xterm"),
        ("x\0", "xterm"),
        ("", "dumb"),
    ],
)
def test_the_kind_of_terminal_is_checked(kind, term):
    assert environment(kind)["TERM"] == term


@pytest.mark.parametrize("size", [1, 3, 100])
def test_the_alternate_screen_is_left_once_however_the_output_is_split(size):
    def resets_after(output):
        screen = EscapeFilter()
        for start in range(0, len(output), size):
            screen.watch(output[start : start + size])
        return screen.resets()

    assert resets_after(b"plain text") == b""
    assert b"\x1b[?1049l" in resets_after(b"a\x1b[?1049hb")
    assert b"\x1b[?1049l" not in resets_after(b"a\x1b[?1049hb\x1b[?1049lc")


@pytest.mark.parametrize("size", [1, 3, 100])
def test_textual_hears_keys_but_no_report_of_a_size_however_the_input_is_split(size):
    def heard(typed):
        return [event for event in XTermParser().feed(typed) if isinstance(event, Resize)]

    keys = "t\x1b[48;5ut"
    typed, screen = keys + "\x1b[48;9000;9000;0;0t\x1b[48;9000:t;9000;0;0t", EscapeFilter()
    passed = "".join(
        screen.without_size_reports(typed[at : at + size]) for at in range(0, len(typed), size)
    )
    assert heard(typed) and not heard(passed) and passed.startswith(keys)


@pytest.mark.parametrize("message", DoorMessage)
def test_the_door_speaks_each_of_the_clients_languages(message):
    sentences = {message.word(language) for language in LANGUAGES}
    assert len(sentences) == len(LANGUAGES)
    assert len({tuple(re.findall(r"\{\w+\}", sentence)) for sentence in sentences}) == 1
