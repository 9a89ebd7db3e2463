"""Whole schedules in which no pair meets twice, and the shape of a knockout's bracket.

Pairing one round at a time can run into a dead end, which these never do.
"""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from nopserver.store.tournaments import TableSizes

Tables = list[tuple[int, ...]]
"""One round: the players at each table. One who is alone has a bye."""

_TIMES_IN_GF4 = ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2))


def table_count(players: int, sizes: TableSizes) -> tuple[int, int]:
    """How many tables these players fill, and how many are left with a bye.

    >>> [table_count(n, TableSizes(3, 4, 5)) for n in (2, 5, 6, 11)]
    [(1, 0), (1, 0), (2, 0), (3, 0)]
    >>> table_count(7, TableSizes(2, 2, 2))
    (3, 1)
    """
    wanted = max(int(players / sizes.usual + 0.5), ceil(players / sizes.most))
    tables = max(1, min(wanted, players // sizes.fewest))
    return tables, max(0, players - tables * sizes.most)


def fitted(sizes: TableSizes, players: int, rounds: int | None) -> TableSizes:
    """The usual size, unless another spares these players some repeated meetings.

    >>> [fitted(TableSizes(3, 4, 5), n, None).usual for n in (9, 12, 16, 17, 20, 25)]
    [3, 3, 4, 3, 4, 5]
    """
    tables, _ = table_count(players, sizes)
    if rounds is None and players == sizes.most**2:
        return replace(sizes, usual=sizes.most)
    # With fewer tables than seats at one, two of its players must meet again in the next round.
    if players > tables**2 or (rounds or 0) * (sizes.usual - 1) >= players:
        return replace(sizes, usual=sizes.fewest)
    return sizes


def circle(players: Sequence[int]) -> list[Tables]:
    """Every pair once, two at a table, by the circle method.

    >>> circle([0, 1, 2])
    [[(0,), (1, 2)], [(0, 2), (1,)], [(0, 1), (2,)]]
    """
    slots: list[int | None] = [*players, None] if len(players) % 2 else [*players]
    fixed, *turning = slots
    rounds = []
    for _ in range(len(turning)):
        ring = [fixed, *turning]
        pairs = zip(ring[: len(ring) // 2], reversed(ring), strict=False)
        rounds.append([tuple(p for p in pair if p is not None) for pair in pairs])
        turning.insert(0, turning.pop())
    return rounds


def grid(players: Sequence[int], tables: int) -> list[Tables]:
    """As many rounds as there are tables, if that number is a prime or 4, and no table is larger.

    The players stand in rows as long as that number. Each table is a straight line across the
    rows, each round has a slope of its own, and two lines of different slopes cross only once.

    >>> grid(range(9), 3)[1]
    [(0, 4, 8), (1, 5, 6), (2, 3, 7)]
    """
    prime = tables > 1 and all(tables % factor for factor in range(2, tables))
    if not (prime or tables == 4) or len(players) > tables**2:
        return []

    def line(slope: int, start: int) -> tuple[int, ...]:
        spots = (
            row * tables
            + ((start + slope * row) % tables if prime else start ^ _TIMES_IN_GF4[slope][row])
            for row in range(tables)
        )
        return tuple(players[spot] for spot in spots if spot < len(players))

    return [[line(slope, start) for start in range(tables)] for slope in range(tables)]


def bracket(players: Sequence[int]) -> Tables:
    """A knockout's first round, in which the best seeds have the byes and meet each other last.

    >>> bracket(range(6))
    [(0,), (3, 4), (1,), (2, 5)]
    """
    seeds = [0]
    while len(seeds) < len(players):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    pairs = zip(seeds[::2], seeds[1::2], strict=True)
    return [tuple(players[seed] for seed in pair if seed < len(players)) for pair in pairs]
