"""Room on the disk that the server keeps for when there is no other."""

import os
from contextlib import suppress
from pathlib import Path

RESERVE_BYTES = 1 << 20


class Reserve:
    """A file that only takes up room, to be given up when the disk is full.

    A checkpoint frees all the room of SQLite's log, but first needs some for the database to grow.
    """

    def __init__(self, path: Path) -> None:
        self._path = path

    def take(self) -> None:
        """Does nothing if the disk lacks the room."""
        try:
            self._path.touch(mode=0o600)
            # Zeros would take no room on a file system that compresses.
            self._path.write_bytes(os.urandom(RESERVE_BYTES))
        except OSError:
            self.release()

    def release(self) -> None:
        with suppress(OSError):
            self._path.unlink()
