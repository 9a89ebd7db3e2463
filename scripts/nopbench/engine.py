"""Measures the speed of the rules and the lab, in this process."""

from collections.abc import Iterator
from random import Random, choice
from time import process_time

from nopbench.config import RunConfig
from nopbench.measurements import Measurement, measurement
from nopcore.decks.builtin import builtin_deck
from nopcore.describe import Json
from nopcore.games import GAMES
from nopcore.games.interface import AnyGame
from nopcore.match import Match
from noplab.experiment import Experiment


def engine(config: RunConfig) -> Iterator[Measurement]:
    """Random moves on one core, with deals, legal moves, views and events"""
    for name, kind in GAMES.items():
        game = kind(builtin_deck(name), {}, min(4, kind.seat_range[-1]))
        rates = [_moves_a_second(game, Random(seed)) for seed in range(config.rounds)]
        yield measurement(f"{kind.title}, {game.seats} players", rates, "/s", at_least=30_000)


def lab(config: RunConfig) -> Iterator[Measurement]:
    """A one-line Python bot in both seats, beside the built-in random"""
    for name, kind in GAMES.items():
        game = kind(builtin_deck(name), {}, 2)
        ratios = [
            _seconds_a_move(game, f"{__name__}:one_line_bot") / _seconds_a_move(game, "random")
            for _ in range(config.rounds)
        ]
        yield measurement(f"Time a move, {kind.title}", ratios, "×", at_most=4)


def one_line_bot(turn: Json) -> object:
    return choice(turn["legal"])


def _seconds_a_move(game: AnyGame, bot: str) -> float:
    began = process_time()
    lengths = Experiment(game, (bot, bot), 0).run(range(100)).counts["moves"]
    return (process_time() - began) / sum(lengths.elements())


def _moves_a_second(game: AnyGame, rng: Random) -> float:
    moves, began = 0, process_time()
    while process_time() - began < 0.5:
        match = Match(game, rng.randbytes(32))
        while seats := match.to_act:
            match.play(seats[0], rng.choice(match.legal(seats[0])))
        moves += len(match.moves)
    return moves / (process_time() - began)
