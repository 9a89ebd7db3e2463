"""The films that a player made, as the result shows them."""

from nopclient.connection.view import MatchView
from nopclient.games.interface import Deed
from nopclient.tui.games.nop.faces import art


def picture(view: MatchView, deed: Deed) -> tuple[tuple[str, ...], str]:
    return art(view, deed.card, large=False), "yellow"
