"""A game's fitted networks: those that it ships, and those that `noplab fit` made for a deck."""

import os
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import msgspec
import platformdirs

from nopcore.errors import NopError
from nopcore.files import read_private
from nopcore.games.deck import Deck
from nopcore.games.network import Network
from nopcore.text import N_, clean

FOLDER_VARIABLE = "NOP_WEIGHTS"
FORMAT = 1
"""Raised whenever a game's features change, as older weights would misread them."""
FILE_BYTES = 4 << 20


class TableWeights(msgspec.Struct, frozen=True, omit_defaults=True):
    """The networks for one number of seats.

    `chances` reads `Game.features`, and `moves` reads `Game.outlooks`, if the game has them.
    """

    chances: Network
    moves: Network | None = None

    @property
    def inputs(self) -> tuple[int, int]:
        return self.chances.inputs, self.moves.inputs if self.moves else 0


class Weights(msgspec.Struct, frozen=True):
    """A file of weights. `deck` is a digest, and `tables` go by the number of seats."""

    format: int
    game: str
    deck: str
    seed: int
    matches: int
    tables: dict[int, TableWeights]


def weights_for(deck: Deck, seats: int) -> TableWeights:
    """The weights that were fitted for a custom deck on this computer, or else the game's own."""
    shipped = shipped_weights(deck.game)
    usual = shipped.tables[seats]
    if deck.digest == shipped.deck:
        return usual
    path = fitted_path(deck)
    try:
        status = path.stat()
    except OSError:
        return usual
    try:
        if status.st_size > FILE_BYTES:
            raise ValueError("The file is too large")
        weights = _read(path, status.st_mtime_ns)
        fitted = weights.tables.get(seats, usual)
        if weights.deck != deck.digest:
            raise ValueError("They are for another deck")
        if weights.format != FORMAT or fitted.inputs != usual.inputs:
            raise ValueError("They are from another version")
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise NopError(
            N_("The weights in {path} cannot be used ({why}). Delete them, or fit them again."),
            path=clean(str(path)),
            why=clean(str(error))[:200],
        ) from None
    return fitted


def fitted_path(deck: Deck) -> Path:
    """Where a deck's weights are kept. A deck with any card changed has another path."""
    return fitted_folder() / f"{deck.game}-{deck.digest[:16]}.json"


def fitted_folder() -> Path:
    usual = platformdirs.user_data_path("noplab", appauthor=False) / "weights"
    return Path(os.environ.get(FOLDER_VARIABLE) or usual).absolute()


@cache
def shipped_weights(game: str) -> Weights:
    data = files(f"nopcore.games.{game}").joinpath("weights.json").read_bytes()
    return msgspec.json.decode(data, type=Weights)


@lru_cache(maxsize=8)
def _read(path: Path, modified: int) -> Weights:
    return msgspec.json.decode(read_private(path), type=Weights)
