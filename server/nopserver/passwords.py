"""The server's password, with guesses slowed down for each address."""

import hmac
import unicodedata
from collections.abc import Callable

from nopcore.errors import ErrorCode, NopError
from nopcore.guesses import GuessLimit
from nopcore.text import N_


class BadPassword(NopError):
    """A password that is missing or wrong, or that came too soon after a wrong one."""

    code = ErrorCode.PASSWORD


class PasswordCheck:
    """Checks a password, and makes an address wait longer after each wrong guess."""

    def __init__(self, password: str, now: Callable[[], float]) -> None:
        self.locked = bool(password)
        self._password = _comparable(password)
        self._guesses = GuessLimit(now)

    def check(self, address: str, password: str, known: bool = False) -> None:
        """Raises `BadPassword`. A `known` player is not barred by a guesser at the same address."""
        right = hmac.compare_digest(_comparable(password), self._password)
        if not self.locked or (right and known):
            return
        if not password:
            raise BadPassword(N_("This server needs its password: give it with --password-file."))
        if seconds := self._guesses.wait(address):
            too_soon = N_("Too many wrong passwords. Try again in {seconds} s.")
            raise BadPassword(too_soon, seconds=seconds)
        if not right:
            self._guesses.count(address)
            raise BadPassword(N_("That is not the password. Ask the host for it."))


def _comparable(password: str) -> bytes:
    return unicodedata.normalize("NFC", password.strip()).encode(errors="replace")
