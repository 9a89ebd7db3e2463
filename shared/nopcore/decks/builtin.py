"""The deck that comes with each game."""

from functools import cache
from importlib.resources import files

from nopcore.decks.read import read_deck
from nopcore.games.deck import Deck
from nopcore.options import BUILT_IN


@cache
def builtin_deck(game: str) -> Deck:
    return read_deck(files(f"nopcore.games.{game}").joinpath("deck.csv").read_bytes(), BUILT_IN)
