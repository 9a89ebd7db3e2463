"""The server's password, with guesses slowed down for each address."""

import hmac
import math
import unicodedata
from collections.abc import Callable

from nopcore.errors import ErrorCode, NopError
from nopcore.text import N_

FREE_GUESSES = 5
LONGEST_WAIT = 60
FORGIVEN_SECONDS = 600
MOST_ADDRESSES = 4096


class BadPassword(NopError):
    """A password that is missing or wrong, or that came too soon after a wrong one."""

    code = ErrorCode.PASSWORD


class PasswordCheck:
    """Checks a password, and makes an address wait longer after each wrong guess."""

    def __init__(self, password: str, now: Callable[[], float]) -> None:
        self.locked = bool(password)
        self._password = _comparable(password)
        self._now = now
        self._guesses: dict[str, tuple[int, float]] = {}
        """By address: how many guesses were wrong, and when it may try again."""

    def check(self, address: str, password: str, known: bool = False) -> None:
        """Raises `BadPassword`. A `known` player is not barred by a guesser at the same address."""
        right = hmac.compare_digest(_comparable(password), self._password)
        if not self.locked or (right and known):
            return
        if not password:
            raise BadPassword(N_("This server needs its password: give it with --password-file."))
        now = self._now()
        wrong, barred_until = self._guesses.get(address, (0, now))
        if now < barred_until:
            raise BadPassword(
                N_("Too many wrong passwords. Try again in {seconds} s."),
                seconds=math.ceil(barred_until - now),
            )
        if not right:
            self._count(address, 1 if now > barred_until + FORGIVEN_SECONDS else wrong + 1)
            raise BadPassword(N_("That is not the password. Ask the host for it."))

    def _count(self, address: str, wrong: int) -> None:
        wait = 0 if wrong < FREE_GUESSES else min(LONGEST_WAIT, 2 ** min(wrong - FREE_GUESSES, 9))
        self._guesses.pop(address, None)
        self._guesses[address] = wrong, self._now() + wait
        if len(self._guesses) > MOST_ADDRESSES:
            del self._guesses[next(iter(self._guesses))]


def _comparable(password: str) -> bytes:
    return unicodedata.normalize("NFC", password.strip()).encode(errors="replace")
