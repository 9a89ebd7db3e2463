"""`nopclient connect` and `nopclient discover`: the way to a server."""

import os
import shlex
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from nopclient.address import parse_address
from nopclient.cli.flags import (
    FILE,
    TableFlags,
    given_name,
    language_flag,
    open_profile,
    table_flags,
)
from nopclient.cli.launch import play
from nopclient.connection import run_loop
from nopclient.connection.plan import Plan
from nopclient.connection.session import Entrance
from nopclient.i18n import (
    _,
    ngettext,
)
from nopclient.storage.guest import discreetly, door_link, door_relay
from nopcore.files import read_password
from nopcore.games import DEFAULT_GAME
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.names import table_name
from nopcore.protocol.requests import Create, Join, Setup
from nopcore.protocol.tournaments import EnterTournament


@click.command()
@click.argument("address", nargs=-1, required=True, metavar="[KEY@]HOST[:PORT]")
@table_flags
@click.option("--watch", is_flag=True, help="Watch that table, and take no seat.")
@click.option(
    "--tournament", metavar="NAME", help="Enter it if it is open, wait, and play your next match."
)
@click.option("--code", default="", help="The join code of a private table.")
@click.option("--password-file", type=FILE, help="The server's password. Or set NOP_PASSWORD.")
@click.option("--guest", is_flag=True, hidden=True)
def connect(
    address: tuple[str, ...],
    watch: bool,
    tournament: str | None,
    code: str,
    password_file: Path | None,
    guest: bool,
    **shared: Any,
) -> None:
    """Join a server, and meet in its lobby.

    \b
    nopclient connect attic
    nopclient connect 192.168.1.20:6000 --name Anna
    nopclient connect attic --table Friday --seats 4 --bots 2
    nopclient connect attic --tournament Cup
    """
    click.get_current_context().meta["guest"] = guest
    flags = TableFlags(**shared)
    profile = open_profile(flags.lang, guest)
    password = read_password(password_file) if password_file else os.environ.get("NOP_PASSWORD", "")
    server = replace(parse_address(" ".join(address)), password=password)
    entrance = _entrance(flags, code, watch, tournament)
    relay, link_code = (door_relay(), door_link()) if guest else (None, "")
    with discreetly() if guest else nullcontext():
        name = given_name(flags.name)
        play(
            Plan(profile, server, name, entrance, guest=guest, relay=relay, link_code=link_code),
            flags,
        )


def _entrance(flags: TableFlags, code: str, watch: bool, tournament: str | None) -> Entrance | None:
    """Where the flags say to go on arrival, if anywhere."""
    setup = flags.setup()
    names_table = flags.table is not None or bool(code)
    describes_table = flags.game is not None or setup != Setup(DEFAULT_GAME)
    if tournament is not None:
        if names_table or describes_table or watch:
            raise click.UsageError(_("A tournament sets up its own tables: give only its name."))
        return EnterTournament(table_name(tournament), ready=True)
    if names_table:
        return Join(flags.table_name(), code, watch, None if code else setup)
    if watch:
        raise click.UsageError(_("--watch needs --table or --code."))
    return Create("", setup) if describes_table else None


@click.command()
@click.option(
    "--port",
    "ports",
    type=click.IntRange(1, 65535),
    multiple=True,
    default=[DEFAULT_PORT],
    show_default=True,
    help="The port to search. May be repeated.",
)
@language_flag
def discover(ports: tuple[int, ...], lang: str | None) -> None:
    """List the servers on the LAN."""
    from nopclient.connection import discovery

    open_profile(lang)
    servers = run_loop(discovery.discover(ports))
    if not servers:
        click.echo(_("No server answered. Ask the host for the address in its banner."))
    for server in servers:
        facts = [
            ngettext("{n} table", "{n} tables", server.tables),
            ngettext("{n} player", "{n} players", server.players),
            *([_("password")] if server.password else []),
        ]
        # On a line of its own, so that nobody pastes a stranger's text into a shell.
        click.echo(f"{server.name}: {', '.join(facts)}")
        click.echo(f"  nopclient connect {shlex.quote(str(server.address))}")
