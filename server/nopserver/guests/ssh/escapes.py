"""The escape sequences that the door minds, as they pass between a guest and their app."""

import re

_ALTERNATE = re.compile(rb"\x1b\[\?1049([hl])")
# Synchronised output, five kinds of mouse report, focus, paste and size reports; then the cursor,
# wrapping and colours.
_MODES = (2026, 1000, 1003, 1015, 1006, 1016, 1004, 2004, 2048)
_RESET_MODES = b"".join(b"\x1b[?%dl" % mode for mode in _MODES) + b"\x1b[?25h\x1b[?7h\x1b[0m"
# The keyboard protocol, the alternate screen and the title.
_LEAVE = b"\x1b[<u\x1b[?1049l\x1b[23;2t"
# A report of the window's size ends in "t". The 0 key can begin the same way, and ends in "u".
_SIZE_REPORT = re.compile(r"\x1b\[48;[^\x1bu]*")
_LONGEST_SEQUENCE = 40


class EscapeFilter:
    """Disarms a guest's size reports, and notes what their app leaves to be reset.

    A sequence may be split between two reads, so the end of each is kept.
    """

    def __init__(self) -> None:
        self._alternate: bool | None = None
        self._tail, self._typed = b"", ""

    def without_size_reports(self, keys: str) -> str:
        """Textual would obey one of any size, though it never asked for it."""
        known = len(self._typed)
        typed = _SIZE_REPORT.sub(lambda report: report[0].replace("t", "?"), self._typed + keys)
        self._typed = typed[-_LONGEST_SEQUENCE:]
        return typed[known:]

    def watch(self, output: bytes) -> None:
        output = self._tail + output
        if switches := _ALTERNATE.findall(output):
            self._alternate = switches[-1] == b"h"
        self._tail = output[-7:]

    def resets(self) -> bytes:
        """What a killed app did not send. Leaving the screen twice would move the cursor."""
        if self._alternate is None:
            return b""
        return _RESET_MODES + (_LEAVE if self._alternate else b"")
