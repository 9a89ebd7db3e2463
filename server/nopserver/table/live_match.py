"""A match in play: each move is applied, journalled and announced, until there are winners."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nopcore.errors import ErrorCode, IllegalMove, NopError
from nopcore.games.interface import AnyGame
from nopcore.match import Match
from nopcore.protocol.codec import pack, pack_update, unpack
from nopcore.protocol.diff import diff
from nopcore.protocol.replies import Legal, PastMatch, Snapshot
from nopcore.protocol.requests import Play
from nopcore.protocol.table import PauseInfo
from nopcore.record import Handover, Transcript, outcome, seed_of
from nopcore.text import N_
from nopserver.store.rows import Opening, UnfinishedMatch
from nopserver.table.absence_timers import AbsenceTimers
from nopserver.table.announcer import Announcer
from nopserver.table.services import TableServices
from nopserver.table.turn_timers import TurnTimers

SNAPSHOT_EVENTS = 400


@dataclass(slots=True)
class FinishedMatch:
    """What a table's listeners are told when its match ends.

    `keys` are those who held the seats at the end; bots have none.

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
    earlier_keys: tuple[str, ...] = ()
    """Of those who had a seat, and lost it to a handover."""

    @property
    def taken_over(self) -> bool:
        """Whether a seat changed hands, which makes the match unrated."""
        return bool(self.transcript.handovers)


@dataclass(eq=False)
class LiveMatch:
    """The match that a table is playing.

    It ends by calling `_on_end`, `_on_bug` or, after too many moves, `_on_too_long`.
    """

    game: AnyGame
    opening: Opening
    _services: TableServices
    _announcer: Announcer
    _new_timers: Callable[[Match, Callable[[int, Any], None]], TurnTimers]
    _absences: AbsenceTimers
    _on_end: Callable[[FinishedMatch], None]
    _on_bug: Callable[[Exception], None]
    _on_too_long: Callable[[], None]

    def __post_init__(self) -> None:
        self._journal, self._most_moves = self._services.journal, self._services.limits.match_moves
        self.terms = self.opening.terms
        self.match = Match(self.game, seed_of(self.opening.secret, self.opening.shares))
        self.turn_timers = self._new_timers(self.match, self._make)
        self._resigned: tuple[int, ...] = ()
        self._made: list[list[Any]] = [[] for _ in self.terms.seats]
        """Each seat's moves, by decision."""
        self.own_moves = [0] * len(self.terms.seats)
        """How many of them its player has sent."""
        self.pause: PauseInfo | None = None
        self.handovers: tuple[tuple[Handover, str | None], ...] = ()
        """Each with the key of whoever took the seat."""

    @property
    def holders(self) -> list[tuple[int, str]]:
        """Everyone who has had a seat in the match, and so has seen its cards: seat and key."""
        held = [*enumerate(self.opening.keys), *((h.seat, key) for h, key in self.handovers)]
        return [(seat, key) for seat, key in held if key is not None]

    def took(self, key: str) -> bool:
        return any(taker == key for _, taker in self.handovers)

    def hand_over(self, number: int, key: str | None, name: str = "") -> None:
        """With no key, the seat goes back to its bot. A seat that had resigned may win again."""
        self.handovers += ((Handover(number, len(self.match.moves), name), key),)
        if key is not None:
            self._journal.add_player(self.terms.match, key)
        if number in self._resigned:
            self._resigned = tuple(seat for seat in self._resigned if seat != number)
            self._journal.resign(self.terms.match, self._resigned)

    def review_timers(self) -> bool:
        """True if clocks have started anew."""
        if self.pause is None:
            return self.turn_timers.review()
        self.turn_timers.hold()
        return False

    def replay(self, stored: UnfinishedMatch) -> None:
        self._resigned = stored.resigned
        self.pause, self.handovers = stored.notes.pause, stored.notes.handovers
        for seat, packed, by_bot in stored.moves:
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

    def legal(self, number: int) -> Legal:
        moves = [] if self.pause else self.match.legal(number)
        return Legal(self.terms.match, self.match.answered[number], moves)

    def answer(self, number: int, play: Play) -> bool:
        """Make a player's move. False if it was sent before, and made then."""
        move = self.game.read_move(play.move)
        if play.decision == self.match.answered[number]:
            if self.pause is not None:
                paused = N_("The match is paused, so the move was not made.")
                raise NopError(paused, code=ErrorCode.PAUSED)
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
            if self._announcer.sends_legal:
                still_open = set(game.to_act(game.public(before))) - {number}
                for seat in set(match.to_act) - still_open:
                    self._announcer.legal(seat, self)
            if self.turn_timers.needed:
                self.turn_timers.moved(number)
            if self._absences.needed:
                self._absences.moved(number, match)

    def _finish(self, winners: tuple[int, ...]) -> None:
        opening, terms, moves = self.opening, self.terms, tuple(self.match.moves)
        ended, scores = int(self._services.clock.wall_time()), self.game.scores(self.match.public)
        transcript = Transcript(
            terms,
            opening.secret,
            opening.shares,
            moves,
            self._resigned,
            winners,
            ended,
            practice=opening.practice,
            handovers=tuple(handover for handover, _ in self.handovers),
        )
        names, keys = tuple(holder.name for holder in transcript.players), list(opening.keys)
        for handover, key in self.handovers:
            keys[handover.seat] = key
        summary = PastMatch(terms.match, terms.table, terms.game, names, scores, winners, ended)
        own = tuple(self.own_moves)
        others = tuple(made - sent for made, sent in zip(self.match.answered, own, strict=True))
        finished = FinishedMatch(transcript, summary, tuple(keys), (), own, others)
        finished.earlier_keys = tuple(key for _, key in self.holders if key not in keys)
        self._on_end(finished)
