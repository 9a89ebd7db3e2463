"""Runs a command on a pty. Output is timed as it is read, and only then drawn."""

import os
import re
import select
import subprocess
import termios
from collections.abc import Mapping, Sequence
from time import perf_counter

import pyte

from nopcore.errors import NopError

COLUMNS, ROWS = 120, 40
PATIENCE = 30
# pyte takes the keyboard protocol's requests for text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>]\d*u")


class TimedTerminal:
    """A command on a pty, which can be typed at and whose screen can be read.

    `acted` is when the command was started or last sent a key; `wrote` is its last output.
    """

    def __init__(self, argv: Sequence[str], variables: Mapping[str, str]) -> None:
        self._pty, tty = os.openpty()
        termios.tcsetwinsize(tty, (ROWS, COLUMNS))
        self._screen = pyte.Screen(COLUMNS, ROWS)
        self._stream = pyte.ByteStream(self._screen)
        self._undrawn = b""
        self.acted = self.wrote = perf_counter()
        self._process = subprocess.Popen(
            ["setsid", "--ctty", *argv], stdin=tty, stdout=tty, stderr=tty, env=variables
        )
        os.close(tty)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._pty)

    def type(self, keys: str) -> None:
        self.acted = perf_counter()
        os.write(self._pty, keys.encode())

    def settle(self, quiet: float) -> int:
        """Read until nothing comes for `quiet` seconds, and give the number of bytes."""
        before, deadline = len(self._undrawn), perf_counter() + PATIENCE
        while select.select([self._pty], [], [], quiet)[0]:
            try:
                data = os.read(self._pty, 1 << 16)
            except OSError:
                raise self._failure("ended") from None
            self.wrote = perf_counter()
            self._undrawn += data
            if self.wrote > deadline:
                raise self._failure("never stops writing")
        return len(self._undrawn) - before

    def time_until(self, word: str) -> float:
        """From `acted` to the end of the frame that holds the word."""
        while word.encode() not in self._undrawn:
            if not self.settle(0.002) and perf_counter() > self.acted + PATIENCE:
                raise self._failure(f"did not write '{word}'")
        return self.wrote - self.acted

    def sees(self, pattern: str) -> str:
        deadline = perf_counter() + PATIENCE
        while not (found := re.search(pattern, self.text())):
            if not self.settle(0.02) and perf_counter() > deadline:
                raise self._failure(f"did not show '{pattern}'")
        return found[0]

    def text(self) -> str:
        self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", self._undrawn))
        self._undrawn = b""
        return "\n".join(self._screen.display)

    def _failure(self, what: str) -> NopError:
        screen = self.text().rstrip()
        return NopError("The app {what}. Its screen:\n{screen}", what=what, screen=screen)
