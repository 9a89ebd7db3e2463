"""The subcommands of `nopadmin` that concern the whole server, and its records."""

import re
import time
from pathlib import Path

import click

from nopcore.errors import NopError
from nopcore.protocol import admin as asks
from nopcore.protocol.replies import History
from nopcore.text import clean
from nopserver.admin.backup import back_up
from nopserver.admin.client import AdminClient
from nopserver.moderation.acts import ACTS_SHOWN
from nopserver.moderation.announcements import MOST_MINUTES
from nopserver.store.admin_file import read_access


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("text", nargs=-1, required=True, metavar="TEXT")
@click.pass_obj
def announce(client: AdminClient, text: tuple[str, ...]) -> None:
    """Show a line to everyone, wherever they are."""
    click.echo(client.do(asks.Announce(clean(" ".join(text)))))


@click.command()
@click.option(
    "--in",
    "minutes",
    type=click.IntRange(0, MOST_MINUTES),
    metavar="MINUTES",
    help="Warn the players, and stop after so long. Without it, at once.",
)
@click.option("--cancel", is_flag=True, help="Call a planned stop off.")
@click.pass_obj
def stop(client: AdminClient, minutes: int | None, cancel: bool) -> None:
    """Stop the server, and tell the players that it is planned."""
    if cancel and minutes is not None:
        raise click.UsageError("Give either --in or --cancel.")
    click.echo(client.do(asks.PlanStop(None if cancel else minutes or 0)))


@click.command()
@click.option("--before", type=click.IntRange(1, 10**18), metavar="MATCH", help="List older ones.")
@click.pass_obj
def matches(client: AdminClient, before: int | None) -> None:
    """List the latest finished matches, with their numbers."""
    found = client.ask(asks.AskMatches(before), History).matches
    for match in reversed(found):
        scores = zip(match.players, match.scores, strict=True)
        result = ", ".join(f"{name} {score}" for name, score in scores)
        void = "  (void)" if match.void else ""
        click.echo(f"{match.match:5}  {_when(match.ended)}  {match.game:8}  {result}{void}")
    if not found:
        click.echo("No match has finished yet." if before is None else "There are no older ones.")


@click.command()
@click.argument("match")
@click.pass_obj
def void(client: AdminClient, match: str) -> None:
    """Take back a finished match's effect on the ratings."""
    if not (number := re.fullmatch("#?([0-9]{1,18})", match)):
        raise NopError("Give the match's number, which `nopadmin matches` lists.")
    click.echo(client.do(asks.VoidMatch(int(number[1]))))


@click.command()
@click.argument("new_dir", type=click.Path(readable=False, path_type=Path))
@click.pass_obj
def backup(client: AdminClient, new_dir: Path) -> None:
    """Copy the whole data folder while play goes on."""
    read_access(client.folder)
    target = new_dir.expanduser().resolve()
    back_up(client.folder, target)
    try:
        click.echo(client.do(asks.NoteBackup(clean(str(target)))))
    except NopError as error:
        click.echo(f"A backup is in {clean(str(target))}, but the server did not log it: {error}")


@click.command()
@click.option(
    "-n", "count", type=click.IntRange(1, ACTS_SHOWN), default=50, help="How many. Default: 50."
)
@click.pass_obj
def log(client: AdminClient, count: int) -> None:
    """List what admins did lately."""
    acts = client.ask(asks.AskActs(count), asks.ActLog).acts
    for act in acts:
        click.echo(f"{_when(act.at)}  {act.who}: {act.what}")
    if not acts:
        click.echo("No admin has done anything yet.")


def _when(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


COMMANDS = announce, stop, matches, void, backup, log
