"""The verdict on one move. It takes a seat's `Sight` and nothing else, so hindsight has no part.

The search of the `hard` bot names the best move. The move played is then compared with it on
fresh deals: on the deals that chose it, the best move would be flattered by its own luck.
"""

from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any

from nopcore.bots.hints import best_move
from nopcore.bots.search import Steps, roll_out
from nopcore.games.critic import Critic
from nopcore.games.interface import AnyGame, AnySight
from nopcore.games.planner import Planner
from nopcore.review.result import Decision

FIRST_LOOK = 24
"""Deals before a comparison may stop. Each later look comes after half as many again."""
CONFIDENCE = 2.5
"""The standard errors by which a move must be worse, to be called so."""
LEAST_LOSS = 0.01
"""Less than this is within the error of the evaluation itself, however many deals agree."""
LEAST_LOSS_OF_A_GUESS = 0.03
"""The search supposes how a rival makes a secret choice, and may suppose wrongly."""
PRECISION = 0.12
"""A loss is known well enough once its standard error is this share of it."""
DIGITS = 4


def judging(game: AnyGame, sight: AnySight, move: Any, seq: int = 0) -> Steps[Decision]:
    """Judge any legal move of a seat that has a decision open, as a review does."""
    best = yield from best_move(game, sight)
    sight = game.untimed(sight)
    critic = game.critic(sight)
    good = Decision(seq, sight.seat, move, move, guess=critic.guess)
    if critic.alike(move, best):
        return good
    reason, rng = critic.reason(move, best), Random(1)
    least = 0.0 if reason.certain else LEAST_LOSS_OF_A_GUESS if critic.guess else LEAST_LOSS
    planner = game.planner(sight, rng)
    loss, error = yield from _compare(game, planner, critic, sight.seat, (best, move), least, rng)
    if not reason.certain and (loss < least or loss <= CONFIDENCE * error):
        return good
    loss = max(round(loss, DIGITS), 10**-DIGITS)
    return Decision(seq, sight.seat, move, best, loss, reason, critic.guess)


def _compare(
    game: AnyGame,
    planner: Planner[Any, Any],
    critic: Critic[Any],
    seat: int,
    moves: tuple[Any, Any],
    least: float,
    rng: Random,
) -> Steps[tuple[float, float]]:
    """By how much the first move beats the second, and the standard error of that.

    Both meet the same deals with the same luck.
    """
    gains: list[float] = []
    luck, work, next_look = Random(), critic.effort * planner.work, FIRST_LOOK
    while True:
        state, seed, results = planner.deal(rng), rng.getrandbits(32), []
        for move in moves:
            luck.seed(seed)
            result, played = roll_out(game, planner, state, seat, move, luck)
            results.append(result)
            work -= played
            yield
        gains.append(critic.stake * (results[0] - results[1]))
        spent = work <= 0 and len(gains) >= FIRST_LOOK
        if spent or len(gains) == next_look:
            mean, error = fmean(gains), stdev(gains) / sqrt(len(gains))
            if spent or mean + CONFIDENCE * error < least or error <= PRECISION * mean:
                return mean, error
            next_look += next_look // 2
