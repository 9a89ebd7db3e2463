"""Which of the player's own mistakes they have put right as puzzles."""

import json
from pathlib import Path

import msgspec

from nopcore.errors import ErrorCode, NopError
from nopcore.files import read_private, write_private
from nopcore.text import N_, clean

FORMAT = 1
MOST_SOLVED = 1000
"""Beyond that, those that were solved first are forgotten."""


class _PuzzlesFormat(msgspec.Struct):
    """The file's format number alone, which is read before the rest."""

    format: int


class _SolvedList(_PuzzlesFormat):
    """What the file holds: the puzzles' ids, in the order in which they were solved."""

    solved: list[str]


class SolvedPuzzles:
    """A file that is read anew for every use. If it cannot be, that raises `NopError`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> list[str]:
        try:
            data = read_private(self._path)
            text = data.decode(json.detect_encoding(data))
            if msgspec.json.decode(text, type=_PuzzlesFormat).format > FORMAT:
                newer = N_("Your solved puzzles were kept by a newer NOP. Upgrade to see them.")
                raise NopError(newer, code=ErrorCode.VERSION)
            return msgspec.json.decode(text, type=_SolvedList).solved
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            why = error.strerror
            raise NopError(N_("Cannot read {path}: {why}."), path=self._path, why=why) from None
        except (ValueError, RecursionError) as error:
            raise NopError(
                N_("The file {path} is damaged ({why}). Mend or delete it."),
                code=ErrorCode.HOME,
                path=self._path,
                why=clean(str(error))[:100],
            ) from None

    def add(self, puzzle: str) -> None:
        solved = [*(other for other in self.read() if other != puzzle), puzzle][-MOST_SOLVED:]
        try:
            write_private(self._path, msgspec.json.encode(_SolvedList(FORMAT, solved)) + b"\n")
        except OSError as error:
            raise NopError(
                N_("Cannot write in {path}: {why}. Set NOP_HOME to a folder of yours."),
                code=ErrorCode.HOME,
                path=self._path.parent,
                why=error.strerror,
            ) from None
