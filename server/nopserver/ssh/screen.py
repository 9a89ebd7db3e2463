"""Putting a guest's terminal back as it was, which an app that was killed cannot do."""

import re

_ALTERNATE = re.compile(rb"\x1b\[\?1049([hl])")
# Synchronised output, five kinds of mouse report, focus, paste and size reports; then the cursor,
# wrapping and colours.
_MODES = (2026, 1000, 1003, 1015, 1006, 1016, 1004, 2004, 2048)
_RESET_MODES = b"".join(b"\x1b[?%dl" % mode for mode in _MODES) + b"\x1b[?25h\x1b[?7h\x1b[0m"
# The keyboard protocol, the alternate screen and the title.
_LEAVE = b"\x1b[<u\x1b[?1049l\x1b[23;2t"


class Screen:
    """It watches the output, as leaving the alternate screen twice would move the cursor."""

    def __init__(self) -> None:
        self._alternate: bool | None = None
        self._tail = b""

    def watch(self, output: bytes) -> None:
        output = self._tail + output
        if switches := _ALTERNATE.findall(output):
            self._alternate = switches[-1] == b"h"
        self._tail = output[-7:]

    def resets(self) -> bytes:
        if self._alternate is None:
            return b""
        return _RESET_MODES + (_LEAVE if self._alternate else b"")
