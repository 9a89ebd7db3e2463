"""Who stood and who fell, as the result shows them."""

from nopclient.connection.view import MatchView
from nopclient.games.interface import Deed
from nopclient.games.vaticano.names import names_of
from nopclient.tui.games.vaticano import pictures


def picture(view: MatchView, deed: Deed) -> tuple[pictures.Picture, str]:
    if not deed.counts:
        return pictures.grave(), "faint"
    face = names_of(view.game).rules.faces[deed.card]
    return pictures.portrait(face), pictures.SIDE_INKS[face.side]
