"""Who may come in: the password, the codes, and whether there is room."""

import time
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import Protocol

from nopcore.errors import NopError
from nopserver.gate import Gate
from nopserver.log import log
from nopserver.ssh.guests import Guest, GuestBook
from nopserver.ssh.orders import GuestLimits
from nopserver.ssh.words import Notice, TurnedAway

_KNOWN, _UNKNOWN = "known", "unknown"


class Occupant(Protocol):
    address: str

    def end(self, notice: Notice) -> None: ...


class Hall:
    """Its checks raise `TurnedAway`."""

    def __init__(
        self,
        folder: Path,
        invite: str,
        password: str,
        limits: GuestLimits,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.invite, self.password, self.limits = invite, password, limits
        self._book = GuestBook(folder, limits.folders)
        self._gate = Gate(password, now)
        # Codes are slowed down as passwords are: this gate is told whether one is in the book.
        self._code_gate = Gate(_KNOWN, now)
        self._present: dict[Guest, Occupant] = {}

    def has_room_to_log_in(self, address: str, waiting: Sequence[str]) -> bool:
        return _has_room(address, waiting, self.limits.logins, self.limits.logins_per_address)

    def check_password(self, address: str, password: str) -> None:
        _check(self._gate, address, password, Notice.WRONG_PASSWORD)

    def admit(self, occupant: Occupant, code: str, key: bytes | None) -> Guest:
        """A code counts before a key. A guest's earlier terminal gives way to the new one."""
        if code:
            guest = self._book.by_code(code)
            verdict = _KNOWN if guest.folder.is_dir() else _UNKNOWN
            _check(self._code_gate, occupant.address, verdict, Notice.WRONG_CODE)
        else:
            guest = self._book.newcomer() if key is None else self._book.by_key(key)
        others = [other.address for who, other in self._present.items() if who != guest]
        limits = self.limits
        if not _has_room(occupant.address, others, limits.guests, limits.guests_per_address):
            raise TurnedAway(Notice.FULL)
        try:
            self._book.sign(guest, self._present)
        except OSError as error:
            log.error("A guest's folder could not be made: %s", error.strerror)
            raise TurnedAway(Notice.BROKEN) from None
        if (earlier := self._present.get(guest)) is not None:
            earlier.end(Notice.REPLACED)
        self._present[guest] = occupant
        return guest

    def release(self, guest: Guest, occupant: Occupant) -> None:
        if self._present.get(guest) is occupant:
            del self._present[guest]
            self._book.note_seen(guest)


def _has_room(address: str, others: Sequence[str], most: int, most_per_address: int) -> bool:
    crowded = others.count(address) >= most_per_address and not ip_address(address).is_loopback
    return len(others) < most and not crowded


def _check(gate: Gate, address: str, answer: str, wrong: Notice) -> None:
    try:
        gate.check(address, answer)
    except NopError as error:
        log.info("Refused an SSH guest from %s: a wrong password or code", address)
        barred = "seconds" in error.values
        raise TurnedAway(Notice.BARRED if barred else wrong, **error.values) from None
