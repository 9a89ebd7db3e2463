"""The deal and the bots of a date, which are the same for everyone, and what came of a try."""

import datetime
import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from nopclient.i18n import _, ngettext
from nopclient.model.table.practice import PracticeSeats
from nopclient.model.text.options import word_level
from nopcore.decks.builtin import builtin_deck
from nopcore.errors import NopError
from nopcore.games import find_game
from nopcore.games.interface import AnyGame
from nopcore.match import Match
from nopcore.protocol.names import bot_name
from nopcore.record import FORMAT, Party, Record, Terms, Transcript, outcome, pledge_of, seed_of
from nopcore.text import N_

SEAT = 0
"""The player's seat. Who begins, and on which side, is part of the deal."""
SEATS = 3
"""The size of the table, or as near to it as a game allows."""
LEVEL_BY_WEEKDAY = ("normal", "normal", "skilled", "skilled", "skilled", "hard", "hard")
"""The bots' level, from Monday to Sunday."""


@dataclass(frozen=True)
class DailyDeal:
    """A game's deal of one date. A try that has begun keeps its version of the `rules`."""

    date: datetime.date
    game_name: str
    rules: int | None = None

    @cached_property
    def game(self) -> AnyGame:
        kind = find_game(self.game_name, self.rules)
        seats = min(kind.seat_range, key=lambda seats: abs(seats - SEATS))
        return kind(builtin_deck(self.game_name), {}, seats)

    @property
    def level(self) -> str:
        return LEVEL_BY_WEEKDAY[self.date.weekday()]

    @property
    def secret(self) -> str:
        """The deal's secret, which a server would otherwise choose. It seeds the bots too."""
        return self._hash("secret")

    def seating(self, player: str) -> PracticeSeats:
        names = [player, *map(bot_name, range(1, self.game.seats))]
        return PracticeSeats(_("Daily deal"), names, SEAT, self.level)

    def rivals(self) -> str:
        count, level = self.game.seats - 1, word_level(self.level)
        return ngettext("{n} bot ({level})", "{n} bots ({level})", count, level=level)

    def match(self, moves: Iterable[tuple[int, Any]] = ()) -> Match:
        """The match after these stored moves. Raises `NopError` for one that is illegal."""
        match = Match(self.game, seed_of(self.secret, self._shares))
        for number, (seat, move) in enumerate(moves, 1):
            if seat not in match.to_act:
                raise NopError(N_("move {number} is out of turn"), number=number)
            match.play(seat, self.game.read_move(move))
        return match

    def record(self, match: Match, player: str, ended: int, practice: bool = False) -> Record:
        """An ordinary record, which `verify` accepts. A match that is not over was given up."""
        game, shares = self.game, self._shares
        pledges = [share and pledge_of(share) for share in shares]
        terms = Terms(
            0,
            f"Daily {self.date}",
            game.name,
            game.version,
            game.deck.digest,
            {**game.values, "level": self.level},
            tuple(map(Party, self.seating(player).names, pledges)),
            pledge_of(self.secret),
        )
        resigned = () if game.winners(match.public) else (SEAT,)
        transcript = Transcript(
            terms,
            self.secret,
            shares,
            tuple((seat, msgspec.to_builtins(move)) for seat, move in match.moves),
            resigned,
            outcome(game, match.public, terms, resigned),
            ended,
            practice=practice,
            daily=self.date.isoformat(),
        )
        return Record(FORMAT, transcript, game.deck)

    def line_to_share(self, match: Match, streak: int) -> str:
        """The result as a line for friends. It names no card, no side and no move."""
        title, result = self.game.title, result_in_words(match)
        line = _("{game} daily {date}: {result}", game=title, date=self.date, result=result)
        return f"{line}, {_('day {count} in a row', count=streak)}" if streak > 1 else line

    @property
    def _shares(self) -> tuple[str | None, ...]:
        return (self._hash("share"), *[None] * (self.game.seats - 1))

    def _hash(self, purpose: str) -> str:
        """A value fixed by the date and the game. Stored tries depend on it: never change it."""
        text = f"nop daily {purpose} {self.date.isoformat()} {self.game_name}"
        return hashlib.sha256(text.encode()).hexdigest()


def result_in_words(match: Match) -> str:
    """How a finished try came out, with the player's score first."""
    game, moves = match.game, match.answered[SEAT]
    mine, *others = game.scores(match.public)
    score = "-".join(map(str, [mine, *sorted(others, reverse=True)]))
    if not (winners := game.winners(match.public)):
        return _("gave up at {score}", score=score)
    if SEAT in winners:
        return ngettext("won {score} in {n} move", "won {score} in {n} moves", moves, score=score)
    return ngettext("lost {score} in {n} move", "lost {score} in {n} moves", moves, score=score)
