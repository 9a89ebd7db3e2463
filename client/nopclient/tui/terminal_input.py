"""Cuts the bytes that a terminal sends into text, whole escape sequences and pastes."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_SEQUENCE = 4096
"""In bytes. It is room for some 600 characters from an input method."""
LONGEST_PASTE = 1 << 16
"""In bytes. The rest of a paste is dropped."""

_ESC = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_UNFINISHED = re.compile(rb"\x1b(\[M.{0,2}|\[\[|\[[ -?]*|O\d?)?", re.DOTALL)
# An old mouse report, the Linux console's F1 to F5, any other CSI (whole or broken off), SS3, and
# Alt with a key or else Escape alone.
_SEQUENCE = re.compile(
    rb"\x1b(\[M...|\[\[[A-E]|\[[ -?]*[@-~]?|O\d?[ -~]|[^\x1b\x80-\xff]?)", re.DOTALL
)
_DECIMAL_MOUSE = re.compile(rb"\x1b\[(\d{1,3});(\d{1,4});(\d{1,4})M")
_KITTY_PHRASE = re.compile(rb"\x1b\[[\d:]*;[\d:]*;(\d{1,7}(?::\d{1,7})+)u")
_MOUSE_OFFSET = 32
_BUTTON_BITS, _MOTION_OR_WHEEL = 0b11, 0b1100000


class Pasted(NamedTuple):
    """Text that was pasted. None of it is a key."""

    text: str


class TerminalInput:
    """Reads a terminal's bytes, however they are split, and drops what cannot be read.

    Each string that it gives is either plain text or one escape sequence. Sequences are found
    before anything is decoded, as an old mouse report holds bytes that are in no encoding.
    """

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._held = b""
        self._paste: bytes | None = None
        self._button = 0

    @property
    def unfinished(self) -> bytes:
        """The start of a sequence whose end has not come. It may be all of a key, like Escape."""
        return self._held if self._paste is None else b""

    def feed(self, data: bytes) -> Iterator[str | Pasted]:
        data, self._held = self._held + data, b""
        while data:
            if self._paste is not None:
                pasted, ended, data = data.partition(_PASTE_END)
                if not ended:
                    pasted, self._held = pasted[: -len(_PASTE_END)], pasted[-len(_PASTE_END) :]
                self._paste = (self._paste + pasted)[:LONGEST_PASTE]
                if ended:
                    yield Pasted(self._paste.decode(self._encoding, "ignore"))
                    self._paste = None
            elif _UNFINISHED.fullmatch(data):
                self._held, data = data[:LONGEST_SEQUENCE], b""
            elif sequence := _SEQUENCE.match(data):
                data = data[sequence.end() :]
                self._decoder.reset()
                yield from self._read(sequence[0])
            else:
                typed = data.partition(_ESC)[0]
                data = data[len(typed) :]
                if text := self._decoder.decode(typed):
                    yield text

    def stop_waiting(self) -> Iterator[str]:
        """Take what is `unfinished` as it stands."""
        if sequence := self.unfinished:
            self._held = b""
            yield sequence.decode("ascii", "ignore")

    def _read(self, sequence: bytes) -> Iterator[str]:
        if len(sequence) > LONGEST_SEQUENCE:
            return
        if sequence == _PASTE_START:
            self._paste = b""
        elif sequence.startswith(b"\x1b[M"):
            yield from self._mouse(*(byte - _MOUSE_OFFSET for byte in sequence[3:]))
        elif report := _DECIMAL_MOUSE.fullmatch(sequence):
            code, column, row = map(int, report.groups())
            yield from self._mouse(code - _MOUSE_OFFSET, column, row)
        elif phrase := _KITTY_PHRASE.fullmatch(sequence):
            codes = map(int, phrase[1].split(b":"))
            if text := "".join(chr(code) for code in codes if 0x20 <= code <= 0x10FFFF):
                yield text
        else:
            yield sequence.decode("ascii")

    def _mouse(self, code: int, column: int, row: int) -> Iterator[str]:
        """An old report in today's form, which also says which button was let go."""
        if code < 0 or column < 1 or row < 1:
            return
        end = "M"
        if not code & _MOTION_OR_WHEEL:
            if code & _BUTTON_BITS == _BUTTON_BITS:
                code, end = code & ~_BUTTON_BITS | self._button, "m"
            self._button = code & _BUTTON_BITS
        yield f"\x1b[<{code};{column};{row}{end}"
