"""Who may come in: the password, the codes, and whether there is room."""

import hmac
import secrets
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path
from typing import Protocol

from nopcore.errors import NopError
from nopcore.protocol.keys import spell_key
from nopserver.clock import Clock
from nopserver.guests.config import GuestLimits
from nopserver.guests.ssh.folders import GuestFolders, SshGuest
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from nopserver.log import log
from nopserver.passwords import PasswordCheck

_KNOWN, _UNKNOWN = "known", "unknown"


class GuestSession(Protocol):
    """What `Admission` needs of a guest's session: who it is, and a way to end it."""

    address: str
    name: str
    acted: bool
    """The guest has done something, if only press a key."""

    def end(self, message: DoorMessage) -> None: ...


class Admission:
    """Decides whether an SSH guest may come in. Its checks raise `TurnedAway`."""

    def __init__(
        self,
        folder: Path,
        invite: str,
        password: str,
        limits: GuestLimits,
        clock: Clock,
        token: str = "",
        secret: bytes = b"",
    ) -> None:
        self.invite, self.password, self.token, self.limits = invite, password, token, limits
        self._folders = GuestFolders(folder, limits.folders)
        self._passwords = PasswordCheck(password, clock.time)
        # Codes are slowed down as passwords are: this check is told whether one has a folder.
        self._codes = PasswordCheck(_KNOWN, clock.time)
        self._clock, self._secret = clock, secret or secrets.token_bytes()
        self._present: dict[SshGuest, GuestSession] = {}

    def has_room_to_log_in(self, address: str, waiting: Sequence[str]) -> bool:
        return _has_room(address, waiting, self.limits.logins, self.limits.logins_per_address)

    def check_password(self, address: str, password: str) -> None:
        _check(self._passwords, address, password, DoorMessage.WRONG_PASSWORD)

    def has_code_for(self, name: str) -> bool:
        return self._folders.has_code_for(name)

    def check_code(self, address: str, code: str) -> None:
        verdict = _KNOWN if self._folders.by_code(code).folder.is_dir() else _UNKNOWN
        _check(self._codes, address, verdict, DoorMessage.WRONG_CODE)

    def admit(self, session: GuestSession, code: str, key: bytes | None) -> SshGuest:
        """A code counts before a key. A guest's earlier terminal gives way to the new one."""
        if code:
            self.check_code(session.address, code)
            guest = self._folders.by_code(code)
        else:
            guest = self._folders.newcomer() if key is None else self._folders.by_key(key)
        others = [other.address for who, other in self._present.items() if who != guest]
        limits = self.limits
        if not _has_room(session.address, others, limits.guests, limits.guests_per_address):
            raise TurnedAway(DoorMessage.FULL)
        try:
            self._folders.prepare(guest, session.name, self._present, self._clock.wall_time())
        except OSError as error:
            log.error("A guest's folder could not be made: %s", error.strerror)
            raise TurnedAway(DoorMessage.BROKEN) from None
        if (earlier := self._present.get(guest)) is not None:
            earlier.end(DoorMessage.REPLACED)
        self._present[guest] = session
        return guest

    def player_key(self, guest: SshGuest) -> str:
        """For a folder that has none yet. Losing a folder must not end its guest's ban."""
        return spell_key(hmac.digest(self._secret, guest.folder.name.encode(), "sha256"))

    def release(self, guest: SshGuest, session: GuestSession) -> None:
        if self._present.get(guest) is session:
            del self._present[guest]
            self._folders.put_away(guest, session.acted, self._present, self._clock.wall_time())


def _has_room(address: str, others: Sequence[str], most: int, most_per_address: int) -> bool:
    crowded = others.count(address) >= most_per_address and not ip_address(address).is_loopback
    return len(others) < most and not crowded


def _check(passwords: PasswordCheck, address: str, answer: str, wrong: DoorMessage) -> None:
    try:
        passwords.check(address, answer)
    except NopError as error:
        log.info("Refused an SSH guest from %s: a wrong password or code", address)
        barred = "seconds" in error.values
        raise TurnedAway(DoorMessage.BARRED if barred else wrong, **error.values) from None
