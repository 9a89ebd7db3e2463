"""The reviews that are kept in a profile, so that they open at once."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from nopcore.errors import NopError
from nopcore.files import read_private, write_private
from nopcore.record import MAX_BYTES, Record, check_terms, game_of
from nopcore.review.result import Review

FORMAT = 1
"""Goes up whenever a record would be reviewed differently. Other formats are made anew."""


class KeptReview(msgspec.Struct, frozen=True):
    """A whole review of one seat, and its record."""

    record: Record
    seat: int
    review: Review
    format: int = FORMAT


class ReviewCache:
    """A file for each review, of which the `most` recent stay.

    All can be made again, so a file that is damaged or cannot be written is no error.
    """

    def __init__(self, folder: Path, most: int) -> None:
        self._folder, self._most = folder, most

    def find(self, record: Record, seat: int) -> Review | None:
        kept = self._read(self._path(record, seat))
        return kept.review if kept else None

    def newest_first(self) -> Iterator[KeptReview]:
        """The kept reviews. Each file is read only when it is reached."""
        return filter(None, map(self._read, self._files()))

    def keep(self, record: Record, seat: int, review: Review) -> None:
        with suppress(OSError):
            data = msgspec.json.encode(KeptReview(record, seat, review))
            write_private(self._path(record, seat), data)
            for old in self._files()[self._most :]:
                old.unlink()

    def _path(self, record: Record, seat: int) -> Path:
        """A review's file, named by a hash of the transcript, which has the deck's digest in it."""
        digest = hashlib.sha256(msgspec.json.encode(record.transcript, order="sorted"))
        return self._folder / f"{digest.hexdigest()[:24]}-{seat}.json"

    def _files(self) -> list[Path]:
        dated = []
        for path in self._folder.glob("*.json"):
            with suppress(OSError):
                dated.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(dated, reverse=True)]

    def _read(self, path: Path) -> KeptReview | None:
        try:
            if path.stat().st_size > MAX_BYTES:
                return None
            kept = msgspec.json.decode(read_private(path), type=KeptReview)
            if kept.format != FORMAT or path != self._path(kept.record, kept.seat):
                return None
            terms, deck = kept.record.transcript.terms, kept.record.deck
            check_terms(terms, deck)
            review = kept.review.with_moves_of(game_of(terms, deck))
        except (OSError, ValueError, RecursionError, NopError):
            return None
        return KeptReview(kept.record, kept.seat, review) if _fits(kept) else None


def _fits(kept: KeptReview) -> bool:
    """Whether the review is whole, and has the moves and the seats of its record."""
    review, moves = kept.review, kept.record.transcript.moves
    seats = len(kept.record.transcript.terms.seats)
    return (
        review.complete
        and kept.seat in range(seats)
        and [len(row) for row in (review.seats, *review.chances)] == [seats] * (len(moves) + 2)
        and all(
            d.seq in range(len(moves)) and moves[d.seq][0] == d.seat == kept.seat
            for d in review.decisions
        )
    )
