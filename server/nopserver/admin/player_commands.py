"""The subcommands of `nopadmin` that look at players, or act on one."""

import json
from collections.abc import Callable

import click
import msgspec
from rich.cells import cell_len, set_cell_size

from nopcore.protocol import admin as asks
from nopcore.protocol.players import AskCodeFor, LinkCode
from nopcore.protocol.requests import Command
from nopcore.text import clean, fold
from nopserver.admin.client import AdminClient


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.pass_obj
def who(client: AdminClient, as_json: bool) -> None:
    """List who is online and where, and who is banned or muted."""
    found = client.ask(asks.AskWho(), asks.Who)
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
@click.option("--address", is_flag=True, help="Also keep out everyone else at their address.")
@click.pass_obj
def ban(client: AdminClient, name: str, address: bool) -> None:
    """Send a player off, and keep all their devices out."""
    click.echo(client.do(asks.Ban(clean(name), address)))


@click.command()
@click.argument("old")
@click.argument("new")
@click.pass_obj
def rename(client: AdminClient, old: str, new: str) -> None:
    """Give a player another name."""
    click.echo(client.do(asks.RenamePlayer(clean(old), clean(new))))


@click.command("link")
@click.argument("name")
@click.pass_obj
def link_code(client: AdminClient, name: str) -> None:
    """Print a code that makes a new device that player's."""
    answer = client.ask(AskCodeFor(clean(name)), LinkCode)
    click.echo(answer.code)
    click.echo(
        f"They come in under their name, say that it is theirs, and type this code."
        f" It works once, within {answer.seconds // 60} minutes."
    )


def _on_a_name(word: str, request: Callable[[str], Command], about: str) -> click.Command:
    @click.command(word, help=about)
    @click.argument("name")
    @click.pass_obj
    def command(client: AdminClient, name: str) -> None:
        click.echo(client.do(request(clean(name))))

    return command


COMMANDS = (
    who,
    ban,
    rename,
    link_code,
    _on_a_name("kick", asks.Kick, "Send a player off. They may come in again."),
    _on_a_name("unban", asks.Unban, "Let a banned player, and their address, in again."),
    _on_a_name("mute", asks.Mute, "Stop a player's chat, messages and invitations."),
    _on_a_name("unmute", asks.Unmute, "Let a muted player chat again."),
    _on_a_name("grant", asks.Grant, "Make a player an admin, in the app or on a phone."),
    _on_a_name("revoke", asks.Revoke, "Take the admin's role away."),
)
