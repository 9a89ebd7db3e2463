"""The arguments that several of `noplab`'s commands take."""

from functools import partial
from pathlib import Path

import click

from nopcore.games import GAMES
from nopcore.options import LEVELS, spell

FILE = click.Path(dir_okay=False, path_type=Path)
_OPTIONS = "; ".join(
    f"{name}: {', '.join(f'{option.name}={spell(option.default)}' for option in kind.options)}"
    for name, kind in GAMES.items()
)

game = click.argument("game", type=click.Choice(list(GAMES), case_sensitive=False))
players = click.option(
    "--players", type=int, metavar="N", help="Default: one for each bot, at least two."
)
bots = click.option(
    "--bots",
    default="normal",
    show_default=True,
    metavar="LEVEL,...",
    help=f"{', '.join(LEVELS)}, or your own module:callable. "
    "The list repeats to fill the seats, and rotates through them.",
)
matches = partial(
    click.option, "--matches", show_default=True, metavar="M", help="How many to play."
)
seed = click.option(
    "--seed", default=0, show_default=True, metavar="S", help="The same seed, the same report."
)
options = click.option(
    "--option", "options", multiple=True, metavar="K=V", help=f"A game's option. {_OPTIONS}."
)
deck = click.option("--deck", "path", type=FILE, help="A deck of your own.")
jobs = click.option(
    "--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes. Default: one a core."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
