"""The kinds of bot that the arena takes: a level, a Python callable and a command."""

import os
import re
import shlex
import shutil
import sys
from abc import ABC, abstractmethod
from random import Random
from time import perf_counter
from typing import Any

from nopcore import bots
from nopcore.bots.own import SeatLines
from nopcore.errors import NopError
from nopcore.match import Match
from nopcore.options import LEVELS
from nopcore.text import clean
from noplab.arena.program import BotProgram, Forfeit, TooSlow
from noplab.players import check_module

START_MOVES = 3
"""A new process has the time of this many moves for its first, which is not timed."""
MOST_TIMEOUTS = 3
"""After so many matches in a row lost on time, a bot is not waited for again."""
_CALLABLE = re.compile(r"[\w.]+:[\w.]+")


class ArenaBot(ABC):
    """One bot, playing one match after another."""

    def __init__(self, name: str) -> None:
        self.name = name

    def begin(self, match: Match, seat: int, rng: Random) -> None:
        self._match, self._seat, self._rng = match, seat, rng

    @abstractmethod
    def move(self) -> tuple[Any, float | None]:
        """Its move, and the seconds that it took unless it had to start. Raises `Forfeit`."""

    def finish(self, winners: tuple[int, ...]) -> None:  # noqa: B027
        """Hear the result, which may be that of a forfeit."""

    def close(self) -> None:  # noqa: B027
        """Leave no process behind."""


class _LevelBot(ArenaBot):
    """A built-in bot."""

    def move(self) -> tuple[Any, float | None]:
        began, match = perf_counter(), self._match
        move = bots.choose(self.name, match.game, match.sight(self._seat), self._rng)
        return move, perf_counter() - began


class _CommandBot(ArenaBot):
    """A program that speaks `--json`. It is started for each match, as it would be online."""

    def __init__(self, name: str, command: list[str], seconds: float) -> None:
        super().__init__(name)
        self._command, self._seconds = command, seconds
        self._program: BotProgram | None = None
        self._timeouts = 0

    def begin(self, match: Match, seat: int, rng: Random) -> None:
        super().begin(match, seat, rng)
        self._lines, self._asked = SeatLines(match, seat), False

    def move(self) -> tuple[Any, float | None]:
        if self._timeouts >= MOST_TIMEOUTS:
            raise Forfeit(f"had run out of time {MOST_TIMEOUTS} times in a row")
        new = self._program is None
        program = self._program = self._program or BotProgram(self._command)
        if not self._asked:
            self._greet(program)
        line, self._asked, began = self._lines.view(), True, perf_counter()
        try:
            answer = program.ask(line, self._seconds * (START_MOVES if new else 1))
            took = perf_counter() - began
            if (move := self._lines.move_for(answer)) is None:
                raise Forfeit('answered with a move that is not in "legal"')
        except Forfeit as forfeit:
            self._timeouts = self._timeouts + 1 if isinstance(forfeit, TooSlow) else 0
            self._program = None
            program.close(patience=0)
            raise
        return move, None if new else took

    def _greet(self, program: BotProgram) -> None:
        """Send what comes before a match's first line."""

    def finish(self, winners: tuple[int, ...]) -> None:
        self._tell_result(winners)
        self.close()

    def _tell_result(self, winners: tuple[int, ...]) -> None:
        if self._program is not None and self._asked:
            self._timeouts = 0
            self._program.tell(self._lines.view() | {"legal": []})
            self._program.tell(self._lines.result(winners))

    def close(self) -> None:
        if self._program is not None:
            self._program.close()
            self._program = None


class _CallableBot(_CommandBot):
    """A Python callable. Its process lasts until it fails, as loading a model may take long."""

    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(name, [sys.executable, "-m", "noplab.arena.host", name], seconds)

    def _greet(self, program: BotProgram) -> None:
        program.tell({"type": "begin", "seed": self._rng.getrandbits(64)})

    def finish(self, winners: tuple[int, ...]) -> None:
        self._tell_result(winners)


def arena_bot(text: str, seconds: float) -> ArenaBot:
    """The bot that a user names. It has `seconds` for a move."""
    name = text.strip()
    if name.lower() in LEVELS:
        return _LevelBot(name.lower())
    if _CALLABLE.fullmatch(name):
        check_module(name)
        return _CallableBot(name, seconds)
    try:
        command = [word.strip('"') for word in shlex.split(name, posix=os.name == "posix")]
    except ValueError as error:
        raise NopError("{bot} cannot be read: {why}.", bot=clean(name), why=error) from None
    if not command or shutil.which(command[0]) is None:
        raise NopError(
            "There is no bot or program '{name}'. Choose from: {levels}; or name your own as "
            "module:callable, or as a command such as 'python mybot.py'.",
            name=clean(command[0] if command else ""),
            levels=", ".join(LEVELS),
        )
    return _CommandBot(name, command, seconds)
