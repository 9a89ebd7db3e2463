"""The codes that players have asked for, and the guessing at any code that links a device."""

from collections.abc import Callable
from typing import NamedTuple

from nopcore.errors import ErrorCode, NopError
from nopcore.guesses import GuessLimit
from nopcore.link_codes import LINK_CODE_SECONDS, bare_code, new_code, spelled_code
from nopcore.text import N_
from nopserver.players.directory import PlayerDirectory
from nopserver.store.players import KnownPlayer

MOST_CODES = 10_000
"""Beyond so many at once, the oldest lapses."""


class _Issued(NamedTuple):
    """A code that waits to be used."""

    player: str
    lapses: float


class LinkCodes:
    """Each player's latest code, until it is used or lapses. A restart forgets them all."""

    def __init__(
        self,
        players: PlayerDirectory,
        now: Callable[[], float],
        random_bytes: Callable[[int], bytes],
    ) -> None:
        self._players, self._now, self._random_bytes = players, now, random_bytes
        self._issued: dict[str, _Issued] = {}
        self._by_player: dict[str, str] = {}
        self._guesses = GuessLimit(now)

    def issue(self, key: str) -> str:
        self.withdraw(key)
        if len(self._by_player) >= MOST_CODES:
            self.withdraw(next(iter(self._by_player)))
        code = self._by_player[key] = new_code(self._random_bytes)
        self._issued[code] = _Issued(key, self._now() + LINK_CODE_SECONDS)
        return spelled_code(code)

    def withdraw(self, key: str) -> None:
        self._issued.pop(self._by_player.pop(key, ""), None)

    def spend(self, typed: str) -> None:
        """The code of a door's guest is never spent."""
        if (issued := self._issued.get(bare_code(typed))) is not None:
            self.withdraw(issued.player)

    def owner(self, typed: str, address: str) -> KnownPlayer:
        """Raises `NopError`. Wrong codes make their address wait, as wrong passwords do."""
        if seconds := self._guesses.wait(address):
            raise NopError(
                N_("Too many wrong codes. Try again in {seconds} s."),
                code=ErrorCode.LINK,
                seconds=seconds,
            )
        issued = self._issued.get(bare_code(typed))
        if issued is not None and self._now() < issued.lapses:
            player = self._players.get(issued.player)
        else:
            player = self._players.by_guest_code(typed)
        if player is None:
            self._guesses.count(address)
            raise NopError(
                N_("That code is wrong, used or too old. Check it, or get a new one."),
                code=ErrorCode.LINK,
            )
        return player
