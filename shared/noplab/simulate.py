"""Turns the arguments of `noplab simulate` into an experiment, and runs it."""

import sys
from collections.abc import Iterable
from contextlib import closing, redirect_stdout
from pathlib import Path

from nopcore.decks.builtin import builtin_deck
from nopcore.decks.read import load_deck
from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.deck import Deck
from nopcore.options import settle, split_pairs
from noplab.experiment import Experiment, Totals
from noplab.players import read_bot
from noplab.workers import cores, run_batches


def deck_for(game: str, path: Path | None) -> Deck:
    deck = builtin_deck(game) if path is None else load_deck(path)
    if deck.game != game:
        raise NopError(
            "The deck {name} is for {its}, not {game}. Name that game, or another deck.",
            name=deck.name,
            its=deck.game,
            game=game,
        )
    return deck


def seats_allowed(deck: Deck) -> range:
    kind = GAMES[deck.game]
    return range(kind.seat_range[0], kind.most_seats(deck) + 1)


def spell_seats(seats: range) -> str:
    return f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else str(seats[0])


def plan(
    deck: Deck, players: int | None, bots: str, options: Iterable[str], seed: int
) -> Experiment:
    kind, allowed = GAMES[deck.game], seats_allowed(deck)
    values = settle(kind.options, split_pairs(options))
    with redirect_stdout(sys.stderr):
        named = [read_bot(bot) for bot in bots.split(",")]
    seats = max(len(named), allowed[0]) if players is None else players
    if seats not in allowed:
        raise NopError(
            "{game} with the {deck} deck is for {allowed} players, not {seats}.",
            game=kind.title,
            deck=deck.name,
            allowed=spell_seats(allowed),
            seats=seats,
        )
    if len(named) > seats:
        raise NopError(
            "That is {count} bots for {seats} players. Name fewer, or raise --players.",
            count=len(named),
            seats=seats,
        )
    seating = tuple(named[seat % len(named)] for seat in range(seats))
    return Experiment(kind(deck, values, seats), seating, seed)


def run_experiment(experiment: Experiment, matches: int, jobs: int | None) -> Totals:
    """Play the matches, with a progress bar if standard error is a terminal."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    totals = Totals()
    progress = Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    with progress, closing(run_batches(experiment, matches, jobs or cores())) as batches:
        task = progress.add_task("Playing", total=matches)
        for batch in batches:
            totals.add(batch)
            progress.advance(task, batch.matches)
    return totals
