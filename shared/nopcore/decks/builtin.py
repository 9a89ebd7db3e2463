"""The deck that comes with each game."""

from functools import cache
from importlib.resources import files

from nopcore.decks.read import read_deck
from nopcore.games import find_game
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame
from nopcore.options import BUILT_IN


def builtin_deck(game: str) -> Deck:
    """The game's `deck.csv`, as the newest version of its rules reads it."""
    return _read(find_game(game))


@cache
def _read(kind: type[AnyGame]) -> Deck:
    data = files(f"nopcore.games.{kind.name}").joinpath("deck.csv").read_bytes()
    return read_deck(data, BUILT_IN)
