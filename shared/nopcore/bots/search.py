"""The `hard` bot: rollouts on the real engine, from deals that agree with what the seat has seen.

Every candidate is tried on the same deals with the same luck, so that a difference between two
is due to the moves. Work is counted in moves played, never in time, so a choice is repeatable.
"""

from collections.abc import Generator
from dataclasses import dataclass, field
from math import sqrt
from operator import mul, sub
from random import Random
from typing import Any, TypeVar

from nopcore.arithmetic import total
from nopcore.games.interface import AnyGame, AnySight
from nopcore.games.planner import Planner

T = TypeVar("T")
Steps = Generator[None, None, T]
"""Work that pauses every few milliseconds, so that an event loop can fit it in, and gives a `T`."""

FIRST_LOOK = 12
"""Deals before any candidate is dropped as beaten. Each later look comes after a third more."""
CONFIDENCE = 2.0
"""Standard errors of doubt that a candidate is given."""
LEAST_GAIN = 0.004
"""A gain in the chance to win that is not worth looking for."""


@dataclass
class _Candidate:
    """A move under test, with its result on each deal so far."""

    move: Any
    jitter: float
    results: list[float] = field(default_factory=list)

    def may_beat(self, leader: "_Candidate") -> bool:
        gains = list(map(sub, self.results, leader.results))
        deals = len(gains)
        mean = total(gains) / deals
        variance = max(0.0, total(map(mul, gains, gains)) / deals - mean * mean)
        return mean + CONFIDENCE * sqrt(variance / deals) > LEAST_GAIN


def finish(steps: Steps[T]) -> T:
    """Do all the steps at once."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result


def search(game: AnyGame, sight: AnySight, rng: Random) -> Any:
    return finish(searching(game, game.planner(sight, rng), sight.seat, rng))


def searching(game: AnyGame, planner: Planner[Any, Any], seat: int, rng: Random) -> Steps[Any]:
    """Find the best move by successive halving. One that is plainly beaten is dropped early."""
    moves = planner.candidates(rng)
    alive = [_Candidate(move, planner.jitter * rng.random()) for move in moves]
    rng.shuffle(alive)
    luck = Random()
    work, deals, next_look = planner.work, 0, FIRST_LOOK
    halve_at = _next_halving(work, len(alive))
    while len(alive) > 1:
        state, seed = planner.deal(rng), rng.getrandbits(32)
        for candidate in alive:
            luck.seed(seed)
            result, played = roll_out(game, planner, state, seat, candidate.move, luck)
            candidate.results.append(result + candidate.jitter)
            work -= played
            yield
        deals += 1
        if deals >= next_look:
            leader, *others = _ranked(alive)
            alive = [leader, *(other for other in others if other.may_beat(leader))]
            next_look += next_look // 3
        if work <= halve_at:
            alive = _ranked(alive)[: (len(alive) + 1) // 2]
            halve_at = _next_halving(work, len(alive))
    return alive[0].move


def _next_halving(work: int, candidates: int) -> int:
    """The work left at the next halving, if all those to come take an equal share."""
    halvings = max(1, (candidates - 1).bit_length())
    return work - work // halvings


def _ranked(candidates: list[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=lambda candidate: -total(candidate.results))


def roll_out(
    game: AnyGame, planner: Planner[Any, Any], state: Any, seat: int, move: Any, rng: Random
) -> tuple[float, int]:
    """Make a move and play on. Gives the seat's chance at the end, and the moves played."""
    moves = 1
    state = game.apply(state, seat, move)[0]
    estimate = planner.estimate(move)
    while (worth := planner.worth(state)) is None:
        seat = game.to_act(game.public(state))[0]
        state = game.apply(state, seat, planner.follow(state, seat, rng))[0]
        moves += 1
    return (worth if estimate is None else (worth + estimate) / 2), moves
