"""The queue of reviews, which every process that is given the same folder shares.

Each place in it is a file lock. One joins at the last place and steps forward, taking the next
before letting go of one's own. So nobody overtakes, and a process that dies frees its place.
"""

from pathlib import Path
from typing import Self

from filelock import BaseFileLock, FileLock, Timeout

from nopcore.errors import ErrorCode, NopError
from nopcore.files import make_private_folder
from nopcore.text import N_

PLACES = 16
"""One review runs, and the rest wait."""
JOIN_SECONDS = 0.3
"""The last place may be held for a moment by someone who is only passing through."""


class QueuePlace:
    """A place in the queue, with so many `ahead` of it. At 0, its holder may run a review.

    It is taken and given up by `with`, which raises `NopError` if the queue is full.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.ahead = PLACES - 1

    def __enter__(self) -> Self:
        make_private_folder(self._folder)
        if (lock := self._take(self.ahead, JOIN_SECONDS)) is None:
            raise NopError(
                N_("Too many reviews are waiting. Try again in a minute."), code=ErrorCode.BUSY
            )
        self._lock = lock
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def step_forward(self) -> int:
        """Go as far as there is room, and give how many places are still ahead."""
        while self.ahead and (lock := self._take(self.ahead - 1, 0)):
            self._lock.release()
            self._lock, self.ahead = lock, self.ahead - 1
        return self.ahead

    def _take(self, place: int, seconds: float) -> BaseFileLock | None:
        lock = FileLock(self._folder / f"{place}.lock", timeout=seconds)
        try:
            lock.acquire()
        except Timeout:
            return None
        return lock
