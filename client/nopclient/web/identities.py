"""Who the browser's guests are: a folder each, found by a cookie or by a short code."""

import hashlib
import hmac
import logging
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from nopclient.storage.guest import GuestProfile
from nopclient.web.limits import WebLimits
from nopcore.errors import ErrorCode, NopError
from nopcore.guesses import GuessLimit
from nopcore.protocol.keys import KEY_BYTES
from nopcore.protocol.requests import Join
from nopcore.protocol.table import ADJOURNED_DAYS
from nopcore.text import N_

log = logging.getLogger(__name__)

CODE_CHARS = 8
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_SEAT_KEPT_SECONDS = 24 * 3600
_PLACE_KEPT_SECONDS = 3600


class StoredGuest(msgspec.Struct):
    """What `guest.json` holds. Later versions only add keys.

    `cookies` are hashes. `admitted` is a hash of the password that the guest gave, and `place` is
    the way back to the table that they were last at.
    """

    secret: Annotated[bytes, msgspec.Meta(min_length=KEY_BYTES, max_length=KEY_BYTES)]
    code: str
    cookies: list[str] = []
    admitted: str = ""
    played: bool = False
    seen: float = 0
    place: Join | None = None


class Identity(GuestProfile):
    """One guest's profile. Nothing of it is on disk until it is saved."""

    def __init__(self, path: Path, stored: StoredGuest) -> None:
        super().__init__(path)
        self.stored = stored

    def secret_key(self, name: str) -> bytes:
        return self.stored.secret

    @property
    def code(self) -> str:
        return f"{self.stored.code[:4]}-{self.stored.code[4:]}"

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
        self._write(self.path / "guest.json", msgspec.json.encode(self.stored))


class Identities:
    """The guests who have come in. One who never played never pushes out one who did."""

    def __init__(self, folder: Path, limits: WebLimits, now: Callable[[], float]) -> None:
        self.present: set[Identity] = set()
        """Those who are here now, and so are never forgotten."""
        self._folder, self._limits, self._now = folder, limits, now
        self._guesses = GuessLimit(now)
        self._by_code: dict[str, Identity] = {}
        self._by_cookie: dict[str, Identity] = {}
        for identity in sorted(_stored_in(folder), key=lambda one: one.stored.seen):
            self._index(identity)

    def by_cookie(self, cookie: str) -> Identity | None:
        return self._by_cookie.get(_hashed(cookie))

    def by_code(self, typed: str, address: str) -> Identity:
        """Raises `NopError`. Wrong codes make their address wait, as wrong passwords do."""
        if seconds := self._guesses.wait(address):
            raise NopError(N_("Too many wrong codes. Try again in {seconds} s."), seconds=seconds)
        if (identity := self._by_code.get(re.sub(r"[\W_]", "", typed).upper())) is None:
            self._guesses.count(address)
            raise NopError(N_("No guest has that code. Check it, or come in under a new name."))
        return identity

    def newcomer(self) -> Identity:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_CHARS))
        stored = StoredGuest(secrets.token_bytes(KEY_BYTES), code)
        return Identity(self._folder / secrets.token_hex(12), stored)

    def keep(self, identity: Identity, cookie: str) -> None:
        """Store a guest, whom this cookie names from now on.

        Raises `NopError` if that is news and cannot be stored. A known guest needs no disk.
        """
        stored, hashed = identity.stored, _hashed(cookie)
        former, new = self._by_cookie.get(hashed), stored.code not in self._by_code
        if new:
            self._make_room()
        before = stored.cookies
        others = [other for other in before if other != hashed]
        stored.cookies = [*others, hashed][-self._limits.cookies_per_identity :]
        try:
            identity.save(self._now())
        except NopError:
            stored.cookies = before
            if new:
                shutil.rmtree(identity.path, ignore_errors=True)
            if former is not identity:
                raise
        self._unindex(identity, before)
        self._index(identity)
        if former is not None and former is not identity:
            former.stored.cookies.remove(hashed)
            with suppress(NopError):
                former.save(former.stored.seen)

    def _make_room(self) -> None:
        """Players make way only for other players, and never while a match may be waiting."""
        most = self._limits.identities
        for played, room in ((True, most), (False, most - 1)):
            kind = [one for one in self._by_code.values() if one.stored.played == played]
            if len(kind) <= room:
                continue
            absent = sorted(set(kind) - self.present, key=self._place_in_line)
            for identity in absent[: len(kind) - room]:
                if played and self._now() - identity.stored.seen < _SEAT_KEPT_SECONDS:
                    raise door_is_full()
                shutil.rmtree(identity.path, ignore_errors=True)
                self._unindex(identity, identity.stored.cookies)

    def _place_in_line(self, identity: Identity) -> tuple[bool, bool, float]:
        """Of those who may go, the last are those whose unfinished match may be adjourned."""
        gone = self._now() - identity.stored.seen
        adjourned = gone < ADJOURNED_DAYS * 24 * 3600 and any(identity.path.glob("deals/*"))
        return identity.stored.played and gone < _SEAT_KEPT_SECONDS, adjourned, -gone

    def _index(self, identity: Identity) -> None:
        self._by_code[identity.stored.code] = identity
        self._by_cookie |= dict.fromkeys(identity.stored.cookies, identity)

    def _unindex(self, identity: Identity, cookies: list[str]) -> None:
        self._by_code.pop(identity.stored.code, None)
        for hashed in cookies:
            if self._by_cookie.get(hashed) is identity:
                del self._by_cookie[hashed]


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
