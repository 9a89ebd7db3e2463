"""What a guest types at a terminal. The app queues every key, so a flood must not reach it."""

import re
from collections.abc import Callable

from nopserver.guests.ssh.allowance import Allowance

KEYS_AT_ONCE, KEYS_A_SECOND = 1000, 50
QUIET_SECONDS = 0.5
MOUSE_MOVE_COST = 0.1
# In the old form, the two bytes of the place may have been read as one character.
_MOUSE_MOVE = r"\x1b\[<3[2-5];\d{1,4};\d{1,4}M|\x1b\[M[@-C][^\x1b]{1,2}"
_KEY = re.compile(rf"(?P<move>{_MOUSE_MOVE})|\x1b\[<?[\d;]{{0,16}}[A-DFHMmu~]|.", re.DOTALL)
# The second form is the kitty protocol's, with or without Caps Lock and Num Lock.
_CTRL_C = re.compile(r"\x03|\x1b\[99;(?:5|69|133|197)u")
# A terminal reports its modes and its focus by itself.
_NO_DEED = re.compile(rf"\x1b\[(?:\?[\d;]*\$y|[IO])|{_MOUSE_MOVE}|{_CTRL_C.pattern}")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_LONGEST_SEQUENCE = 12


def is_deed(keys: str) -> bool:
    """Whether a person did something here, other than leave."""
    return bool(_NO_DEED.sub("", keys))


class KeyLimit:
    """Lets through as many keys as a person can press, and drops a flood. It notes a Ctrl+C.

    A flood is dropped to its end: a few keys from its middle would be moves that nobody meant.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self.interrupted = False
        self._now, self._last = now, now()
        self._allowance = Allowance(KEYS_AT_ONCE, KEYS_A_SECOND, now)
        self._flooded = self._pasting = False
        self._tail = ""

    def let_through(self, keys: str) -> str:
        now = self._now()
        pause, self._last = now - self._last, now
        self._flooded &= self._pasting or pause < QUIET_SECONDS
        passed = "" if self._flooded else self._affordable(keys)
        self._watch(passed)
        rest = keys[len(passed) :]
        if rest and not self._flooded:
            self._flooded = True
            # Else the app would wait for the paste's end, and take every later key as its text.
            passed += _PASTE_END if self._pasting else ""
        self._watch(rest)
        return passed

    def _affordable(self, keys: str) -> str:
        for key in _KEY.finditer(keys):
            if self._allowance.spend(MOUSE_MOVE_COST if key["move"] else 1):
                return keys[: key.start()]
        return keys

    def _watch(self, keys: str) -> None:
        """A sequence may be split between two reads, so the end of each is kept."""
        keys = self._tail + keys
        self._tail = keys[-_LONGEST_SEQUENCE:]
        self.interrupted |= bool(_CTRL_C.search(keys))
        if (start := keys.rfind(_PASTE_START)) != (end := keys.rfind(_PASTE_END)):
            self._pasting = start > end
