"""From a terminal's bytes to Textual's events, however the bytes are split."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from textual import events

from nopclient.tui.terminal_input import LONGEST_PASTE, TerminalInput
from nopclient.tui.textual_internals import SequenceParser


def heard(data, size, encoding="utf-8"):
    terminal, parser = TerminalInput(encoding), SequenceParser()
    pieces = [p for at in range(0, len(data), size) for p in terminal.feed(data[at : at + size])]
    pieces += terminal.stop_waiting()
    return [told(event) for piece in pieces for event in parser.events_of(piece)]


def told(event):
    if isinstance(event, events.Key):
        return event.character if event.is_printable and "+" not in event.key else event.key
    if isinstance(event, events.MouseEvent):
        return type(event).__name__, event.button, event.x, event.y
    return type(event).__name__, getattr(event, "text", "")


CLICK = [("MouseDown", 3, 199, 4), ("MouseUp", 3, 199, 4)]
CASES = {
    "text": ("aè李\r".encode(), ["a", "è", "李", "enter"]),
    "not UTF-8": (b"a\xe8b\xff\xc3\x1b[A\xa8", ["a", "b", "up"]),
    "escape": (b"\x1b\x1b", ["escape", "escape"]),
    "keys": (b"\x1bx\x1bOP\x1b[Z\x1b[13u\x1b[97;;97u", ["alt+x", "f1", "shift+tab", "enter", "a"]),
    "old click": (b'\x1b[M"\xe8%\x1b[M#\xe8%x', [*CLICK, "x"]),
    "decimal click": (b"\x1b[34;200;5M\x1b[35;200;5M", CLICK),
    "old wheel": (b"\x1b[Ma\xc3\xa8", [("MouseScrollDown", 0, 162, 135)]),
    "old report past column 223": (b"\x1b[M \x00qx", ["x"]),
    "phrase": (b"\x1b[0;;12354:12426:12364:12392:12358u", [*"ありがとう"]),
    "long phrase": (b"\x1b[0;1;" + b"12354:" * 299 + b"12354u", ["あ"] * 300),
    "phrase with controls": (b"\x1b[0;;97:13:27:9999999:98u", ["a", "b"]),
    "unknown": (b"\x1b[?62;1;4cx\x1b[" + b"1;" * 4000 + b"qy", ["x", "y"]),
    "broken off": (b"\x1b[12\xe8x\x1b[34", ["x"]),
    "bad numbers": (b"\x1b[9999999ux\x1b[97;:u\x1b[B", ["x", "down"]),
    "paste": (b"\x1b[200~a\r\x1b[2J\xe8\rb\x1b[201~c", [("Paste", "a\r\x1b[2J\rb"), "c"]),
}


@pytest.mark.parametrize("size", [1, 3, 4096])
@pytest.mark.parametrize("case", CASES)
def test_bytes_are_heard_as_they_were_meant(case, size):
    data, expected = CASES[case]
    assert heard(data, size) == expected


@pytest.mark.parametrize(("encoding", "text"), [("latin-1", "è"), ("koi8-r", "ж"), ("sjis", "表")])
def test_text_is_read_in_the_terminals_encoding(encoding, text):
    assert heard(text.encode(encoding), 1, encoding) == [text]


def test_a_paste_has_a_limit_and_what_is_over_it_is_no_key():
    data = b"\x1b[200~" + b"x" * 3 * LONGEST_PASTE + b"\x1b[201~y"
    assert heard(data, 4096) == [("Paste", "x" * LONGEST_PASTE), "y"]


PARTS = (
    b"\x1b \x1b[ \x1b[M \x1b[< \x1bO \x1b[200~ \x1b[201~ 0 48 9999999 ; : u t M ~ \xe8 \xc3\xa8 \0"
)


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PARTS.split())).map(b"".join), st.integers(1, 5))
def test_no_bytes_raise_and_how_they_are_split_changes_nothing(data, size):
    assert heard(data, size) == heard(data, 4096)
