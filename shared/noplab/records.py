"""Match records in the lab: made from simulated matches, saved, and read."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from nopcore import record
from nopcore.match import Match
from nopcore.options import TABLE_OPTIONS, settle
from nopcore.record import Party, Record, Terms, Transcript


def record_of(match: Match, number: int, secret: str, bots: Sequence[str]) -> Record:
    """The record of a match that was dealt from `seed_of(secret, ())`.

    It has no date, so the same seed gives the same file.
    """
    game = match.game
    seats = tuple(
        Party(bot if bots.count(bot) == 1 else f"{bot} {bots[: seat + 1].count(bot)}")
        for seat, bot in enumerate(bots)
    )
    options, pledge = settle(TABLE_OPTIONS, {}) | game.values, record.pledge_of(secret)
    terms = Terms(number, "Lab", game.name, game.version, game.deck.digest, options, seats, pledge)
    shares, winners = (None,) * game.seats, game.winners(match.public)
    transcript = Transcript(terms, secret, shares, tuple(match.moves), (), winners, ended=0)
    return Record(record.FORMAT, transcript, game.deck)


def save_in(folder: Path, played: Record) -> None:
    """Save a record. Its name ends in its hash, so one run never writes over another's."""
    terms, data = played.transcript.terms, record.dump_record(played)
    name = f"{terms.game}-{terms.match:04}-{hashlib.sha256(data).hexdigest()[:8]}.json"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(data)


def read(path: Path) -> Record:
    with path.open("rb") as source:
        return record.load_record(source.read(record.MAX_BYTES + 1))
