"""How the player's matches ended: a line for each, kept in one JSON file."""

import os
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec.structs import replace

from nopclient.dates import plausible_time
from nopclient.storage.files import (
    Count,
    DamagedFile,
    VersionedFile,
    read_versioned,
    write_in_profile,
)
from nopclient.storage.records import read_record
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.options import LEVELS
from nopcore.record import Record
from nopcore.review.result import Review
from nopcore.text import N_, clean, fold

FORMAT = 1
MOST_RESULTS = 1000
"""How many results are kept. Beyond that, the oldest go."""

_TOO_NEW = N_("Your record was written by a newer NOP. Upgrade to see it.")


class MatchResult(msgspec.Struct, frozen=True, omit_defaults=True):
    """One match, for one seat. `deal` is the start of the server's pledge, which names the match.

    `level` is empty if other people played. `file` is in the records folder, if it is kept there.
    """

    deal: str
    match: int
    ended: Count
    game: str
    name: str
    seat: Count
    seats: Annotated[int, msgspec.Meta(ge=1, le=100)]
    won: bool
    level: str = ""
    file: str = ""
    loss: Annotated[float, msgspec.Meta(ge=0, le=10_000)] | None = None
    """What its `decisions` cost in all, once it has been reviewed."""
    decisions: Count = 0

    @property
    def key(self) -> tuple[str, int, str]:
        return self.deal, self.seat, self.name


def counts(record: Record, seat: int) -> bool:
    """Whether a seat's match goes in the record. Practice does not, nor a seat taken over."""
    transcript = record.transcript
    return not transcript.practice and all(one.seat != seat for one in transcript.handovers)


def result_of(record: Record, seat: int, file: str = "") -> MatchResult:
    transcript, terms = record.transcript, record.transcript.terms
    players, level = transcript.players, terms.options.get("level", "normal")
    alone = all(one.is_bot for other, one in enumerate(players) if other != seat)
    return MatchResult(
        terms.pledge[:16],
        terms.match,
        plausible_time(transcript.ended),
        terms.game,
        clean(players[seat].name[:100]),
        seat,
        len(players),
        seat in transcript.winners,
        str(level) if alone and not transcript.handovers and level in LEVELS else "",
        file,
    )


class _ResultList(VersionedFile, frozen=True):
    """What the file holds."""

    matches: list[MatchResult]


class ResultsFile:
    """The results of everyone who plays from one profile.

    It is read anew for every use, as another window may have written it. Each method raises
    `NopError` if the file cannot be used.
    """

    def __init__(self, path: Path, records: Path) -> None:
        self.path, self.records = path, records
        self.damaged = path.with_suffix(".damaged")
        self.revision = 0
        """Goes up with each change that is made from here."""

    @property
    def begun(self) -> bool:
        """Whether any match has been finished here. It raises nothing."""
        return os.path.exists(self.path) or os.path.exists(self.records)  # noqa: PTH110

    @property
    def was_damaged(self) -> bool:
        return os.path.exists(self.damaged)  # noqa: PTH110

    def read(self) -> list[MatchResult]:
        """All results, from the oldest. A damaged file is put aside, where it can be mended."""
        try:
            stored = read_versioned(self.path, _ResultList, FORMAT, _TOO_NEW)
        except DamagedFile:
            with suppress(OSError):
                self.path.replace(self.damaged)
            return []
        return [_safe_to_show(result) for result in stored.matches] if stored else []

    def add(self, record: Record, seat: int, saved: Path | None = None) -> None:
        """Count a match: once, however often it is added."""
        if counts(record, seat):
            self._write([result_of(record, seat, saved.name if saved else ""), *self.read()])

    def note_review(self, record: Record, seat: int, review: Review) -> None:
        """Note what a match's mistakes cost, if it is counted here."""
        loss, decisions = review.seats[seat].loss, len(review.decisions)
        key, results = result_of(record, seat).key, self.read()
        noted = [replace(r, loss=loss, decisions=decisions) if r.key == key else r for r in results]
        if noted != results and counts(record, seat):
            self._write(noted)

    def catch_up(self, names: Collection[str]) -> list[MatchResult]:
        """All results, with those of any record of these players that is not yet counted."""
        results = self.read()
        counted, folded = {result.file for result in results}, set(map(fold, names))
        paths = sorted(self.records.glob("*.json"))[-MOST_RESULTS:]
        found = [r for path in paths if path.name not in counted for r in _results_in(path, folded)]
        merged = _merged([*found, *results])
        if merged != results:
            with suppress(NopError):
                self._write(merged)
        return merged

    def record_of(self, result: MatchResult) -> Record:
        if not result.file:
            raise NopError(N_("The record of this match could not be saved."))
        return read_record(self.records / Path(result.file).name)

    def _write(self, results: list[MatchResult]) -> None:
        self.revision += 1
        write_in_profile(self.path, msgspec.json.encode(_ResultList(FORMAT, _merged(results))))


def _safe_to_show(result: MatchResult) -> MatchResult:
    """The result with its text cleaned, as the file may have been edited by hand."""
    if f"{result.name}{result.game}".isprintable():
        return result
    return replace(result, name=clean(result.name), game=clean(result.game))


def _merged(results: list[MatchResult]) -> list[MatchResult]:
    """The results in order of time. Of two for one match, the later in the list stays."""
    unique = {result.key: result for result in results}
    return sorted(unique.values(), key=lambda one: (one.ended, one.match))[-MOST_RESULTS:]


def _results_in(path: Path, names: Collection[str]) -> Iterator[MatchResult]:
    with suppress(NopError):
        record = read_record(path)
        transcript, kind = record.transcript, GAMES.get(record.transcript.terms.game)
        if kind and len(transcript.terms.seats) in kind.seat_range:
            for seat, player in enumerate(transcript.players):
                if not player.is_bot and fold(player.name) in names and counts(record, seat):
                    yield result_of(record, seat, path.name)
