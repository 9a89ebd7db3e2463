"""Each game's table in the browser: a module here, and a template and style sheet of its name.

A module has `CUES`, the page's sentence for each cue of a prompt; `SIGNS`, its words for the
terminal's signs that it does not draw; `obey`, which carries out the table's own intents and gives
whatever is to be inspected; `art`, a card's picture; `COVER` and `PRIZE`, the pictures for the
lobby and the result; and `HELPERS`, for its template.
"""

from importlib import import_module
from types import ModuleType

from nopclient.model.table.match import MatchModel


def game_module(game: str) -> ModuleType:
    return import_module(f"{__name__}.{game}")


def game_page(model: MatchModel) -> ModuleType:
    return game_module(model.view.game.name)
