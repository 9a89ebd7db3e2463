"""A copy of a running server's whole data folder."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from nopcore.errors import NopError
from nopcore.files import make_private_folder, read_private, sync_to_disk, write_private
from nopserver.store.admin_file import ADMIN_FILE
from nopserver.store.folder import DATABASE
from nopserver.store.schema import look_into

_OF_THIS_RUN = {ADMIN_FILE, "lock", "reserve", DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm"}


def back_up(data: Path, target: Path) -> None:
    """The target appears whole or not at all. The server is never held up."""
    draft = None
    try:
        _check_target(data, target)
        make_private_folder(target.parent)
        draft = Path(tempfile.mkdtemp(dir=target.parent, prefix=".draft-"))
        # The database first: a guest's key is on the disk before anything of theirs is in it.
        _copy_database(data / DATABASE, draft / DATABASE)
        _copy_files(data, draft, _OF_THIS_RUN)
        if target.exists():
            target.rmdir()
        draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise NopError("No backup was made in {path}: {why}.", path=target, why=why) from None
    finally:
        if draft is not None:
            shutil.rmtree(draft, ignore_errors=True)


def _check_target(data: Path, target: Path) -> None:
    if target.is_relative_to(data.resolve()):
        raise NopError("{path} is inside the data folder: choose a place outside it.", path=target)
    if target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise NopError("{path} already exists: name a new folder for the backup.", path=target)


def _copy_database(source: Path, copy: Path) -> None:
    """One read transaction sees one moment. SQLite's backup API would start again at each move."""
    copy.touch(mode=0o600)
    with closing(look_into(source)) as db:
        db.execute("VACUUM INTO ?", (str(copy),))
    with copy.open("r+b") as file:
        sync_to_disk(file.fileno())


def _copy_files(source: Path, copy: Path, left_out: set[str]) -> None:
    """Each file is replaced whole by its writer, and a guest's folder may go at any moment."""
    for path in source.iterdir():
        if path.name in left_out or path.name.startswith(".draft-"):
            continue
        with suppress(FileNotFoundError):
            was = path.stat()
            if path.is_dir():
                make_private_folder(copy / path.name)
                _copy_files(path, copy / path.name, set())
            elif path.is_file():
                write_private(copy / path.name, read_private(path))
            # The SSH door tells by a folder's time when its guest was last seen.
            os.utime(copy / path.name, ns=(was.st_atime_ns, was.st_mtime_ns))
