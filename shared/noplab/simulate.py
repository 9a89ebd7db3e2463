"""Turns the arguments of `noplab simulate` into an experiment, and runs it."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path

from nopcore.decks.choose import game_with, seats_allowed
from nopcore.errors import NopError
from nopcore.games.deck import Deck
from nopcore.options import split_pairs
from noplab.experiment import Experiment, Totals
from noplab.players import read_bot
from noplab.workers import run_with_progress


def plan(
    deck: Deck,
    players: int | None,
    bots: str,
    options: Iterable[str],
    seed: int,
    folder: Path | None = None,
) -> Experiment:
    with redirect_stdout(sys.stderr):
        named = [read_bot(bot) for bot in bots.split(",")]
    seats = max(len(named), seats_allowed(deck)[0]) if players is None else players
    game = game_with(deck, seats, split_pairs(options))
    if len(named) > seats:
        raise NopError(
            "That is {count} bots for {seats} players. Name fewer, or raise --players.",
            count=len(named),
            seats=seats,
        )
    seating = tuple(named[seat % len(named)] for seat in range(seats))
    return Experiment(game, seating, seed, folder)


def run_experiment(experiment: Experiment, matches: int, jobs: int | None) -> Totals:
    totals = Totals()
    for batch in run_with_progress(experiment, matches, jobs):
        totals.add(batch)
    return totals
