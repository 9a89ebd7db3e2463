"""The flags that several commands take, and what they mean."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import click

from nopclient.i18n import (
    LANGUAGES,
    locale_language,
    set_language,
)
from nopclient.storage.guest import GuestProfile
from nopclient.storage.profile import Profile
from nopcore.games import DEFAULT_GAME, GAMES
from nopcore.options import split_pairs
from nopcore.protocol.names import player_name, table_name
from nopcore.protocol.requests import Setup

F = TypeVar("F", bound=Callable[..., Any])
GAME = click.Choice(list(GAMES), case_sensitive=False)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

language_flag = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language. By default, the one in your settings, else your locale's.",
)
plain_flag = click.option(
    "--plain", is_flag=True, help="Sentences and numbered choices, line by line."
)


def table_flags(command: F) -> F:
    """Give a command the flags of `TableFlags`."""
    flags = (
        click.option("--name", help="Play under this name. Each name has a key of its own."),
        language_flag,
        plain_flag,
        click.option("--json", "as_json", is_flag=True, help="JSON lines, for a bot."),
        click.option("--table", help="Go back to this table, or join it, or create it."),
        click.option("--game", type=GAME, help=f"A new table's game.  [default: {DEFAULT_GAME}]"),
        click.option("--seats", type=int, help="A new table's number of seats."),
        click.option("--bots", type=int, default=0, help="How many of those are bots."),
        click.option(
            "--option",
            "options",
            multiple=True,
            metavar="K=V",
            help="A new table's option, such as level=hard, pace=0, clock=30 or target=5.",
        ),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


@dataclass(frozen=True)
class TableFlags:
    """What `connect` and `solo` are told of the player, the front end and the table."""

    name: str | None
    lang: str | None
    plain: bool
    as_json: bool
    table: str | None
    game: str | None
    seats: int | None
    bots: int
    options: tuple[str, ...]

    def setup(self) -> Setup:
        return Setup(self.game or DEFAULT_GAME, self.seats, self.bots, split_pairs(self.options))

    def table_name(self) -> str:
        """Empty if no table was named."""
        return "" if self.table is None else table_name(self.table)


def given_name(flag: str | None) -> str:
    """The player's name from `--name`, or empty without that flag."""
    return "" if flag is None else player_name(flag)


def open_profile(lang: str | None, guest: bool = False) -> Profile:
    """The player's profile. From here on, sentences are in their language."""
    profile = GuestProfile() if guest else Profile()
    lang = lang or click.get_current_context().find_root().params["lang"]
    set_language(lang or profile.settings.current.language or locale_language())
    return profile
