"""Each game's table, as the app draws it. A game has a package here, imported when first used."""

from importlib import import_module

from nopclient.model.match import MatchModel
from nopclient.tui.table.widget import GameTable


def table_for(model: MatchModel) -> GameTable:
    table: GameTable = import_module(f"{__name__}.{model.view.game.name}.table").TABLE(model)
    return table
