"""The subcommands of `nopadmin` that look at players, or act on one."""

import json

import click
import msgspec
from rich.cells import cell_len, set_cell_size

from nopcore.protocol import admin as asks
from nopcore.text import fold
from nopserver.admin.link import AdminLink


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def who(link: AdminLink, as_json: bool) -> None:
    """List who is online and where, and who is banned or muted."""
    found = link.ask(asks.AskWho(), asks.Who)
    if as_json:
        keys = msgspec.to_builtins(found)
        del keys["type"]
        click.echo(json.dumps(keys))
        return
    width = max((cell_len(player.name) for player in found.players), default=0)
    for player in sorted(found.players, key=lambda player: fold(player.name)):
        where = f"{player.doing} at '{player.table}'" if player.table else "in the lobby"
        click.echo(f"{set_cell_size(player.name, width)}  {player.address:15}  {where}")
    if not found.players:
        click.echo("Nobody is online.")
    for title, names in ("Admins", found.admins), ("Banned", found.banned), ("Muted", found.muted):
        if names:
            click.echo(f"{title}: {', '.join(names)}")


@click.command()
@click.argument("name")
@click.pass_obj
def grant(link: AdminLink, name: str) -> None:
    """Let a player do the everyday acts from the app or a phone."""
    click.echo(link.do(asks.Grant(name)))


@click.command()
@click.argument("name")
@click.pass_obj
def revoke(link: AdminLink, name: str) -> None:
    """Take that role away."""
    click.echo(link.do(asks.Revoke(name)))


COMMANDS = who, grant, revoke
