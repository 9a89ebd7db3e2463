"""The games as a player meets them, with no drawing: their text, selection and lesson.

Each game of `nopcore` has a package of the same name here, which is imported when first used so
that the lobby opens quickly.
"""

from functools import cache
from importlib import import_module
from types import ModuleType

from nopclient.games.interface import GameText
from nopcore.games import GAMES


def part(game: str, module: str) -> ModuleType:
    return import_module(f"{__name__}.{game}.{module}")


@cache
def game_text(game: str) -> GameText:
    text: GameText = part(game, "text").TEXT
    return text


def game_title(name: str) -> str:
    """A game's title, or its bare name if a later server offers one that this client lacks."""
    return GAMES[name].title if name in GAMES else name
