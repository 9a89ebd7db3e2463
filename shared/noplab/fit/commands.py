"""The `noplab fit` and `noplab calibrate` commands."""

import json
import os
from importlib.util import find_spec
from pathlib import Path

import click
import msgspec

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.choose import deck_for, seats_allowed, spell_seats
from nopcore.describe import Json
from nopcore.errors import NopError
from nopcore.files import make_private_folder, write_private
from nopcore.games.deck import Deck
from nopcore.games.weights import FORMAT, Weights, fitted_path
from nopcore.text import clean
from noplab import flags
from noplab.fit.calibration import Calibration, summarise_tenths
from noplab.intervals import spell_interval
from noplab.progress import progress_bar
from noplab.simulate import plan
from noplab.summary import what_was_played
from noplab.workers import run_with_progress

MATCHES = 10_000
CUSTOM_MATCHES = 2000


@click.command()
@flags.game
@flags.deck
@click.option(
    "--matches",
    type=click.IntRange(1, 100_000),
    metavar="M",
    help="How much to play: each stage plays up to M matches. "
    f"Default: {MATCHES}, or {CUSTOM_MATCHES} with --deck.",
)
@click.option(
    "--seed", default=0, show_default=True, metavar="S", help="The same seed, the same weights."
)
@click.option(
    "--output", "-o", type=flags.FILE, help="Only write this new file, and do not put it to use."
)
def fit(game: str, path: Path | None, matches: int | None, seed: int, output: Path | None) -> None:
    """Fit the networks behind the bots and the chance to win, by self-play.

    With --deck, this computer's bots, hints and reviews use them for that deck from then on.
    Without it, the weights that the game ships are made again, as GAME-weights.json.

    \b
    Examples:
      noplab fit nop --deck mine.csv
      noplab fit vaticano
    """
    deck = deck_for(game, path)
    custom = deck.digest != builtin_deck(game).digest
    if find_spec("numpy") is None:
        raise NopError("Fitting needs NumPy. In the project's folder, run: pip install '.[fit]'")
    installs = custom and output is None
    output = fitted_path(deck) if installs else output or Path(f"{game}-weights.json")
    _check_writable(output, installs)
    weights = _fit(deck, seed, matches or (CUSTOM_MATCHES if custom else MATCHES), custom)
    write_private(output, msgspec.json.encode(weights) + b"\n")
    sizes = spell_seats(seats_allowed(deck))
    click.echo(f"Saved the weights for {sizes} players in {clean(str(output))}")
    if installs:
        click.echo(f"This computer now uses them for {deck.name}, until a card of it is changed.")


def _check_writable(output: Path, installs: bool) -> None:
    """Refuse an output that cannot be written, before the minutes of work."""
    if installs:
        make_private_folder(output.parent)
    elif output.exists():
        raise NopError("{file} exists. Name another with --output.", file=clean(str(output)))
    if not (output.parent.is_dir() and os.access(output.parent, os.W_OK)):
        raise NopError(
            "{folder} is not a folder that you can write in.", folder=clean(str(output.parent))
        )


def _fit(deck: Deck, seed: int, matches: int, custom: bool) -> Weights:
    # More threads only slow such small matrices, and would change the last digits.
    for library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(library, "1")
    from noplab.fit.fitting import Fit

    run, sizes = Fit(deck, seed, matches), seats_allowed(deck)
    with progress_bar("Fitting", sum(sum(run.planned(seats)) for seats in sizes)) as advance:
        tables = dict(run.tables(sizes, custom, advance))
    return Weights(FORMAT, deck.game, deck.digest, seed, matches, tables)


@click.command()
@flags.game
@flags.players
@flags.bots
@flags.matches(default=2000, type=click.IntRange(1, 100_000))
@flags.seed
@flags.options
@flags.deck
@flags.jobs
@flags.as_json
def calibrate(
    game: str,
    players: int | None,
    bots: str,
    matches: int,
    seed: int,
    options: tuple[str, ...],
    path: Path | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Compare the predicted chance to win with who really wins.

    It plays the same matches as simulate. Fitting never learns from those.

    \b
    Examples:
      noplab calibrate nop --players 4
      noplab calibrate nop --deck mine.csv --bots skilled
    """
    experiment = plan(deck_for(game, path), players, bots, options, seed)
    batches = run_with_progress(Calibration(experiment), matches, jobs)
    tenths = summarise_tenths(found for batch in batches for found in batch)
    played = experiment.game
    if as_json:
        summary = {**what_was_played(played, seed), "matches": matches, "tenths": tenths}
        click.echo(json.dumps(summary))
        return
    click.echo(f"{played.title}, {played.deck.name} deck")
    click.echo(f"Matches: {matches:,}. Players: {played.seats}. Seed: {seed}.\n")
    click.echo(f"{'Chance':<12}{'Matches':>8}{'Predicted':>11}{'Won':>8}{'95% interval':>18}")
    for tenth in tenths:
        click.echo(_line(tenth))
    gap = max(abs(tenth["real"] - tenth["predicted"]) for tenth in tenths)
    click.echo(f"\nThe widest gap is {100 * gap:.1f} points.")


def _line(tenth: Json) -> str:
    label = f"{tenth['from']:.0%} to {tenth['to']:.0%}"
    interval = spell_interval(tenth["interval"])
    shares = f"{tenth['predicted']:>11.1%}{tenth['real']:>8.1%}"
    return f"{label:<12}{tenth['matches']:>8,}{shares}{interval:>18}"
