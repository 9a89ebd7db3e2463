"""Who makes a seat's moves in the lab: a bot of some level, or a user's own callable."""

import importlib.util
import sys
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import Any

import nopcore
from nopcore import bots
from nopcore.bots.own import OwnBot, PythonBot, SeatLines
from nopcore.describe import Json
from nopcore.errors import NopError
from nopcore.match import Match
from nopcore.options import LEVELS
from nopcore.text import clean

_NOT_THE_USERS = [str(Path(file).parent) for file in (traceback.__file__, nopcore.__file__)]


class LabPlayer(ABC):
    """Whoever has one seat in one match."""

    @abstractmethod
    def move(self) -> Any: ...

    def finish(self, winners: tuple[int, ...]) -> None:  # noqa: B027
        """Hear the result."""


def read_bot(text: str) -> str:
    """The name of a level, or of a `module:callable` that loads. Anything else is refused."""
    name = clean(text)
    if name.lower() in LEVELS:
        return name.lower()
    if ":" not in name:
        raise NopError(
            "There is no bot '{name}'. Choose from: {levels}; or name your own as module:callable.",
            name=name,
            levels=", ".join(LEVELS),
        )
    load_bot(name)
    return name


def seat_player(bot: str, match: Match, seat: int, rng: Random) -> LabPlayer:
    if bot in LEVELS:
        return _LevelPlayer(bot, match, seat, rng)
    return _CallablePlayer(bot, match, seat)


class _LevelPlayer(LabPlayer):
    """A built-in bot."""

    def __init__(self, level: str, match: Match, seat: int, rng: Random) -> None:
        self._level, self._match, self._seat, self._rng = level, match, seat, rng

    def move(self) -> Any:
        match = self._match
        return bots.choose(self._level, match.game, match.sight(self._seat), self._rng)


class _CallablePlayer(LabPlayer):
    """A user's callable, in this process."""

    def __init__(self, name: str, match: Match, seat: int) -> None:
        self._name = name
        self._lines, self._bot = SeatLines(match, seat), PythonBot(load_bot(name))

    def move(self) -> Any:
        line = self._lines.view()
        self._bot.note(line)
        answer = self._call(self._bot.choose, line)
        if (move := self._lines.move_for(answer)) is None:
            raise NopError(
                'The bot {name} returned {answer}. Return one item of turn["legal"], unchanged.',
                name=self._name,
                answer=clean(repr(answer))[:120],
            )
        return move

    def finish(self, winners: tuple[int, ...]) -> None:
        self._call(self._bot.finish, self._lines.result(winners))

    def _call(self, method: Callable[[Json], object], line: Json) -> object:
        try:
            return method(line)
        except (Exception, SystemExit) as error:
            raise NopError(
                "The bot {name} failed: {why}.", name=self._name, why=why_it_failed(error)
            ) from None


def check_module(name: str) -> None:
    """Refuse a `module:callable` whose module is not there, without running any of it."""
    _look_here()
    package = name.partition(":")[0].partition(".")[0]
    if not package or importlib.util.find_spec(package) is None:
        raise _unloadable(name, f"No module named '{package}'")


def _look_here() -> None:
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)


def _unloadable(name: str, why: str) -> NopError:
    return NopError(
        "The bot {name} cannot be loaded: {why}. "
        "For the function play in mybot.py in this folder, write mybot:play.",
        name=name,
        why=why,
    )


@cache
def load_bot(name: str) -> OwnBot:
    module, _, attribute = name.partition(":")
    _look_here()
    try:
        loaded = importlib.import_module(module.removesuffix(".py"))
        found: object = reduce(getattr, attribute.split("."), loaded)
    except (Exception, SystemExit) as error:
        raise _unloadable(name, why_it_failed(error)) from None
    if not callable(found):
        raise NopError("The bot {name} cannot be called. Name a function.", name=name)
    return found


def why_it_failed(error: BaseException) -> str:
    """An error in one line, with the last place in the user's own code that it came through."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)[1:]
        if not frame.filename.startswith(("<", *_NOT_THE_USERS))
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return clean(f"{type(error).__name__}: {error}").rstrip(":.")[:300] + where
