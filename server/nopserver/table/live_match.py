"""A match in play: each move is applied, journalled and announced, until there are winners."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from nopcore.errors import ErrorCode, IllegalMove, NopError
from nopcore.games.interface import AnyGame
from nopcore.match import Match
from nopcore.protocol.codec import pack, pack_update, unpack
from nopcore.protocol.diff import diff
from nopcore.protocol.replies import PastMatch, Snapshot
from nopcore.protocol.requests import Play
from nopcore.record import Transcript, outcome, seed_of
from nopcore.text import N_
from nopserver.clock import Clock
from nopserver.store.journal import Journal
from nopserver.store.rows import Opening
from nopserver.table.absence_timers import AbsenceTimers
from nopserver.table.announcer import Announcer
from nopserver.table.turn_timers import TurnTimers

SNAPSHOT_EVENTS = 400


@dataclass(slots=True)
class FinishedMatch:
    """What a table's listeners are told when its match ends. `keys` are by seat; bots have none.

    `own_moves` counts, by seat, the moves that a person sent, and `stand_in_moves` those that a bot
    or the clock made. A listener may fill in `ratings`, `unrated`, `provisional` and `absent`,
    which the players are told in the `Result`.
    """

    transcript: Transcript
    summary: PastMatch
    keys: tuple[str | None, ...]
    ratings: tuple[tuple[int, int], ...] = ()
    own_moves: tuple[int, ...] = ()
    stand_in_moves: tuple[int, ...] = ()
    unrated: str = ""
    provisional: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()

    @property
    def taken_over(self) -> bool:
        """Whether a seat changed hands, which makes the match unrated."""
        return bool(self.transcript.handovers)


@dataclass(eq=False)
class LiveMatch:
    """The match that a table is playing.

    It ends by calling `_on_end`, `_on_bug` or, after `_most_moves`, `_on_too_long`.
    """

    game: AnyGame
    opening: Opening
    _journal: Journal
    _announcer: Announcer
    _clock: Clock
    _new_timers: Callable[[Match, Callable[[int, Any], None]], TurnTimers]
    _absences: AbsenceTimers
    _on_end: Callable[[FinishedMatch], None]
    _on_bug: Callable[[Exception], None]
    _most_moves: int
    _on_too_long: Callable[[], None]

    def __post_init__(self) -> None:
        self.terms = self.opening.terms
        self.match = Match(self.game, seed_of(self.opening.secret, self.opening.shares))
        self.turn_timers = self._new_timers(self.match, self._make)
        self._resigned: tuple[int, ...] = ()
        self._made: list[list[Any]] = [[] for _ in self.terms.seats]
        """Each seat's moves, by decision."""
        self.own_moves = [0] * len(self.terms.seats)
        """How many of them its player has sent."""

    def replay(self, moves: Iterable[tuple[int, bytes, int]], resigned: tuple[int, ...]) -> None:
        self._resigned = resigned
        for seat, packed, by_bot in moves:
            move = self.game.read_move(unpack(packed))
            self.match.play(seat, move)
            self._made[seat].append(move)
            self.own_moves[seat] += not by_bot

    def snapshot(self, number: int | None) -> Snapshot:
        match = self.match
        skipped = max(0, len(match.events) - SNAPSHOT_EVENTS)
        return Snapshot(
            self.terms,
            number,
            tuple(match.answered),
            match.public,
            None if number is None else match.private(number),
            match.events[skipped:],
            self.turn_timers.clocks(),
            skipped,
            practice=self.opening.practice,
        )

    def answer(self, number: int, play: Play) -> bool:
        """Make a player's move. False if it was sent before, and made then."""
        move = self.game.read_move(play.move)
        if play.decision == self.match.answered[number]:
            try:
                self._make(number, move, own=True)
            except IllegalMove:
                raise
            except Exception as error:
                self._on_bug(error)
            return True
        made = self._made[number]
        if 0 <= play.decision < len(made) and made[play.decision] == move:
            return False
        raise NopError(
            N_("That decision is not open, so the move was not made."), code=ErrorCode.STALE
        )

    def resign(self, number: int) -> None:
        self._resigned += (number,)
        self._journal.resign(self.terms.match, self._resigned)
        if winners := outcome(self.game, self.match.public, self.terms, self._resigned):
            self._finish(winners)

    def _make(self, number: int, move: Any, own: bool = False) -> None:
        game, match, before = self.game, self.match, self.match.state
        events = match.play(number, move)
        self._made[number].append(move)
        self.own_moves[number] += own
        after, seq = match.state, len(match.moves)
        public = game.public(after)
        update = pack_update(seq, number, diff(game.public(before), public), events)
        self._journal.add_move(self.terms.match, seq, number, pack(move), 0 if own else 1)
        self._announcer.move(update, game, before, after)
        if game.winners(public):
            self._finish(outcome(game, public, self.terms, self._resigned))
        elif seq >= self._most_moves:
            self._on_too_long()
        else:
            if self.turn_timers.needed:
                self.turn_timers.moved(number)
            if self._absences.needed:
                self._absences.moved(number, match)

    def _finish(self, winners: tuple[int, ...]) -> None:
        opening, terms, moves = self.opening, self.terms, tuple(self.match.moves)
        ended, scores = int(self._clock.wall_time()), self.game.scores(self.match.public)
        transcript = Transcript(
            terms,
            opening.secret,
            opening.shares,
            moves,
            self._resigned,
            winners,
            ended,
            practice=opening.practice,
        )
        names = tuple(party.name for party in terms.seats)
        summary = PastMatch(terms.match, terms.table, terms.game, names, scores, winners, ended)
        own = tuple(self.own_moves)
        others = tuple(made - sent for made, sent in zip(self.match.answered, own, strict=True))
        self._on_end(FinishedMatch(transcript, summary, opening.keys, (), own, others))
