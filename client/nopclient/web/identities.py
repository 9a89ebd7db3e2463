"""Who the browser's guests are: a folder each, found by a cookie or by a short code."""

import hashlib
import hmac
import re
import secrets
import shutil
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from nopclient.storage.guest import GuestProfile
from nopclient.web.limits import WebLimits
from nopcore.errors import ErrorCode, NopError
from nopcore.protocol.keys import KEY_BYTES
from nopcore.protocol.requests import Join
from nopcore.text import N_

CODE_CHARS = 8
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_SEAT_KEPT_SECONDS = 24 * 3600
_PLACE_KEPT_SECONDS = 3600


class StoredGuest(msgspec.Struct):
    """What `guest.json` holds. Later versions only add keys.

    `cookies` are hashes. `admitted` is a hash of the password that the guest gave, and `place` is
    the way back to the table that they were last at.
    """

    secret: bytes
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
        self._folder, self._limits, self._now = folder, limits, now
        self._by_code: dict[str, Identity] = {}
        self._by_cookie: dict[str, Identity] = {}
        for path in folder.glob("*/guest.json"):
            with suppress(OSError, ValueError):
                stored = msgspec.json.decode(path.read_bytes(), type=StoredGuest)
                self._index(Identity(path.parent, stored))

    def by_cookie(self, cookie: str) -> Identity | None:
        return self._by_cookie.get(_hashed(cookie))

    def by_code(self, typed: str) -> Identity | None:
        return self._by_code.get(re.sub(r"[\W_]", "", typed).upper())

    def newcomer(self) -> Identity:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(CODE_CHARS))
        stored = StoredGuest(secrets.token_bytes(KEY_BYTES), code)
        return Identity(self._folder / secrets.token_hex(12), stored)

    def keep(self, identity: Identity, cookie: str, present: Collection[Identity]) -> None:
        """Store a guest, whom this cookie names from now on. Raises `NopError`."""
        stored, hashed = identity.stored, _hashed(cookie)
        if stored.code not in self._by_code:
            self._make_room(present)
        if (former := self._by_cookie.get(hashed)) is not None:
            former.stored.cookies.remove(hashed)
            former.save(former.stored.seen)
        stored.cookies.append(hashed)
        if len(stored.cookies) > self._limits.cookies_per_identity:
            self._by_cookie.pop(stored.cookies.pop(0), None)
        self._index(identity)
        identity.save(self._now())

    def _make_room(self, present: Collection[Identity]) -> None:
        """Players make way only for other players, and never while a match may be waiting."""
        most = self._limits.identities
        for played, room in ((True, most), (False, most - 1)):
            kind = [one for one in self._by_code.values() if one.stored.played == played]
            absent = sorted(set(kind) - set(present), key=lambda one: one.stored.seen)
            for identity in absent[: max(len(kind) - room, 0)]:
                if played and self._now() - identity.stored.seen < _SEAT_KEPT_SECONDS:
                    raise door_is_full()
                self._forget(identity)

    def _index(self, identity: Identity) -> None:
        self._by_code[identity.stored.code] = identity
        self._by_cookie |= dict.fromkeys(identity.stored.cookies, identity)

    def _forget(self, identity: Identity) -> None:
        shutil.rmtree(identity.path, ignore_errors=True)
        del self._by_code[identity.stored.code]
        for hashed in identity.stored.cookies:
            self._by_cookie.pop(hashed, None)


def door_is_full() -> NopError:
    return NopError(N_("The server is full. Try again later."), code=ErrorCode.BUSY)


def _hashed(cookie: str) -> str:
    return hashlib.sha256(cookie.encode()).hexdigest()
