"""Which of the player's own mistakes they have put right as puzzles."""

from pathlib import Path

import msgspec

from nopclient.storage.files import VersionedFile, read_versioned, write_in_profile
from nopcore.text import N_

FORMAT = 1
MOST_SOLVED = 1000
"""How many are kept. Beyond that, those that were solved first are forgotten."""
_TOO_NEW = N_("Your solved puzzles were kept by a newer NOP. Upgrade to see them.")


class _SolvedList(VersionedFile, frozen=True):
    """What the file holds: the puzzles' ids, in the order in which they were solved."""

    solved: list[str]


class SolvedPuzzles:
    """The ids of the solved puzzles. Each use reads the file, and may raise `NopError`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> list[str]:
        stored = read_versioned(self._path, _SolvedList, FORMAT, _TOO_NEW)
        return stored.solved if stored else []

    def add(self, puzzle: str) -> None:
        solved = [*(other for other in self.read() if other != puzzle), puzzle][-MOST_SOLVED:]
        write_in_profile(self._path, msgspec.json.encode(_SolvedList(FORMAT, solved)) + b"\n")
