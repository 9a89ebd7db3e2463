"""A command on a pty, and the screen that a person would see there."""

import os
import re
import select
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import pyte
import pytest

from tests.processes import PATIENCE

termios = pytest.importorskip("termios")

_OWN_THE_PTY = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
_MODE = re.compile(rb"\x1b\[\?(\d+)([hl])")
_ON_AT_FIRST = {7, 25}
# pyte takes the keyboard protocol's requests for text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>]\d*u")


def needs(*tools):
    missing = [tool for tool in tools if shutil.which(tool) is None]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {', '.join(missing)}")


class PtyScreen:
    def __init__(self, argv, **variables):
        self._pty, tty = os.openpty()
        termios.tcsetwinsize(tty, (24, 80))
        self._modes_at_first = termios.tcgetattr(tty)
        self.process = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _OWN_THE_PTY, *map(str, argv)],
            stdin=tty,
            env=os.environ | variables,
        )
        os.close(tty)
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self.written = b""

    @property
    def text(self):
        return "\n".join(self._screen.display)

    @property
    def clean(self):
        """Every mode is as it was found: no mouse, no alternate screen, a cursor, and echo."""
        modes = {int(mode): state == b"h" for mode, state in _MODE.findall(self.written)}
        restored = all(on == (mode in _ON_AT_FIRST) for mode, on in modes.items())
        keyboard = self.written.count(b"\x1b[<u") >= len(re.findall(rb"\x1b\[>\d+u", self.written))
        return restored and keyboard and termios.tcgetattr(self._pty) == self._modes_at_first

    def look(self, seconds=0.05):
        """False once the command has ended, and all that it wrote has been read."""
        while select.select([self._pty], [], [], seconds)[0]:
            try:
                data = os.read(self._pty, 1 << 16)
            except OSError:
                data = b""
            if not data:
                return False
            self.written += data
            self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
            seconds = 0
        return True

    def sees(self, pattern):
        deadline, alive = time.monotonic() + PATIENCE, True
        while not (found := re.search(pattern, self.text)):
            assert alive and time.monotonic() < deadline, f"no {pattern!r} in\n{self.text}"
            alive = self.look()
        return found

    def type(self, keys):
        os.write(self._pty, keys.encode() if isinstance(keys, str) else keys)

    def click(self, label):
        row, column = divmod(self.sees(label).start(), self._screen.columns + 1)
        self.type("".join(f"\x1b[<0;{column + 1};{row + 1}{end}" for end in "Mm"))

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        termios.tcsetwinsize(self._pty, (rows, columns))

    def play_hints(self, until):
        """A key may be pressed twice: a second hint, or a late Enter, does no harm."""
        deadline = time.monotonic() + 2 * PATIENCE
        while not until():
            shown = self.text
            if "Hint:" in shown:
                self.type("\r")
            elif "h Hint" in shown or "END OF GAME" in shown:
                self.type("h")
            assert self.look(0.5) and time.monotonic() < deadline, self.text

    def ends(self):
        deadline = time.monotonic() + PATIENCE
        while self.look():
            assert time.monotonic() < deadline, self.text
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait(PATIENCE)
        with suppress(OSError):
            os.close(self._pty)
