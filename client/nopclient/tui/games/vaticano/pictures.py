"""Vaticano's pictures and colours. A custom card gets the picture of its side or its kind."""

from nopclient.tui.table.art import gallery, picture
from nopcore.games.vaticano.cards import Face
from nopcore.games.vaticano.game import Vaticano

Picture = tuple[str, ...]

ATTACK, DEFENCE, TREASURE, TURNED = "†", "◇", "◆", "↷"
ATTACK_INK, DEFENCE_INK = "red", "cyan"
SIDE_INKS = {"guards": "yellow", "shadows": "magenta"}


def portrait(face: Face) -> Picture:
    """Seven columns by four rows."""
    return picture(Vaticano.name, face.name, face.side)


def miniature(face: Face) -> Picture:
    """Three columns by three rows."""
    return picture(Vaticano.name, f"{face.name}, small", f"{face.side}, small")


def attack(kind: str) -> Picture:
    """Seven columns by three rows, like a defence. A card that lacks one shows nothing."""
    return picture(Vaticano.name, f"{kind}, weapon", "attack") if kind else ()


def defence(kind: str) -> Picture:
    return picture(Vaticano.name, f"{kind}, weapon", "defence") if kind else ()


def grave() -> Picture:
    return gallery(Vaticano.name)["kind:grave"]


def treasure() -> Picture:
    return gallery(Vaticano.name)["kind:treasure"]
