"""The client's registry of games. Each is a package with `words`, `table` and `lesson` modules."""

from functools import cache
from importlib import import_module
from types import ModuleType

from nopclient.games.interface import GameText
from nopcore.games import GAMES

PACKAGES = {
    "nop": "nopclient.games.nop",
    "vaticano": "nopclient.games.vaticano",
}


def part(game: str, module: str) -> ModuleType:
    """Imported when first used, so that the lobby opens quickly and `--plain` needs no Textual."""
    return import_module(f"{PACKAGES[game]}.{module}")


@cache
def game_text(game: str) -> GameText:
    words: GameText = part(game, "text").TEXT
    return words


def game_title(name: str) -> str:
    """A later server may offer a game that this client does not know."""
    return GAMES[name].title if name in GAMES else name
