"""First tries at the daily deals: a small JSON file for each date and game."""

import datetime
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec

from nopclient.storage.files import (
    Count,
    DamagedFile,
    VersionedFile,
    read_versioned,
    write_in_profile,
)
from nopcore.errors import NopError
from nopcore.text import N_

FORMAT = 1
MOST_TRIES = 30
"""How many tries are kept. Beyond that, those of the earliest dates go."""
MOST_MOVES = 5000

_TOO_NEW = N_("That try was kept by a newer NOP. Upgrade to see it.")


class FirstTry(VersionedFile, frozen=True, omit_defaults=True):
    """A first try, from the moment that its cards were shown. Once it is over it has `ended`.

    `rules` is the game's version. `streak` counts the days in a row up to this one. `moves` pairs
    a seat with a move, and has the bots' too, so that a try outlasts a change to them.
    """

    rules: int
    streak: Count
    moves: Annotated[tuple[tuple[int, Any], ...], msgspec.Meta(max_length=MOST_MOVES)] = ()
    ended: Count = 0


class DailyFolder:
    """One player's first tries. Reading or writing one may raise `NopError`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def dates(self, game: str) -> list[datetime.date]:
        """The dates that have a try at this game, from the latest."""
        dates = []
        for path in self._path.glob(f"????-??-??-{game}.json"):
            with suppress(ValueError):
                dates.append(datetime.date.fromisoformat(path.name[:10]))
        return sorted(dates, reverse=True)

    def read(self, date: datetime.date, game: str) -> FirstTry | None:
        return read_versioned(self._file(date, game), FirstTry, FORMAT, _TOO_NEW)

    def damaged(self, date: datetime.date, game: str, why: object) -> NopError:
        """The error for a try whose moves do not add up."""
        return DamagedFile(self._file(date, game), why)

    def holds(self, date: datetime.date, game: str, known: FirstTry) -> bool:
        """Whether the file still has the `known` try, and no other window has gone on with it."""
        stored = self.read(date, game)
        return stored is None or msgspec.json.encode(stored) == msgspec.json.encode(known)

    def write(self, date: datetime.date, game: str, first_try: FirstTry) -> None:
        path = self._file(date, game)
        new = not path.exists()
        write_in_profile(path, msgspec.json.encode(first_try) + b"\n")
        if new:
            others = sorted(set(self._path.glob("????-??-??-*.json")) - {path}, reverse=True)
            for old in others[MOST_TRIES - 1 :]:
                with suppress(OSError):
                    old.unlink()

    def _file(self, date: datetime.date, game: str) -> Path:
        return self._path / f"{date}-{game}.json"
