"""Splits players into tables of three or more. Unlike pairs, these have no quick exact method."""

from collections.abc import Sequence
from random import Random

from nopserver.tournaments.schedules import Tables

FRUITLESS_SWAPS = 60
"""The search gives up after so many swaps in a row have found nothing better."""
FEW_REPEATS = 3
MOST_TRIED_IN_FULL = 16
MOST_TRIES = 30_000
"""Of the search through every seating. That is enough to finish it for a dozen players."""


def split(cost: Sequence[Sequence[int]], tables: int, repeat: int) -> Tables:
    """Tables of even size, with as few pairs that have met as are found, and then little cost.

    Players are the indices of `cost`, the best first. A pair that has met costs `repeat` or more.
    """
    players = range(len(cost))
    # Dealt to and fro, so that the tables begin equally strong.
    snake = [*range(tables), *reversed(range(tables))]
    at = _swap(cost, [snake[player % len(snake)] for player in players], repeat)
    met = [[int(each >= repeat) for each in row] for row in cost]

    def repeats(at: list[int]) -> int:
        return sum(met[a][b] for a in players for b in range(a) if at[a] == at[b])

    if (found := repeats(at)) and len(cost) <= MOST_TRIED_IN_FULL:
        bits = [sum(each << other for other, each in enumerate(row)) for row in met]
        if better := _try_all(bits, [at.count(table) for table in range(tables)], found):
            at = _swap(cost, better, repeat)
    elif 0 < found <= FEW_REPEATS:
        # Points can stand in the way of the last few, so leave them out for a while.
        better = _swap(met, list(at), 1, 10 * FRUITLESS_SWAPS)
        at = _swap(cost, better, repeat) if repeats(better) < found else at
    return [tuple(p for p in players if at[p] == table) for table in range(tables)]


def _try_all(met: Sequence[int], sizes: list[int], to_beat: int) -> list[int] | None:
    """Each player's table in a seating with fewer repeats, by branch and bound. Sets are bits."""
    at, best, tries = [0] * len(met), None, 0

    def open_table(left: int, sizes: list[int], repeats: int) -> None:
        nonlocal best, to_beat
        if not sizes:
            best, to_beat = list(at), repeats
            return
        first = left & -left
        at[first.bit_length() - 1] = len(sizes) - 1
        for size in sorted(set(sizes), reverse=True):
            rest = list(sizes)
            rest.remove(size)
            fill(first, size - 1, left ^ first, left ^ first, rest, repeats)

    def fill(
        seated: int, free: int, choice: int, left: int, sizes: list[int], repeats: int
    ) -> None:
        nonlocal tries
        if not free:
            open_table(left, sizes, repeats)
        while free and choice and repeats < to_beat and tries < MOST_TRIES:
            one = choice & -choice
            choice, player, tries = choice ^ one, one.bit_length() - 1, tries + 1
            if (more := repeats + (met[player] & seated).bit_count()) < to_beat:
                at[player] = len(sizes)
                fill(seated | one, free - 1, choice, left ^ one, sizes, more)

    open_table((1 << len(met)) - 1, sizes, 0)
    return best


def _swap(
    cost: Sequence[Sequence[int]], at: list[int], repeat: int, patience: int = FRUITLESS_SWAPS
) -> list[int]:
    """Improve on each player's table, by a tabu search that swaps two players at a time.

    It goes on past its first dead end only while a pair that has met is left.
    """
    players, tables, rng = range(len(cost)), max(at) + 1, Random(len(cost))
    load = [[0] * tables for _ in players]
    """What each player costs, or would cost, at each table."""
    for player in players:
        for other in players:
            load[player][at[other]] += cost[player][other]
    total = least = sum(load[player][at[player]] for player in players) // 2
    best, frozen_until = list(at), [0] * len(cost)
    step = fruitless = 0
    while fruitless < patience:
        step += 1
        swap = None
        movers = [player for player in players if load[player][at[player]] >= repeat] or players
        for one in movers:
            here, own, costs = at[one], load[one], cost[one]
            for other, there in enumerate(at):
                if there == here:
                    continue
                change = own[there] - own[here] + load[other][here] - load[other][there]
                change -= 2 * costs[other]
                if swap is not None and change > swap[0]:
                    continue
                if total + change < least or max(frozen_until[one], frozen_until[other]) < step:
                    found = change, rng.random(), one, other
                    swap = found if swap is None else min(swap, found)
        if least < repeat and (swap is None or total + swap[0] >= least):
            break
        fruitless += 1
        if swap is None:
            continue
        change, _, one, other = swap
        here, there = at[one], at[other]
        for player in players:
            moved = cost[player][other] - cost[player][one]
            load[player][here] += moved
            load[player][there] -= moved
        at[one], at[other], total = there, here, total + change
        frozen_until[one], frozen_until[other] = (step + rng.randint(0, 3) for _ in range(2))
        if total < least:
            best, least, fruitless = list(at), total, 0
    return best
