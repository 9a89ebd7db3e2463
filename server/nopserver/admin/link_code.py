"""The subcommand of `nopadmin` that brings back a player who has lost their devices."""

import click

from nopcore.protocol.players import AskCodeFor, LinkCode
from nopserver.admin.link import AdminLink


@click.command("link")
@click.argument("name")
@click.pass_obj
def link_code(link: AdminLink, name: str) -> None:
    """Print a code that makes a new device that player's."""
    answer = link.ask(AskCodeFor(name), LinkCode)
    click.echo(answer.code)
    click.echo(
        f"They come in under their name, say that it is theirs, and type this code."
        f" It works once, within {answer.seconds // 60} minutes."
    )
