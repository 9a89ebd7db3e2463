"""Small files that only their owner may read, written whole or not at all."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from nopcore.errors import NopError
from nopcore.text import N_

T = TypeVar("T")
PASSWORD_CHARS = 200
BUSY_SECONDS = 3.0 if sys.platform == "win32" else 0.0
"""How long a file that is refused is tried again. Windows will not replace or delete a file while
another process has it open, nor open one that is being replaced."""


def make_private_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_private_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)


def sync_to_disk(descriptor: int) -> None:
    """Make a file outlast a power cut. On macOS, `fsync` alone leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        # Not every file system can do it.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def write_private(path: Path, data: bytes, *, replace: bool = True) -> None:
    """Without `replace`, a file that another process wrote first is kept."""
    make_private_folder(path.parent)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".draft-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            sync_to_disk(descriptor)
        if not replace:
            # A link is atomic, but not every file system has them.
            with suppress(OSError):
                os.link(draft, path)
        if replace or not path.exists():
            _when_free(lambda: Path(draft).replace(path))
    finally:
        with suppress(OSError):
            _when_free(Path(draft).unlink)


def read_private(path: Path) -> bytes:
    """Read a file that another process may be writing with `write_private`."""
    return _when_free(path.read_bytes)


def _when_free(use_file: Callable[[], T]) -> T:
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            return use_file()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.005)


def read_password(path: Path) -> str:
    """The file's text without the space around it, however an editor encoded it."""
    try:
        with path.open("rb") as file:
            data = file.read(1024)
        password = data.decode(json.detect_encoding(data)).strip()
    except (OSError, UnicodeError) as error:
        why = error.strerror if isinstance(error, OSError) else N_("it is not UTF-8")
        raise NopError(N_("Cannot read {path}: {why}."), path=path, why=why) from None
    if not 0 < len(password) <= PASSWORD_CHARS or len(password.splitlines()) > 1:
        raise NopError(
            N_("Put the password in {path} as one line of 1 to {most} characters."),
            path=path,
            most=PASSWORD_CHARS,
        )
    return password
