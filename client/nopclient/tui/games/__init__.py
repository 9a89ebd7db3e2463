"""Each game's table, as the app draws it. A game has a package here, imported when first used."""

from importlib import import_module

from nopclient.connection.view import MatchView
from nopclient.games.interface import Deed
from nopclient.model.table.match import MatchModel
from nopclient.tui.table.widget import GameTable


def table_for(model: MatchModel) -> GameTable:
    table: GameTable = import_module(f"{__name__}.{model.view.game.name}.table").TABLE(model)
    return table


def deed_picture(view: MatchView, deed: Deed) -> tuple[tuple[str, ...], str]:
    """For the result: a picture at most 12 columns wide, and its ink."""
    deeds = import_module(f"{__name__}.{view.game.name}.deeds")
    lines, ink = deeds.picture(view, deed)
    return lines, ink
