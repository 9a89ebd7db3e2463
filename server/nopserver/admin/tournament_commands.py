"""`nopadmin tournament`, and its subcommands."""

import sys

import click

from nopcore.games import GAMES
from nopcore.options import split_pairs
from nopcore.protocol import tournaments as asks
from nopserver.admin import standings_output
from nopserver.admin.client import AdminClient

_ROUND = click.IntRange(1, asks.MOST_ROUNDS)


def _given(context: click.Context, parameter: click.Parameter, name: str) -> str:
    if not name.strip():
        raise click.UsageError("Give the tournament's name.")
    return name


named = click.argument("name", callback=_given)


@click.group()
def tournament() -> None:
    """Run a tournament or a league.

    \b
    nopadmin tournament create Friday --game nop --format swiss
    nopclient connect HOST --tournament Friday     (or players enter in the lobby)
    nopadmin tournament start Friday
    nopadmin tournament standings Friday
    """


@tournament.command()
@named
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), required=True)
@click.option(
    "--format",
    "kind",
    type=click.Choice([kind.value for kind in asks.TournamentFormat], case_sensitive=False),
    required=True,
    help="A league is a round robin whose matches are played whenever their players meet.",
)
@click.option("--rounds", type=_ROUND, help="By default, as many as the entrants need.")
@click.option("--seats", type=int, help="The size of table to aim for, 3 to 5.  [default: 4]")
@click.option(
    "--wait",
    type=int,
    default=asks.WAIT_SECONDS,
    show_default=True,
    metavar="SECONDS",
    help="Whoever has not come to their table by then forfeits.",
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="K=V",
    help="An option of every table, such as target=5, clock=30 or hints=on.",
)
@click.pass_obj
def create(
    client: AdminClient,
    name: str,
    game: str,
    kind: str,
    rounds: int | None,
    seats: int | None,
    wait: int,
    options: tuple[str, ...],
) -> None:
    """Open a tournament for entries."""
    asked = asks.CreateTournament(name, game, kind, rounds, seats, wait, split_pairs(options))
    click.echo(client.do(asked))


@tournament.command()
@named
@click.pass_obj
def start(client: AdminClient, name: str) -> None:
    """Seed the entrants, and call the first round."""
    click.echo(client.do(asks.StartTournament(name)))


@tournament.command()
@named
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.option(
    "--semicolons", is_flag=True, help="CSV for an Excel that writes 1,5, as in most of Europe."
)
@click.pass_obj
def standings(
    client: AdminClient, name: str, as_json: bool, as_csv: bool, semicolons: bool
) -> None:
    """Print the standings, the best first."""
    if as_json and (as_csv or semicolons):
        raise click.UsageError("Choose either --json or --csv.")
    report = client.ask(asks.AskTournaments(name), asks.TournamentReport)
    if as_json:
        click.echo(standings_output.as_json(report))
    elif as_csv or semicolons:
        sys.stdout.buffer.write(standings_output.as_csv(report, semicolons))
    else:
        click.echo("\n".join(standings_output.standings_lines(report)))


@tournament.command()
@named
@click.pass_obj
def rounds(client: AdminClient, name: str) -> None:
    """Print each round's tables, with their results."""
    report = client.ask(asks.AskTournaments(name), asks.TournamentReport)
    click.echo("\n".join(standings_output.rounds_lines(report)))


@tournament.command("list")
@click.pass_obj
def list_all(client: AdminClient) -> None:
    """List the tournaments."""
    listings = client.ask(asks.AskTournaments(), asks.Tournaments).tournaments
    click.echo("\n".join(map(standings_output.summary, listings)) or "There are no tournaments.")


@tournament.command()
@named
@click.argument("player")
@click.pass_obj
def enter(client: AdminClient, name: str, player: str) -> None:
    """Enter a player, also one who is late or has withdrawn."""
    click.echo(client.do(asks.SetEntrant(name, player, True)))


@tournament.command()
@named
@click.argument("player")
@click.pass_obj
def withdraw(client: AdminClient, name: str, player: str) -> None:
    """Withdraw a player. Their results stay."""
    click.echo(client.do(asks.SetEntrant(name, player, False)))


@tournament.command()
@named
@click.argument("number", type=_ROUND, metavar="ROUND")
@click.argument("order", nargs=-1, required=True, metavar="WINNER [SECOND]...")
@click.option("--tie", is_flag=True, help="Those who are named share the first place.")
@click.pass_obj
def result(client: AdminClient, name: str, number: int, order: tuple[str, ...], tie: bool) -> None:
    """Give or correct a table's result. Those left out share the next place."""
    click.echo(client.do(asks.SetResult(name, number, order, tie)))


@tournament.command()
@named
@click.argument("number", type=_ROUND, metavar="ROUND")
@click.argument("player")
@click.pass_obj
def replay(client: AdminClient, name: str, number: int, player: str) -> None:
    """Take back the result of a player's table, and call it again."""
    click.echo(client.do(asks.ReplayFixture(name, number, player)))


@tournament.command()
@named
@click.pass_obj
def pause(client: AdminClient, name: str) -> None:
    """Take a break: nobody is called, and nobody forfeits."""
    click.echo(client.do(asks.PauseTournament(name, True)))


@tournament.command()
@named
@click.pass_obj
def resume(client: AdminClient, name: str) -> None:
    """Go on after a pause."""
    click.echo(client.do(asks.PauseTournament(name, False)))


@tournament.command()
@named
@click.pass_obj
def end(client: AdminClient, name: str) -> None:
    """Finish it now, with the standings as they are."""
    click.echo(client.do(asks.EndTournament(name)))


@tournament.command()
@named
@click.pass_obj
def delete(client: AdminClient, name: str) -> None:
    """Forget one that has not started, or is over."""
    click.echo(client.do(asks.DeleteTournament(name)))
