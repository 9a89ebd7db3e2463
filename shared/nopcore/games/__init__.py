"""The registry of games. Nothing outside a game's own folders knows it by name."""

from nopcore.errors import ErrorCode, NopError
from nopcore.games.interface import AnyGame
from nopcore.games.nop.game import Nop
from nopcore.games.vaticano.game import Vaticano
from nopcore.text import N_, clean

VERSIONS: dict[tuple[str, int], type[AnyGame]] = {}
"""Every version of every game's rules, by name and version."""
GAMES: dict[str, type[AnyGame]] = {}
"""The newest version of each game, by name. New matches are played by it."""


def register(*kinds: type[AnyGame]) -> None:
    """Add versions of games, in any order."""
    for kind in kinds:
        if VERSIONS.setdefault((kind.name, kind.version), kind) is not kind:
            raise ValueError(f"There is already a version {kind.version} of {kind.name}.")
        if kind.version >= GAMES.get(kind.name, kind).version:
            GAMES[kind.name] = kind


register(Nop, Vaticano)
DEFAULT_GAME = next(iter(GAMES))


def find_game(name: str, version: int | None = None) -> type[AnyGame]:
    """A game's rules: the newest, or the `version` that a match's terms name."""
    if name not in GAMES:
        raise NopError(
            N_("There is no game '{name}' here. Choose from: {choices}."),
            code=ErrorCode.GAME,
            name=clean(name),
            choices=", ".join(GAMES),
        )
    if version is not None and (name, version) not in VERSIONS:
        raise NopError(
            N_("This match uses version {theirs} of the rules, and this program has {ours}."),
            code=ErrorCode.VERSION,
            theirs=version,
            ours=", ".join(str(number) for game, number in sorted(VERSIONS) if game == name),
        )
    return GAMES[name] if version is None else VERSIONS[name, version]
