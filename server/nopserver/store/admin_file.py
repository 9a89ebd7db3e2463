"""`admin.json`: where the running server listens, and the key that makes its holder the host.

Each start writes a new key, so an old copy of the file opens nothing.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.files import read_private, write_private
from nopserver.log import log
from nopserver.store.folder import in_use

ADMIN_FILE = "admin.json"


class AdminAccess(msgspec.Struct, frozen=True):
    """The contents of the file. Keys are spelled as in an invite."""

    ip: str
    port: int
    server_key: str
    secret: str


@contextmanager
def offer_access(folder: Path, access: AdminAccess) -> Iterator[None]:
    """A full disk is no reason not to start."""
    path = folder / ADMIN_FILE
    try:
        write_private(path, msgspec.json.encode(access))
    except OSError as error:
        log.warning("nopadmin will not work, as %s cannot be written: %s", path, error.strerror)
    try:
        yield
    finally:
        with suppress(OSError):
            path.unlink()


def read_access(folder: Path) -> AdminAccess:
    """A killed server leaves its file behind, so the folder's lock says whether one runs."""
    try:
        data = read_private(folder / ADMIN_FILE)
    except (FileNotFoundError, NotADirectoryError):
        data = b""
    except OSError as error:
        raise NopError(
            "Cannot read {path} ({why}): run nopadmin as the user who runs the server.",
            path=folder,
            why=error.strerror,
        ) from None
    if not in_use(folder):
        raise NopError(
            "No server is running on {path}: start it, or give its folder with --data.",
            code=ErrorCode.UNREACHABLE,
            path=folder,
        )
    try:
        return msgspec.json.decode(data, type=AdminAccess)
    except ValueError:
        raise NopError(
            "The server on {path} has left no usable {name}: if it is not starting, restart it.",
            path=folder,
            name=ADMIN_FILE,
        ) from None
