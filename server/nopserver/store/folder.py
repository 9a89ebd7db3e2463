"""The data folder, which one server at a time may use."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs

from nopcore.errors import ErrorCode, NopError
from nopcore.files import make_private_folder, write_private
from nopcore.protocol.keys import KEY_BYTES, read_key, spell_key
from nopserver.damage import is_damage
from nopserver.store.journal import Journal
from nopserver.store.reserve import Reserve
from nopserver.store.schema import refuse_newer

DATABASE = "nop.sqlite3"


class _KeyFile(msgspec.Struct):
    """The contents of `server-key.json`."""

    secret: str


def data_folder(chosen: Path | None) -> Path:
    """The folder that `--data` names, or else the platform's."""
    return (chosen or platformdirs.user_data_path("nopserver", False)).expanduser()


@contextmanager
def open_folder(folder: Path, sync_always: bool = False) -> Iterator[tuple[bytes, Journal]]:
    """Gives the server's secret key, and its journal."""
    database, key_file = folder / DATABASE, folder / "server-key.json"
    with ExitStack() as stack:
        try:
            make_private_folder(folder)
            refuse_newer(database)
            stack.enter_context(_locked(folder))
            # A copy from a backup may be open to all. Not every file system has modes.
            for path in (database, key_file):
                with suppress(OSError):
                    path.chmod(0o600)
            reserve = Reserve(folder / "reserve")
            # One that a killed server left may be the only room that there is to start in.
            reserve.release()
            journal = stack.enter_context(closing(Journal(database, sync_always, reserve)))
            secret_key = _secret_key(key_file)
            reserve.take()
            stack.callback(reserve.release)
        except OSError as error:
            raise NopError(
                "Cannot use the data folder {path}: {why}. Choose another with --data.",
                path=folder,
                why=error.strerror,
            ) from None
        except sqlite3.Error as error:
            if is_damage(error):
                raise NopError(
                    "{path} is damaged. Restore a backup, or move it away to start afresh.",
                    code=ErrorCode.DAMAGED,
                    path=database,
                ) from None
            raise NopError(
                "Cannot open {path}: {why}. Free some space, or choose another folder with --data.",
                path=database,
                why=error,
            ) from None
        yield secret_key, journal


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every platform, and ends with the process however that ends."""
    path = folder / "lock"
    if not path.exists():
        path.touch(mode=0o600)
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                raise NopError("{path} should be empty. Delete it.", path=path) from None
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise NopError(
                "Another nopserver is using {path}. Stop it, or choose another folder with --data.",
                code=ErrorCode.IN_USE,
                path=folder,
            ) from None
        yield


def in_use(folder: Path) -> bool:
    """Whether a server has the folder's lock. The lock is only read, so askers do not clash."""
    uri = f"{(folder / 'lock').resolve().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, timeout=0, uri=True)) as lock:
            lock.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _secret_key(path: Path) -> bytes:
    if not path.exists():
        secret = spell_key(secrets.token_bytes(KEY_BYTES))
        write_private(path, msgspec.json.encode(_KeyFile(secret)))
    try:
        return read_key(msgspec.json.decode(path.read_bytes(), type=_KeyFile).secret)
    except (ValueError, NopError):
        raise NopError(
            "The key file {path} is damaged. Restore it, or delete it for a new key.", path=path
        ) from None
