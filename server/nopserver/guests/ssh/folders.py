"""A guest is a folder, named by the hash of their SSH key or of their code."""

import hashlib
import os
import re
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from nopcore.errors import NopError
from nopcore.files import make_private_folder
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.names import player_name
from nopcore.text import clean
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from nopserver.limits import Limits

CODE_CHARS = 8
_CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
# Looser than a code, so that a slip is reported, and not shown to others as part of a name.
_WITH_CODE = re.compile(r"(?P<name>.*)\+(?P<code>[0-9A-Za-z]{6,12})")


@dataclass(frozen=True)
class Guest:
    """Someone who plays over SSH. `code` is empty if they are known by their key."""

    folder: Path
    code: str = ""


def read_username(username: str) -> tuple[str, str]:
    """The name and the code in `NAME[+CODE]`. With no usable name, the app asks for one."""
    parts = _WITH_CODE.fullmatch(username)
    typed, code = (parts["name"], parts["code"].lower()) if parts else (username, "")
    try:
        return player_name(clean(typed)[:NAME_CHARS]), code
    except NopError:
        return "", code


class GuestFolders:
    """The guests' folders, of which there are at most `most`."""

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most

    def by_key(self, key: bytes) -> Guest:
        return Guest(self._path("key", key))

    def by_code(self, code: str) -> Guest:
        return Guest(self._path("code", code.encode()), code)

    def newcomer(self) -> Guest:
        return self.by_code("".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_CHARS)))

    def prepare(self, guest: Guest, present: Collection[Guest], now: float) -> None:
        """Make the guest's folder if need be. Raises `OSError`, or `TurnedAway` with no room."""
        if not guest.folder.is_dir():
            self._make_room({other.folder for other in present}, now)
            make_private_folder(guest.folder)
        self.note_seen(guest, now)

    def note_seen(self, guest: Guest, now: float) -> None:
        with suppress(OSError):
            os.utime(guest.folder, (now, now))

    def _make_room(self, in_use: set[Path], now: float) -> None:
        """The longest unseen goes, but never one whose match may still be waiting."""
        folders = [*self._folder.glob("key-*"), *self._folder.glob("code-*")]
        if len(folders) < self._most:
            return
        seen = [(path.stat().st_mtime, path) for path in folders if path not in in_use]
        if not seen or now - min(seen)[0] < Limits.expiry_seconds:
            raise TurnedAway(DoorMessage.FULL)
        shutil.rmtree(min(seen)[1])

    def _path(self, kind: str, identity: bytes) -> Path:
        return self._folder / f"{kind}-{hashlib.sha256(identity).hexdigest()[:32]}"
