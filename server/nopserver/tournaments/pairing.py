"""Who sits with whom in the next round. It is pure, so it can run off the event loop."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from nopserver.store.tournaments import TableSizes
from nopserver.tournaments import grouping, schedules
from nopserver.tournaments.schedules import Tables

REPEAT = 10**12
"""What a repeated meeting costs: more than all differences of points together."""
OFTEN = REPEAT // 1000
"""What each earlier meeting adds to that."""
GAP = 4096
"""What half a point between two players costs, squared: more than all differences of rank."""


@dataclass(frozen=True)
class RoundToPair:
    """All that decides a round. Two that are equal are paired alike."""

    players: tuple[int, ...]
    """The best first."""
    sizes: TableSizes
    earlier: tuple[tuple[int, ...], ...]
    """The tables and byes of the rounds so far."""
    points: tuple[float, ...] = ()
    """Each player's, where players on equal points should meet."""
    all_meet: bool = False
    """A round robin: a player sits out sooner than meet someone again, two at a table."""
    look_ahead: bool = False
    """So many rounds are to come that they should follow a schedule, while one fits."""
    may_shrink: bool = False
    """There may be one more table than usual, if then nobody meets again."""

    @cached_property
    def byes(self) -> Counter[int]:
        return Counter(table[0] for table in self.earlier if len(table) == 1)

    @cached_property
    def repeats(self) -> list[list[int]]:
        """By rank: how much more often two have met than the two who have met the least."""
        rank = {player: index for index, player in enumerate(self.players)}
        met = [[0] * len(rank) for _ in rank]
        for table in self.earlier:
            for one, other in combinations([rank[p] for p in table if p in rank], 2):
                met[one][other] += 1
                met[other][one] += 1
        least = min(met[one][other] for one, other in combinations(range(len(rank)), 2))
        return [[max(0, count - least) for count in row] for row in met]

    @cached_property
    def cost(self) -> list[list[int]]:
        """By rank: how much it is to be avoided that two sit together."""
        halves = [round(2 * points) for points in self.points] or [0] * len(self.players)
        return [
            [
                (REPEAT + OFTEN * count**2 if count else 0) + GAP * min(abs(own - other), 100) ** 2
                for count, other in zip(row, halves, strict=True)
            ]
            for row, own in zip(self.repeats, halves, strict=True)
        ]

    @cached_property
    def due_a_bye(self) -> list[int]:
        """Ranks: the fewest byes first, then the fewest left to meet, then the lowest."""

        def order(rank: int) -> tuple[int, int, int]:
            unmet = self.repeats[rank].count(0) if self.all_meet else 0
            return self.byes[self.players[rank]], unmet, -rank

        return sorted(range(len(self.players)), key=order)


def pair(wanted: RoundToPair) -> Tables:
    """The tables, the best player's first, and then the byes."""
    ranks = _from_schedule(wanted) if wanted.look_ahead else None
    if ranks is None:
        ranks = _match(wanted) if wanted.sizes.most == 2 else _group(wanted)
    ordered = sorted((sorted(table) for table in ranks), key=lambda table: (len(table) == 1, table))
    return [tuple(wanted.players[rank] for rank in table) for table in ordered]


def _from_schedule(wanted: RoundToPair) -> Tables | None:
    players = wanted.players
    by_seed = sorted(range(len(players)), key=players.__getitem__)
    tables, byes = schedules.table_count(len(players), wanted.sizes)
    if wanted.sizes.most == 2:
        rounds = schedules.circle(by_seed)
    else:
        rounds = [] if byes else schedules.grid(by_seed, tables)
    allowed = _may_have_the_bye(wanted)

    def cost(tables: Iterable[tuple[int, ...]]) -> int:
        unfair = any(len(table) == 1 and table[0] not in allowed for table in tables)
        pairs = (pair for table in tables for pair in combinations(table, 2))
        return REPEAT if unfair else sum(wanted.cost[one][other] for one, other in pairs)

    best = min(rounds, key=cost, default=None)
    return best if best is not None and cost(best) < REPEAT else None


def _may_have_the_bye(wanted: RoundToPair) -> list[int]:
    byes = [wanted.byes[player] for player in wanted.players]
    return [rank for rank in wanted.due_a_bye if byes[rank] == min(byes)]


def _match(wanted: RoundToPair) -> Tables:
    """The best pairs there are, by Edmonds' algorithm."""
    import networkx

    count, graph = len(wanted.players), networkx.Graph()
    level = Counter(wanted.points)
    unmet = [row.count(0) for row in wanted.repeats]
    for one, other in combinations(range(count), 2):
        cost = wanted.cost[one][other]
        if wanted.all_meet and cost < REPEAT:
            graph.add_edge(one, other, weight=unmet[one] + unmet[other])
        elif not wanted.all_meet:
            # Among those on equal points, the upper half meets the lower half.
            apart = level[wanted.points[one]] // 2 if wanted.points else 1
            graph.add_edge(one, other, weight=-cost - abs(other - one - apart))
    if count % 2 and not wanted.all_meet:
        for order, rank in enumerate(_may_have_the_bye(wanted)):
            graph.add_edge(rank, count, weight=-order * OFTEN // 100)
    pairs: Tables = [p for p in networkx.max_weight_matching(graph, True) if count not in p]
    left = set(range(count)).difference(*pairs)
    # Where latecomers catch up, the others only wait: that is no bye.
    bye = len(left) == 1 and left <= set(_may_have_the_bye(wanted))
    return [*pairs, tuple(left)] if bye else pairs


def _group(wanted: RoundToPair) -> Tables:
    tables, byes = schedules.table_count(len(wanted.players), wanted.sizes)
    resting, playing = wanted.due_a_bye[:byes], sorted(wanted.due_a_bye[byes:])
    cost = [[wanted.cost[one][other] for other in playing] for one in playing]
    groups = grouping.split(cost, tables, REPEAT)

    def repeat(groups: Tables) -> bool:
        return any(cost[a][b] >= REPEAT for group in groups for a, b in combinations(group, 2))

    if wanted.may_shrink and len(playing) // wanted.sizes.fewest > tables and repeat(groups):
        smaller = grouping.split(cost, tables + 1, REPEAT)
        groups = groups if repeat(smaller) else smaller
    return [tuple(playing[at] for at in group) for group in groups] + [(r,) for r in resting]
