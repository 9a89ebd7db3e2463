"""A user's own bot: the lines that it is sent, and how a Python callable is given them."""

from collections.abc import Callable
from typing import Any

from nopcore.describe import (
    Json,
    describe_deck,
    describe_move,
    describe_result,
    describe_turn,
)
from nopcore.match import Match

OwnBot = Callable[[Json], Any]


class SeatLines:
    """The `--json` lines for one seat of a match that runs in this process."""

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._seat = match, seat
        self._told: int | None = None
        """How many events its lines have carried."""
        self._legal: list[Any] = []
        self._offered: list[object] = []

    def view(self) -> Json:
        """The next `view` line. The first has the deck."""
        match, seat, told = self._match, self._seat, self._told
        self._legal, self._told = match.legal(seat), len(match.events)
        line = describe_turn(
            match.game,
            sum(match.answered),
            seat,
            match.public,
            match.private(seat),
            match.events[told:],
            self._legal,
            match.answered[seat],
        )
        self._offered = line["legal"].copy()
        if told is None:
            line["deck"] = describe_deck(match.game.deck)
        return line

    def move_for(self, answer: object) -> Any | None:
        """The move that an answer to the last line names, if it names one."""
        decision = self._match.answered[self._seat]
        # The bot may have changed its copy of the moves, so that only says where to look first.
        likely = [self._legal[self._offered.index(answer)]] if answer in self._offered else []
        named = (move for move in likely + self._legal if describe_move(move, decision) == answer)
        return next(named, None)

    def result(self, winners: tuple[int, ...]) -> Json:
        return describe_result(self._match.game, self._match.public, self._seat, winners)


class PythonBot:
    """Hands one seat's lines to a callable, through one match."""

    def __init__(self, choose: OwnBot) -> None:
        self._choose = choose
        self._deck: Json | None = None
        self._history: list[Json] = []
        self._told = 0

    def note(self, line: Json) -> None:
        """Take in a `view` line."""
        self._deck = line.get("deck", self._deck)
        self._history += line["events"]

    def choose(self, line: Json) -> object:
        """The bot's answer to the line that was last noted."""
        news, self._told = self._history[self._told :], len(self._history)
        known = {"events": news, "history": self._history.copy(), "deck": self._deck}
        return self._choose(line | known)

    def finish(self, result: Json) -> None:
        if (on_result := getattr(self._choose, "on_result", None)) is not None:
            on_result(result)
