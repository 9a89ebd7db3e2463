"""The deck that comes with each game."""

import csv
from functools import cache
from importlib.resources import files

import msgspec

from nopcore.decks.deck import Deck
from nopcore.games import GAMES
from nopcore.options import BUILT_IN


@cache
def builtin_deck(game: str) -> Deck:
    text = files(f"nopcore.games.{game}").joinpath("deck.csv").read_text("utf-8")
    rows = [
        {k: v.split() if k == "icons" else v for k, v in row.items() if v}
        for row in csv.DictReader(text.splitlines())
    ]
    typed = [msgspec.convert(row, GAMES[game].row_type, strict=False) for row in rows]
    return Deck(game, BUILT_IN, tuple(msgspec.json.decode(msgspec.json.encode(typed))))
