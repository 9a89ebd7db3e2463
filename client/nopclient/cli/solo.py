"""`nopclient solo`: a match against bots, on a private server."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from nopclient.cli.flags import FILE, TableFlags, given_name, open_profile, table_flags
from nopclient.cli.launch import play
from nopclient.connection.plan import Plan
from nopclient.connection.solo import solo_table
from nopclient.i18n import (
    _,
)
from nopcore.errors import NopError


@click.command()
@table_flags
@click.option("--watch", is_flag=True, hidden=True)
@click.option("--deck", "decks", type=FILE, multiple=True, help="Play with a deck of your own.")
def solo(watch: bool, decks: tuple[Path, ...], **shared: Any) -> None:
    """Play against bots. The same command resumes a match that you left.

    \b
    nopclient solo --bots 3 --option level=hard
    nopclient solo --game vaticano --option side=shadows
    """
    flags = TableFlags(**shared)
    profile = open_profile(flags.lang)
    if watch:
        raise click.UsageError(_("A solo match has no spectators: leave out --watch."))
    if decks:
        flags = _with_own_deck(flags, decks)
    entrance = solo_table(flags.setup(), flags.table_name())
    play(Plan(profile, None, given_name(flags.name), entrance, decks), flags)


def _with_own_deck(flags: TableFlags, paths: Sequence[Path]) -> TableFlags:
    """Choose the first deck that suits the game, as whoever names one means to play with it."""
    from nopcore.decks.read import load_deck

    try:
        decks = [load_deck(path) for path in paths]
    except NopError as error:
        raise click.ClickException(_(error.template, **error.values)) from None
    for deck in decks:
        if flags.game in (None, deck.game):
            return replace(flags, game=deck.game, options=(f"deck={deck.name}", *flags.options))
    return flags
