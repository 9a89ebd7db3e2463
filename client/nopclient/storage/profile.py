"""The client's folder: settings, a key for each name, the servers' keys, and match records."""

import hashlib
import os
import platform
import secrets
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
import platformdirs

from nopclient.address import Address
from nopclient.dates import local_time
from nopclient.storage.daily import DailyFolder
from nopclient.storage.files import write_in_profile
from nopclient.storage.puzzles import SolvedPuzzles
from nopclient.storage.results import ResultsFile
from nopclient.storage.reviews import ReviewCache
from nopclient.storage.settings import SettingsFile
from nopcore.errors import ErrorCode, NopError
from nopcore.files import read_private
from nopcore.protocol.keys import KEY_BYTES, read_key, spell_key
from nopcore.record import Record, Terms, dump_record
from nopcore.text import N_, clean, fold


class _Identity(msgspec.Struct, omit_defaults=True):
    """A key file: a name and its secret key. After a rename, `first` is the original name."""

    name: str
    secret: str
    first: str = ""


class _Pin(msgspec.Struct):
    """A pin file: a server's address and its public key."""

    address: str
    key: str


class Profile:
    """The client's folder.

    Each thing has a JSON file of its own, so two windows never write over each other.
    """

    most_reviews = 500

    def __init__(self, path: Path | None = None) -> None:
        usual = os.environ.get("NOP_HOME") or platformdirs.user_data_path("nopclient", False)
        self.path = path or Path(usual).expanduser()

    @cached_property
    def settings(self) -> SettingsFile:
        return SettingsFile(self.path / "settings.json")

    @cached_property
    def results(self) -> ResultsFile:
        return ResultsFile(self.path / "results.json", self.path / "records")

    @property
    def reviews(self) -> ReviewCache:
        return ReviewCache(self.path / "reviews", self.most_reviews)

    @property
    def review_queue(self) -> Path:
        """The folder of the queue in which this player's reviews wait."""
        return self.path / "review-queue"

    @property
    def solved_puzzles(self) -> SolvedPuzzles:
        return SolvedPuzzles(self.path / "puzzles.json")

    def daily(self, name: str = "") -> DailyFolder:
        """A name's tries at the daily deal. Any but the remembered name has a folder of its own."""
        name = self.first_name(name)
        if not name or fold(name) == fold(self.first_name(self.settings.current.name)):
            return DailyFolder(self.path / "daily")
        return DailyFolder(self._file("daily", fold(name)).with_suffix(""))

    @property
    def device(self) -> str:
        """What its player's list of devices calls it."""
        return {"Darwin": "macOS"}.get(platform.system(), platform.system())

    def names(self) -> list[str]:
        """The names that have been used here."""
        names = []
        for path in self.path.glob("keys/*.json"):
            with suppress(OSError, ValueError):
                names.append(clean(msgspec.json.decode(read_private(path), type=_Identity).name))
        return sorted(names)

    def secret_key(self, name: str) -> bytes:
        """The key that is this player, made on first use."""
        path = self._file("keys", fold(name))
        if not path.exists():
            identity = _Identity(name, self._new_secret())
            write_in_profile(path, msgspec.json.encode(identity), replace=False)
        try:
            return read_key(msgspec.json.decode(read_private(path), type=_Identity).secret)
        except (OSError, ValueError, NopError):
            raise NopError(
                N_("The key file {path} is damaged. Restore it, or delete it to start anew."),
                code=ErrorCode.HOME,
                path=path,
            ) from None

    def first_name(self, name: str) -> str:
        """The name under which a player began here, which is another if they have been renamed."""
        with suppress(OSError, ValueError):
            stored = read_private(self._file("keys", fold(name)))
            return clean(msgspec.json.decode(stored, type=_Identity).first) or name
        return name

    def share_key(self, name: str, new_name: str) -> bool:
        """Let a new name lead to the same key. False if it has a key, or cannot be stored."""
        path = self._file("keys", fold(new_name))
        with suppress(NopError, OSError):
            if not path.exists():
                secret = spell_key(self.secret_key(name))
                identity = _Identity(new_name, secret, self.first_name(name))
                write_in_profile(path, msgspec.json.encode(identity), replace=False)
                return True
        return False

    def pinned(self, address: Address) -> bytes | None:
        path = self._file("servers", str(address))
        try:
            return read_key(msgspec.json.decode(read_private(path), type=_Pin).key)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, NopError):
            raise NopError(
                N_("The file {path} is damaged. Delete it to learn that server's key again."),
                code=ErrorCode.HOME,
                path=path,
            ) from None

    def pin(self, address: Address, key: bytes) -> None:
        with suppress(NopError):
            if self.pinned(address) == key:
                return
        pin = _Pin(str(address), spell_key(key))
        write_in_profile(self._file("servers", str(address)), msgspec.json.encode(pin))

    def keep_terms(self, pledge: str, terms: Terms) -> None:
        """Keep a deal's terms, so that a client started anew can still check its own part in it."""
        with suppress(NopError):
            write_in_profile(self._file("deals", pledge), msgspec.json.encode(terms))

    def kept_terms(self, pledge: str) -> Terms | None:
        try:
            return msgspec.json.decode(read_private(self._file("deals", pledge)), type=Terms)
        except (OSError, ValueError):
            return None

    def drop_terms(self, pledge: str) -> None:
        with suppress(OSError):
            self._file("deals", pledge).unlink()

    def save_record(self, record: Record) -> Path:
        transcript = record.transcript
        day = local_time(transcript.ended, "%Y-%m-%d-%H%M")
        data = dump_record(record)
        # All tries at a daily deal have one pledge.
        mark = hashlib.sha256(data).hexdigest() if transcript.daily else transcript.terms.pledge
        path = self.path / "records" / f"{day}-{transcript.terms.game}-{mark[:8]}.json"
        write_in_profile(path, data)
        return path

    def _new_secret(self) -> str:
        return spell_key(secrets.token_bytes(KEY_BYTES))

    def _file(self, folder: str, subject: str) -> Path:
        """The file for a name or an address. It is named by a hash, as those may hold anything."""
        return self.path / folder / f"{hashlib.sha256(subject.encode()).hexdigest()[:24]}.json"
