"""What must hold of every tournament, checked on paper with late entries and absences.

`python -m tests.nopserver.tournaments.properties [SEEDS]` checks every case with so many seeds.
"""

import sys
from collections import Counter
from itertools import chain, combinations, product
from random import Random

import networkx

from nopcore.protocol.tournaments import MOST_ENTRANTS, MOST_ROUNDS, TournamentFormat
from nopserver.store.tournaments import TableSizes
from nopserver.tournaments.standings import standings
from tests.nopserver.tournaments.paper import PAIRS, TABLES, advance, by_lot, started, tables_of

COUNTS = range(2, MOST_ENTRANTS + 1)
FORMATS = tuple(TournamentFormat)
SMALL_DECKS = TableSizes(3, 3, 3), TableSizes(3, 4, 4)
MOST_SEATED_EVERY_WAY = 8
MOST_ENTRIES = 2


def sizes_for(count):
    return (PAIRS, TABLES, *SMALL_DECKS) if count <= 16 else (PAIRS, TABLES)


def meetings(tables):
    return Counter(pair for table in tables for pair in combinations(sorted(table), 2))


def check_round(wanted, tables):
    seated = list(chain(*tables))
    assert len(seated) == len(set(seated)) and set(seated) <= set(wanted.players)
    assert wanted.all_meet or set(seated) == set(wanted.players)
    sizes = wanted.sizes
    assert all(
        len(table) == 1 or min(sizes.fewest, len(seated)) <= len(table) <= sizes.most
        for table in tables
    )
    byes = Counter(table[0] for table in wanted.earlier if len(table) == 1)
    resting = [table[0] for table in tables if len(table) == 1]
    playing = set(wanted.players) - set(resting)
    assert all(byes[one] <= byes[other] for one in resting for other in playing)


def check_repeats(wanted, tables):
    """Only once all have met may a pair meet for a third time, and so on."""
    met = meetings(wanted.earlier)
    least = min(met[pair] for pair in combinations(sorted(wanted.players), 2))
    again = {pair for pair, times in met.items() if times > least}
    playing = [table for table in tables if len(table) > 1]
    if not (repeats := len(again.intersection(meetings(playing)))):
        return
    seated = sorted(chain(*playing))
    if wanted.sizes.most == 2:
        new = networkx.Graph(pair for pair in combinations(seated, 2) if pair not in again)
        assert len(playing) - repeats == len(networkx.max_weight_matching(new, True))
    elif len(seated) <= MOST_SEATED_EVERY_WAY:
        ways = splits(seated, [len(table) for table in playing])
        assert repeats == min(len(again.intersection(meetings(way))) for way in ways)
    else:
        check_no_swap_helps(playing, again)


def check_no_swap_helps(tables, again):
    def repeats(player, table, without):
        return sum((min(player, p), max(player, p)) in again for p in table if p != without)

    for here, there in product(tables, repeat=2):
        for one in here if here is not there else ():
            for other in there if (own := repeats(one, here, one)) else ():
                swapped = repeats(one, there, other) + repeats(other, here, one)
                assert swapped >= own + repeats(other, there, other)


def splits(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in combinations(players[1:], size - 1):
            left = [player for player in players[1:] if player not in others]
            yield from ([(players[0], *others), *more] for more in splits(left, rest))


def check_whole(tournament):
    assert tournament.finished and len(tournament.rounds) < MOST_ROUNDS
    for tables in tables_of(tournament):
        assert max(Counter(chain(*tables)).values()) == 1
    if tournament.knockout and tournament.row.sizes.most == 2:
        assert max(tally.byes for tally in standings(tournament.row, tournament.rounds)) <= 1


def check_with_troubles(kind, count, sizes, seed):
    """Play one to its end, and count the entries, withdrawals and no-shows that it had."""
    rng, tournament = Random(f"{kind} {count} {sizes} {seed}"), started(kind, count, sizes)
    entrants, troubles = tournament.row.entrants, Counter()
    chance = rng.choice([0.03, 0.1, 0.3, 0.9])

    def check(wanted, tables):
        check_round(wanted, tables)
        check_repeats(wanted, tables)

    def trouble(fixture):
        luck, may_enter = rng.random(), troubles["entries"] < MOST_ENTRIES
        gone = [entrant.key for entrant in entrants if entrant.withdrawn]
        if luck < 0.25 and may_enter and tournament.admits:
            tournament.enter(str(len(entrants)))
        elif luck < 0.35 and may_enter and gone and not tournament.knockout:
            tournament.enter(rng.choice(gone))
        elif luck < 0.5:
            tournament.withdraw(rng.choice(fixture.present))
            return "withdrawals"
        else:
            tournament.miss(fixture, rng.sample(fixture.present, rng.choice([1, 1, 2])))
            return "no-shows"
        return "entries"

    while fixtures := advance(tournament, check):
        for fixture in rng.sample(fixtures, len(fixtures)):
            if rng.random() < chance:
                troubles[trouble(fixture)] += 1
                break
            by_lot(tournament, fixture, rng)
    check_whole(tournament)
    if kind in (TournamentFormat.ROUND_ROBIN, TournamentFormat.LEAGUE):
        met = meetings(chain(*tables_of(tournament)))
        assert set(met) >= set(combinations(tournament.active, 2))
        assert sizes is not PAIRS or max(met.values()) == 1
    return troubles


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 1)
    cases = [case for n in COUNTS for case in product(FORMATS, [n], sizes_for(n), seeds)]
    total, failed = Counter(), 0
    for case in cases:
        try:
            total += check_with_troubles(*case)
        except AssertionError as error:
            failed += 1
            print("Failed:", *case, "at line", error.__traceback__.tb_next.tb_lineno, flush=True)
    print(len(cases), "tournaments,", failed, "failed;", dict(total))
    sys.exit(bool(failed))
