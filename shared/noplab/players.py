"""Who makes a seat's moves in the lab: a bot of some level, or a user's own callable."""

import importlib
import sys
import traceback
from collections.abc import Callable
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import Any

from nopcore import bots
from nopcore.describe import Json, describe_move, describe_turn
from nopcore.errors import NopError
from nopcore.match import Match
from nopcore.options import LEVELS
from nopcore.text import clean

Chooser = Callable[[], Any]
"""Gives its seat's next move."""


def read_bot(text: str) -> str:
    """A level, or a `module:callable` that loads."""
    name = clean(text)
    if name.lower() in LEVELS:
        return name.lower()
    if ":" not in name:
        raise NopError(
            "There is no bot '{name}'. Choose from: {levels}; or name your own as module:callable.",
            name=name,
            levels=", ".join(LEVELS),
        )
    _load(name)
    return name


def seat_player(bot: str, match: Match, seat: int, rng: Random) -> Chooser:
    if bot in LEVELS:
        return lambda: bots.choose(bot, match.game, match.sight(seat), rng)
    return _OwnBot(bot, match, seat)


class _OwnBot:
    """A user's callable as a player. It sees each turn as `--json` shows it."""

    def __init__(self, name: str, match: Match, seat: int) -> None:
        self._name = name
        self._match = match
        self._seat = seat
        self._told = 0

    def __call__(self) -> Any:
        match, seat = self._match, self._seat
        legal, decision = match.legal(seat), match.answered[seat]
        events, self._told = match.events[self._told :], len(match.events)
        seq, private = len(match.moves), match.private(seat)
        turn = describe_turn(match.game, seq, seat, match.public, private, events, legal, decision)
        try:
            answer = _load(self._name)(turn)
        except (Exception, SystemExit) as error:
            raise NopError(
                "The bot {name} failed: {why}.", name=self._name, why=_why(error)
            ) from None
        # Described afresh, since the bot may have changed its own copy.
        for move in legal:
            if isinstance(answer, dict) and answer == describe_move(move, decision):
                return move
        raise NopError(
            'The bot {name} returned {answer}. Return one item of turn["legal"], unchanged.',
            name=self._name,
            answer=clean(repr(answer))[:120],
        )


@cache
def _load(name: str) -> Callable[[Json], object]:
    module, _, attribute = name.partition(":")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        loaded = importlib.import_module(module.removesuffix(".py"))
        found: object = reduce(getattr, attribute.split("."), loaded)
    except (Exception, SystemExit) as error:
        raise NopError(
            "The bot {name} cannot be loaded: {why}. "
            "For the function play in mybot.py in this folder, write mybot:play.",
            name=name,
            why=_why(error),
        ) from None
    if not callable(found):
        raise NopError("The bot {name} cannot be called. Name a function.", name=name)
    return found


def _why(error: BaseException) -> str:
    """An error and, in place of a traceback, the last line of the user's that it passed."""
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)[1:]
        if not frame.filename.startswith(("<", str(Path(traceback.__file__).parent)))
    ]
    where = f" ({Path(frames[-1].filename).name}, line {frames[-1].lineno})" if frames else ""
    return clean(f"{type(error).__name__}: {error}").rstrip(":.")[:300] + where
