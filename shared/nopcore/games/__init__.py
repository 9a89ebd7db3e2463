"""The registry of games. Nothing outside a game's own folders knows it by name."""

from nopcore.errors import ErrorCode, NopError
from nopcore.games.interface import AnyGame
from nopcore.games.nop.game import Nop
from nopcore.games.vaticano.game import Vaticano
from nopcore.text import N_, clean

GAMES: dict[str, type[AnyGame]] = {game.name: game for game in (Nop, Vaticano)}
DEFAULT_GAME = next(iter(GAMES))


def find_game(name: str) -> type[AnyGame]:
    if name not in GAMES:
        raise NopError(
            N_("There is no game '{name}' here. Choose from: {choices}."),
            code=ErrorCode.GAME,
            name=clean(name),
            choices=", ".join(GAMES),
        )
    return GAMES[name]
