"""The ratings, one for each player and game, and the ledger of the matches behind them."""

from collections.abc import Sequence

from msgspec.structs import replace

from nopcore.errors import ErrorCode, NopError
from nopcore.games import GAMES
from nopcore.protocol.replies import PastMatch
from nopcore.text import N_
from nopserver.players.directory import PlayerDirectory
from nopserver.players.placing import absentees, places, places_by_score, why_unrated
from nopserver.players.skill import (
    FIRST_MODEL,
    MODEL,
    NEWCOMER,
    PROVISIONAL_MATCHES,
    moved,
    rated,
    tallied,
)
from nopserver.store.journal import Journal
from nopserver.store.ledger import NOBODY, LedgerRows, RatedSeat
from nopserver.store.rows import Skill
from nopserver.table.live_match import FinishedMatch

Corrections = dict[str, tuple[Skill, Skill]]
"""By player: their latest estimate as the ledger had it, and as it should have been."""


class RatingLedger:
    """Rates each match as it ends, and can take one back."""

    def __init__(self, journal: Journal, rows: LedgerRows, players: PlayerDirectory) -> None:
        self._journal, self._rows, self._players = journal, rows, players
        self._enter_earlier_matches()
        players.on_merge.append(self._merge)

    def rate(self, finished: FinishedMatch) -> None:
        """Listens for results: journals the new ratings, and fills in what the table is told."""
        if reason := why_unrated(finished):
            finished.unrated = reason
            return
        match, keys = finished.summary, list(filter(None, finished.keys))
        before = [self._skill(match.game, key) for key in keys]
        order, absent, serial = places(finished), absentees(finished), self._rows.new_serial()
        for seat, now in enumerate(rated(before, order)):
            was, won = before[seat], seat in match.winners and seat not in absent
            row = serial, seat, match.match, match.game, MODEL, keys[seat], order[seat], won
            self._rows.save(RatedSeat(*row, was.mu, was.sigma, now.mu, now.sigma))
            self._set_skill(match.game, keys[seat], tallied(now, won))
            finished.ratings += ((was.rating, now.rating),)
            finished.provisional += (seat,) * (was.matches + 1 < PROVISIONAL_MATCHES)
        finished.absent = absent

    # Taking a match back

    def void(self, match: int) -> PastMatch:
        """Leave the ratings as if a match had not been played. It stays in the history, marked.

        This begins with a commit, so call it before any write that must go with it.
        """
        self._journal.commit()
        if (summary := self._journal.archive.summary(match)) is None:
            raise NopError(N_("There is no such finished match."), code=ErrorCode.MATCH)
        if summary.void:
            raise NopError(N_("Match {match} is already void."), code=ErrorCode.MATCH, match=match)
        if seats := self._rows.of_match(match):
            self._take_back(seats)
        summary = replace(summary, void=True)
        self._journal.amend(summary)
        return summary

    def _take_back(self, seats: Sequence[RatedSeat]) -> None:
        """Each later match that it bore on is rated again.

        Only differences are applied, so what the ledger cannot explain of a rating is kept.
        """
        serial, game = seats[0].serial, seats[0].game
        corrections = {seat.key: (seat.after, seat.before) for seat in seats if seat.key != NOBODY}
        for later in self._rows.after(serial, game):
            if any(seat.key in corrections for seat in later):
                self._rate_again(later, corrections)
        self._rows.delete(serial)
        won = {seat.key: seat.won for seat in seats}
        for key, correction in corrections.items():
            skill = moved(self._skill(game, key), *correction)
            self._set_skill(game, key, tallied(skill, won[key], -1) if key in won else skill)

    def _rate_again(self, seats: Sequence[RatedSeat], corrections: Corrections) -> None:
        before = [
            moved(seat.before, *corrections[seat.key]) if seat.key in corrections else seat.before
            for seat in seats
        ]
        for seat, was, now in zip(seats, before, _outcome(seats, before), strict=True):
            self._rows.save(seat.between(was, now))
            if seat.key != NOBODY:
                corrections[seat.key] = seat.after, now

    # Two players who turn out to be one

    def _merge(self, old: str, kept: str) -> None:
        for game in GAMES:
            theirs, own = self._skill(game, old), self._skill(game, kept)
            if not theirs.matches:
                continue
            both = (*self._rows.of_player(old, game), *self._rows.of_player(kept, game))
            skill, played = NEWCOMER, set[str]()
            for _, seats in sorted({seats[0].serial: seats for seats in both}.items()):
                played.update(seat.key for seat in seats if seat.key in (old, kept))
                skill = self._rate_as_one(seats, (old, kept), skill, as_it_was=len(played) == 1)
            self._set_skill(game, old, NEWCOMER)
            self._set_skill(game, kept, skill if own.matches else theirs)

    def _rate_as_one(
        self, seats: Sequence[RatedSeat], keys: tuple[str, str], was: Skill, as_it_was: bool
    ) -> Skill:
        """Nobody else's rating changes. A match that had both counts for neither.

        Until both have played, each match stands `as_it_was`, which spares rating it again.
        """
        own, *others = (seat for seat in seats if seat.key in keys)
        if others:
            for seat in own, *others:
                self._rows.save(seat._replace(key=NOBODY))
            return was
        row = own._replace(key=keys[1])
        if not as_it_was:
            before = [was if seat is own else seat.before for seat in seats]
            row = row.between(was, _outcome(seats, before)[own.seat])
        if row != own:
            self._rows.save(row)
        return tallied(was._replace(mu=row.mu, sigma=row.sigma), own.won)

    def _enter_earlier_matches(self) -> None:
        """Version 1.0.0 kept only the figures that it showed, so its matches are rated again."""
        latest: dict[tuple[str, str], Skill] = {}
        for match, keys, resigned, told in self._rows.take_earlier():
            game, serial = match.game, self._rows.new_serial()
            order = places_by_score(match, resigned)
            before = [
                latest.get((game, key), NEWCOMER).with_rating(rating)
                for key, (rating, _) in zip(keys, told, strict=True)
            ]
            for seat, skill in enumerate(rated(before, order, FIRST_MODEL)):
                key, was, won = keys[seat], before[seat], seat in match.winners
                now = latest[game, key] = skill.with_rating(told[seat][1])
                row = serial, seat, match.match, game, FIRST_MODEL, key, order[seat], won
                self._rows.save(RatedSeat(*row, was.mu, was.sigma, now.mu, now.sigma))

    def _skill(self, game: str, key: str) -> Skill:
        return self._journal.skill(game, key) or NEWCOMER

    def _set_skill(self, game: str, key: str, skill: Skill) -> None:
        self._journal.set_skill(game, key, self._players.label(key), skill)


def _outcome(seats: Sequence[RatedSeat], before: Sequence[Skill]) -> list[Skill]:
    """What a match in the ledger would have made of these estimates."""
    order, model = [seat.place for seat in seats], seats[0].model
    then, now = rated([seat.before for seat in seats], order, model), rated(before, order, model)
    return [moved(seat.after, *pair) for seat, *pair in zip(seats, then, now, strict=True)]
