"""A guest is a folder, named by the hash of their SSH key or of their code."""

import hashlib
import heapq
import json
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
from nopcore.link_codes import LINK_CODE_CHARS, bare_code
from nopcore.protocol.limits import NAME_CHARS
from nopcore.protocol.names import player_name
from nopcore.text import clean, fold
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from nopserver.limits import Limits

CODE_CHARS = 8
"""A code of this length names a folder. One from another device is longer, and is the server's."""
_CODE_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
# Looser than a code, so that a slip is reported, and not shown to others as part of a name.
_WITH_CODE = re.compile(r"(?P<name>.*)\+(?P<code>(?:[0-9A-Za-z]-?){6,12})")
_TYPED_CODE = re.compile(rf"(?:.*\+)?(?P<code>[0-9a-z]{{{CODE_CHARS},{LINK_CODE_CHARS}}})(?:@.*)?")
_LOGIN_FILE = "login-name"
"""Holds the name given to `ssh` on the first visit. Folders made by 1.0.0 have none."""


@dataclass(frozen=True)
class SshGuest:
    """Someone who plays over SSH. `code` is empty if they are known by their key."""

    folder: Path
    code: str = ""


def read_username(username: str) -> tuple[str, str]:
    """The name and the code in `NAME[+CODE]`. With no usable name, the app asks for one."""
    parts = _WITH_CODE.fullmatch(username)
    typed, code = (parts["name"], bare_code(parts["code"]).lower()) if parts else (username, "")
    try:
        return player_name(clean(typed)[:NAME_CHARS]), code
    except NopError:
        return "", code


def read_code(answer: str) -> str:
    """The code in an answer, which may be the whole command that brings a seat back."""
    found = _TYPED_CODE.fullmatch(re.sub(r"[\s-]", "", answer).lower())
    return found["code"] if found else ""


@dataclass(frozen=True)
class _Entry:
    """What the door knows of a folder. Only a guest with a code has `names`."""

    seen: float
    played: bool
    names: frozenset[str]
    unfinished: bool
    """The guest has not seen the end of some match."""

    def place_in_line(self, now: float) -> tuple[bool, bool, float]:
        """Of those who may go, the last are those whose match may be adjourned."""
        gone = now - self.seen
        adjourned = self.unfinished and gone < Limits.adjourned_seconds
        return gone < Limits.expiry_seconds, adjourned, self.seen


class GuestFolders:
    """The guests' folders: `most` for those who have played, and as many for those who have not.

    Each kind makes room among its own, so no number of idle visitors costs a player anything.
    """

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most
        self._entries: dict[Path, _Entry] = {}
        self._on_first_visit: set[Path] = set()
        for path in (*folder.glob("key-*"), *folder.glob("code-*")):
            self._read(path)

    def by_key(self, key: bytes) -> SshGuest:
        return SshGuest(self._path("key", key))

    def by_code(self, code: str) -> SshGuest:
        return SshGuest(self._path("code", code.encode()), code)

    def newcomer(self) -> SshGuest:
        return self.by_code("".join(secrets.choice(_CODE_ALPHABET) for _ in range(CODE_CHARS)))

    def has_code_for(self, name: str) -> bool:
        """Whether a guest who was given a code goes by this name."""
        folded = fold(name)
        return any(folded in entry.names and path.is_dir() for path, entry in self._entries.items())

    def prepare(
        self, guest: SshGuest, name: str, present: Collection[SshGuest], now: float
    ) -> None:
        """Make the guest's folder if need be. Raises `OSError`, or `TurnedAway` with no room."""
        if guest.folder.is_dir():
            self._on_first_visit.discard(guest.folder)
        else:
            self._make_room(present, now)
            make_private_folder(guest.folder)
            try:
                (guest.folder / _LOGIN_FILE).write_text(name, "utf-8")
            except OSError:
                self._forget(guest.folder)
                raise
            self._on_first_visit.add(guest.folder)
        self._note_seen(guest.folder, now)

    def put_away(
        self, guest: SshGuest, acted: bool, present: Collection[SshGuest], now: float
    ) -> None:
        """The guest has left. A first visit on which they did nothing leaves nothing."""
        if guest.folder in self._on_first_visit and not (acted or _has_played(guest.folder)):
            self._forget(guest.folder)
            return
        self._on_first_visit.discard(guest.folder)
        self._note_seen(guest.folder, now)
        for path in self._surplus(True, self._most, present, now):
            if self._may_go(path, now):
                self._forget(path)

    def _make_room(self, present: Collection[SshGuest], now: float) -> None:
        """A newcomer may go on to play, so there must be a player who could then make way."""
        players = self._surplus(True, self._most - 1, present, now)
        if players and not self._may_go(players[0], now):
            raise TurnedAway(DoorMessage.FULL)
        for path in self._surplus(False, self._most - 1, present, now):
            self._forget(path)

    def _surplus(
        self, played: bool, most: int, present: Collection[SshGuest], now: float
    ) -> list[Path]:
        """The absent guests of one kind who are too many, in the order in which they go."""
        kind = [
            (entry.place_in_line(now), path)
            for path, entry in self._entries.items()
            if entry.played == played
        ]
        if len(kind) <= most:
            return []
        in_use = {guest.folder for guest in present}
        absent = (item for item in kind if item[1] not in in_use)
        return [path for _, path in heapq.nsmallest(len(kind) - most, absent)]

    def _may_go(self, player: Path, now: float) -> bool:
        """Never one whose match may still be waiting."""
        return now - self._entries[player].seen >= Limits.expiry_seconds or not player.is_dir()

    def _note_seen(self, path: Path, now: float) -> None:
        with suppress(OSError):
            os.utime(path, (now, now))
        self._read(path)

    def _read(self, path: Path) -> None:
        try:
            seen, unfinished = path.stat().st_mtime, any(path.glob("deals/*"))
            self._entries[path] = _Entry(seen, _has_played(path), _names_in(path), unfinished)
        except OSError:
            self._entries.pop(path, None)

    def _forget(self, path: Path) -> None:
        shutil.rmtree(path, ignore_errors=True)
        self._entries.pop(path, None)
        self._on_first_visit.discard(path)

    def _path(self, kind: str, identity: bytes) -> Path:
        return self._folder / f"{kind}-{hashlib.sha256(identity).hexdigest()[:32]}"


def _has_played(folder: Path) -> bool:
    """The client makes `deals` as its first match begins.

    A folder from 1.0.0 has the benefit of the doubt, if it holds a player's key.
    """
    from_before = not (folder / _LOGIN_FILE).exists()
    return (folder / "deals").exists() or (from_before and (folder / "keys").exists())


def _names_in(folder: Path) -> frozenset[str]:
    """The name that the guest gave to `ssh`, and the one under which the app let them in."""
    names = []
    if folder.name.startswith("code-"):
        with suppress(OSError, ValueError):
            names.append((folder / _LOGIN_FILE).read_text("utf-8"))
        with suppress(OSError, ValueError, LookupError, TypeError):
            names.append(str(json.loads((folder / "settings.json").read_bytes())["name"]))
    return frozenset(fold(name) for name in names if name)
