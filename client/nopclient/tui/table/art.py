"""The pictures on the cards, read from `art.txt` beside each game's deck.

A line `== NAME` starts a picture. NAME is a card's English name, or `kind:` and a kind of card.
A picture with words in it may be drawn again in `locales/LANGUAGE/GAME-art.txt`.
"""

from functools import cache
from importlib.resources import files

from nopclient.i18n import LOCALES, language


def gallery(game: str) -> dict[str, tuple[str, ...]]:
    return _gallery(game, language())


@cache
def _gallery(game: str, code: str) -> dict[str, tuple[str, ...]]:
    text = files(f"nopcore.games.{game}").joinpath("art.txt").read_text("utf-8")
    if (redrawn := LOCALES / code / f"{game}-art.txt").exists():
        text += "\n" + redrawn.read_text("utf-8")
    pictures = {}
    for entry in f"\n{text}".split("\n== ")[1:]:
        name, *lines = entry.rstrip().split("\n")
        pictures[name] = tuple(lines)
    return pictures


def picture(game: str, name: str, kind: str) -> tuple[str, ...]:
    """A card's own picture; a card from a custom deck gets that of its kind."""
    pictures = gallery(game)
    return pictures.get(name) or pictures[f"kind:{kind}"]
