"""What the door makes of a guest's terminal and language."""

import asyncio
import os
import re
import subprocess
import sys
from asyncio.subprocess import Process
from pathlib import Path

import pytest
from textual._xterm_parser import XTermParser
from textual.events import Resize

from nopclient.i18n import LANGUAGES
from nopserver.guests.ssh.environment import environment_for
from nopserver.guests.ssh.escapes import EscapeFilter
from nopserver.guests.ssh.keyboard import KEYS_AT_ONCE, QUIET_SECONDS, KeyLimit, is_deed
from nopserver.guests.ssh.messages import DoorMessage
from nopserver.guests.ssh.pty_process import TerminalInfo, run_on_pty
from tests.processes import PATIENCE
from tests.world import Clock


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


def test_a_host_that_lacks_the_first_utf8_locale_uses_the_next(monkeypatch):
    usual = environment()["LC_ALL"]
    monkeypatch.setattr("nopserver.guests.ssh.environment.UTF8_LOCALES", ("no_NE.UTF-8", usual))
    ask = [sys.executable, "-c", "import locale; print(locale.getencoding())"]
    assert subprocess.check_output(ask, env=environment(), text=True).strip() == "UTF-8"


async def test_a_killed_process_is_awaited_only_once_its_pty_is_closed(tmp_path, monkeypatch):
    masters, openpty, wait = [], os.openpty, Process.wait

    def noted_openpty():
        ends = openpty()
        masters.append(ends[0])
        return ends

    async def wait_as_on_macos(process):
        assert not os.isatty(masters[0]), "macOS would wait for ever"
        return await wait(process)

    monkeypatch.setattr(os, "openpty", noted_openpty)
    monkeypatch.setattr(Process, "wait", wait_as_on_macos)
    chatter = [sys.executable, "-c", "while True: print('unread')"]
    async with run_on_pty(chatter, environment(), tmp_path, TerminalInfo("xterm")) as process:
        assert await asyncio.wait_for(process.read(), PATIENCE)


def through(limit, typed, size):
    return "".join(limit.let_through(typed[at : at + size]) for at in range(0, len(typed), size))


def test_a_held_key_and_a_busy_mouse_lose_nothing():
    limit = KeyLimit((clock := Clock()).time)
    keys = "\x1b[B" * 3 + "\x1b[<35;120;40M" * 15
    for _ in range(3000):
        clock.now += 0.1
        assert limit.let_through(keys) == keys
    assert not limit.interrupted


def test_a_flood_is_dropped_to_its_end_however_long_it_lasts():
    limit = KeyLimit((clock := Clock()).time)
    assert through(limit, "x" * 5000, 700) == "x" * KEYS_AT_ONCE
    for _ in range(100):
        clock.now += QUIET_SECONDS / 2
        assert limit.let_through("\r" * 100) == ""
    clock.now += QUIET_SECONDS
    assert limit.let_through("hello") == "hello"


@pytest.mark.parametrize("size", [1, 7, 4000])
def test_a_long_paste_is_cut_short_and_none_of_it_acts_as_keys(size):
    limit = KeyLimit((clock := Clock()).time)
    passed = through(limit, "\x1b[200~" + "x" * 3000, size)
    clock.now += 60
    passed += through(limit, "\r" * 100 + "\x1b[201~", size)
    clock.now += QUIET_SECONDS
    paste, key = XTermParser().feed(passed + limit.let_through("c"))
    assert set(paste.text) == {"x"} and key.key == "c"


@pytest.mark.parametrize("size", [1, 4000])
@pytest.mark.parametrize("ctrl_c", ["\x03", "\x1b[99;5u", "\x1b[99;133u"])
def test_ctrl_c_is_noted_in_a_flood(ctrl_c, size):
    limit = KeyLimit(Clock().time)
    through(limit, "c\x1b[99;2u" * 1000, size)
    assert not limit.interrupted
    through(limit, ctrl_c, size)
    assert limit.interrupted


def test_neither_a_terminals_own_reports_nor_leaving_is_a_deed():
    assert not is_deed("\x1b[?2026;2$y\x1b[I\x1b[<35;1;1M\x03")
    assert all(map(is_deed, ["1", "\r", "\x1b[B", "\x1b[<0;1;1M"]))
