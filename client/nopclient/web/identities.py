"""Who the browser's guests are: a folder each, found by a cookie."""

import hashlib
import hmac
import logging
import secrets
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from nopclient.storage.files import write_in_profile
from nopclient.storage.guest import GuestProfile
from nopclient.web.limits import WebLimits
from nopcore.errors import ErrorCode, NopError
from nopcore.link_codes import new_code, spelled_code
from nopcore.protocol.keys import KEY_BYTES
from nopcore.protocol.requests import Join
from nopcore.protocol.table import ADJOURNED_DAYS
from nopcore.text import N_

log = logging.getLogger(__name__)

_SEAT_KEPT_SECONDS = 24 * 3600
_PLACE_KEPT_SECONDS = 3600


class StoredGuest(msgspec.Struct):
    """What `guest.json` holds. Later versions only add keys.

    `code` links other devices to the guest. `cookie` is a hash, and so is `admitted`, of the
    password that they gave. `place` is the way back to the table that they were last at.
    """

    secret: Annotated[bytes, msgspec.Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    code: str
    cookie: str = ""
    admitted: str = ""
    played: bool = False
    seen: float = 0
    place: Join | None = None


class Identity(GuestProfile):
    """One guest's profile. Nothing of it is on disk until it is saved."""

    def __init__(self, path: Path, stored: StoredGuest) -> None:
        super().__init__(path)
        self.stored, self.browser = stored, ""

    def secret_key(self, name: str) -> bytes:
        return self.stored.secret

    @property
    def code(self) -> str:
        return spelled_code(self.stored.code)

    @property
    def device(self) -> str:
        return f"Browser, {self.browser}" if self.browser else "Browser"

    def admit(self, password: str) -> None:
        self.stored.admitted = self._proof_of(password)

    def was_given(self, password: str) -> bool:
        return not password or self.stored.admitted == self._proof_of(password)

    def _proof_of(self, password: str) -> str:
        return hmac.new(self.stored.secret, password.encode(), "sha256").hexdigest()

    def last_place(self, now: float) -> Join | None:
        return self.stored.place if now - self.stored.seen < _PLACE_KEPT_SECONDS else None

    def save(self, now: float) -> None:
        self.stored.seen = now
        write_in_profile(self.path / "guest.json", msgspec.json.encode(self.stored))


class Identities:
    """The stored guests, up to a limit. One who has played never makes way for one who has not."""

    def __init__(self, folder: Path, limits: WebLimits, now: Callable[[], float]) -> None:
        self.present: set[Identity] = set()
        """Those who are here now, and so are never forgotten."""
        self._folder, self._limits, self._now = folder, limits, now
        self._by_cookie = {identity.stored.cookie: identity for identity in _stored_in(folder)}

    def by_cookie(self, cookie: str) -> Identity | None:
        return self._by_cookie.get(_hashed(cookie))

    def newcomer(self) -> Identity:
        stored = StoredGuest(secrets.token_bytes(KEY_BYTES), new_code(secrets.token_bytes))
        return Identity(self._folder / secrets.token_hex(12), stored)

    def keep(self, identity: Identity, cookie: str) -> None:
        """Store a guest, whom this cookie names.

        Raises `NopError` if a new guest cannot be stored. A known one comes in all the same.
        """
        stored, hashed = identity.stored, _hashed(cookie)
        if new := hashed not in self._by_cookie:
            self._make_room()
        stored.cookie = hashed
        try:
            identity.save(self._now())
        except NopError:
            if new:
                stored.cookie = ""
                shutil.rmtree(identity.path, ignore_errors=True)
                raise
        self._by_cookie[hashed] = identity

    def _make_room(self) -> None:
        """Delete the guests who are over the limit. Raises if a match may be waiting for one."""
        most = self._limits.identities
        for played, room in ((True, most), (False, most - 1)):
            kind = [one for one in self._by_cookie.values() if one.stored.played == played]
            if len(kind) <= room:
                continue
            absent = sorted(set(kind) - self.present, key=self._worth_keeping)
            for identity in absent[: len(kind) - room]:
                if played and self._now() - identity.stored.seen < _SEAT_KEPT_SECONDS:
                    raise door_is_full()
                shutil.rmtree(identity.path, ignore_errors=True)
                del self._by_cookie[identity.stored.cookie]

    def _worth_keeping(self, identity: Identity) -> tuple[bool, bool, float]:
        """A sort key: a seat that may be kept, then an adjourned match, then a recent visit."""
        gone = self._now() - identity.stored.seen
        adjourned = gone < ADJOURNED_DAYS * 24 * 3600 and any(identity.path.glob("deals/*"))
        return identity.stored.played and gone < _SEAT_KEPT_SECONDS, adjourned, -gone


def _stored_in(folder: Path) -> Iterator[Identity]:
    """A damaged file is left as it is, for the host to restore."""
    for path in folder.glob("*/guest.json"):
        try:
            yield Identity(path.parent, msgspec.json.decode(path.read_bytes(), type=StoredGuest))
        except (OSError, ValueError, msgspec.DecodeError, RecursionError) as error:
            log.warning("%s is damaged (%s), so that guest starts anew.", path, error)


def door_is_full() -> NopError:
    return NopError(N_("The server is full. Try again later."), code=ErrorCode.BUSY)


def _hashed(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()
