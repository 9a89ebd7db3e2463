"""The `noplab` command."""

import io
import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import click

from nopcore import __version__, record
from nopcore.decks import write
from nopcore.decks.choose import deck_for, seats_allowed, spell_seats
from nopcore.decks.read import load_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.text import clean
from noplab import flags, records
from noplab.arena.command import arena
from noplab.fit.commands import calibrate, fit
from noplab.review import review
from noplab.simulate import plan, run_experiment
from noplab.summary import summarise


class _Commands(click.Group):
    """A command group that reports a failure in one sentence, with no traceback."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except NopError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            where = clean(str(error.filename or "The output cannot be written"))
            raise click.ClickException(f"{where}: {error.strerror}.") from None
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="noplab", message="%(prog)s %(version)s")
def main() -> None:
    """Try out decks and bots, and check and review match records.

    \b
    Examples:
      noplab simulate nop --players 4
      noplab arena nop --bots normal,hard,mybot:choose
      noplab deck export nop --output mine.csv
      noplab deck check mine.csv
      noplab verify match.json
      noplab review match.json

    \b
    To complete with Tab in bash (or zsh_source, fish_source):
      eval "$(_NOPLAB_COMPLETE=bash_source noplab)"
    """


@main.command()
@flags.game
@flags.players
@flags.bots
@flags.matches(default=1000, type=click.IntRange(1, 10**8))
@flags.seed
@flags.options
@flags.deck
@flags.jobs
@flags.as_json
@click.option(
    "--save",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save a record of each match there, to verify, review or replay.",
)
def simulate(
    game: str,
    players: int | None,
    bots: str,
    matches: int,
    seed: int,
    options: tuple[str, ...],
    path: Path | None,
    jobs: int | None,
    as_json: bool,
    folder: Path | None,
) -> None:
    """Play matches between bots, and report on them.

    \b
    Examples:
      noplab simulate nop --players 4 --deck mine.csv
      noplab simulate nop --option target=5 --option finish-round=on
      noplab simulate vaticano --bots mybot:play,normal --json
    """
    experiment = plan(deck_for(game, path), players, bots, options, seed, folder)
    totals = run_experiment(experiment, matches, jobs)
    if as_json:
        click.echo(json.dumps(summarise(experiment, totals)))
        return
    from rich.console import Console

    from noplab.report import report

    console = Console()
    for number, part in enumerate(report(experiment, totals)):
        if number:
            console.line()
        console.print(part)


@main.group()
def deck() -> None:
    """Export a deck to edit in a spreadsheet, and check the result."""


@deck.command()
@flags.game
@click.option("--deck", "path", type=flags.FILE, help="Tidy this deck instead.")
@click.option("--output", "-o", type=flags.FILE, help="A new file to write: .csv or .xlsx.")
def export(game: str, path: Path | None, output: Path | None) -> None:
    """Save a game's built-in deck, or print it as CSV.

    Prefer --output to >, which garbles the text in Windows PowerShell 5.

    \b
    Examples:
      noplab deck export nop --output mine.csv
      noplab deck export vaticano --output mine.xlsx
    """
    cards = deck_for(game, path)
    if output is None:
        click.echo(write.as_csv(cards), nl=False)
        return
    writer = {".csv": write.as_csv, ".xlsx": write.as_workbook}.get(output.suffix.lower())
    if writer is None:
        raise NopError("End the name of the output in .csv or .xlsx.")
    try:
        with output.open("xb") as file:
            file.write(writer(cards))
    except FileExistsError:
        raise NopError(
            "{file} exists, and may hold your cards. Choose another name.", file=clean(str(output))
        ) from None


@deck.command()
@click.argument("file", type=flags.FILE)
@click.option("--json", "as_json", is_flag=True, help="Print the game and the cards as read.")
def check(file: Path, as_json: bool) -> None:
    """Say how many can play with a deck, or list all its faults.

    FILE is xlsx, ods, CSV or TSV. Its columns tell which game it is for.

    \b
    Example:
      noplab deck check mine.xlsx
    """
    read = load_deck(file)
    seats = seats_allowed(read)
    if as_json:
        click.echo(json.dumps({"game": read.game, "most_seats": seats[-1], "cards": read.cards}))
        return
    game = GAMES[read.game](read, {}, seats[0])
    kinds = Counter(face.type for face in game.faces)
    counts = ", ".join(f"{count} {kind} cards" for kind, count in kinds.items())
    click.echo(f"{read.name} is a {game.title} deck for {spell_seats(seats)} players: {counts}.")


@main.command()
@click.argument("file", metavar="RECORD", type=flags.FILE)
def verify(file: Path) -> None:
    """Replay a match record, and check its deal, moves and result.

    \b
    Example:
      noplab verify match.json
    """
    loaded = records.read(file)
    match = record.verify(loaded)
    transcript, scores = loaded.transcript, match.game.scores(match.public)
    click.echo(
        f"Verified: {match.game.title} at the table {clean(transcript.terms.table[:100])}.\n"
        f"The deal follows from the pledged seed, and all {len(match.moves)} moves are legal."
    )
    for seat, holder in enumerate(transcript.players):
        end = ", won" * (seat in transcript.winners) + ", resigned" * (seat in transcript.resigned)
        click.echo(f"  {clean(holder.name[:100])}: {scores[seat]}{end}")
    for handover in transcript.handovers:
        taker = clean(handover.name[:100]) or "Its bot"
        click.echo(f"{taker} took over seat {handover.seat + 1} after move {handover.seq}.")


main.add_command(arena)
main.add_command(calibrate)
main.add_command(fit)
main.add_command(review)
