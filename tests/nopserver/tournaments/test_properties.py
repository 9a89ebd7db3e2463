"""What holds of every tournament of 2 to 64 entrants."""

from collections import Counter
from itertools import chain, combinations, product
from math import ceil, comb, log2
from random import Random

import pytest

from nopserver.store.tournaments import TableSizes
from nopserver.tournaments.standings import standings
from tests.nopserver.tournaments.paper import (
    PAIRS,
    TABLES,
    advance,
    by_lot,
    play_out,
    started,
    tables_of,
)

EVERY = range(2, 65)
FORMATS = "round-robin", "swiss", "knockout", "league"
# The longest schedules take a second each, so only some of the large ones are played.
SOME = [*range(2, 21), 25, 33, 64]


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


def check_whole(tournament):
    assert tournament.finished and len(tournament.rounds) < 100
    for tables in tables_of(tournament):
        assert max(Counter(chain(*tables)).values()) == 1
    if tournament.knockout and tournament.row.sizes.most != 3:
        assert max(tally.byes for tally in standings(tournament.row, tournament.rounds)) <= 1


def played(kind, count, sizes, rounds=None, seed=0):
    tournament = play_out(started(kind, count, sizes, rounds), Random(count + seed), check_round)
    check_whole(tournament)
    return tournament, meetings(chain(*tables_of(tournament)))


def test_in_a_round_robin_of_pairs_each_meets_each_once_in_the_fewest_rounds():
    for count in SOME:
        tournament, met = played("round-robin", count, PAIRS)
        assert (len(met), max(met.values())) == (comb(count, 2), 1)
        assert len(tournament.rounds) == count - 1 + count % 2


def test_a_round_robin_of_twice_the_rounds_has_each_pair_meet_twice():
    for count in range(2, 9):
        _, met = played("round-robin", count, PAIRS, 2 * (count - 1 + count % 2))
        assert (len(met), set(met.values())) == (comb(count, 2), {2})


def test_in_a_round_robin_at_larger_tables_each_meets_each():
    for count in SOME:
        _, met = played("round-robin", count, TABLES)
        assert len(met) == comb(count, 2)


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_where_a_schedule_with_no_repeat_is_known_it_is_the_one_played(seats):
    _, met = played("round-robin", seats**2, TABLES)
    assert (len(met), max(met.values())) == (comb(seats**2, 2), 1)


def test_in_a_swiss_of_pairs_nobody_meets_twice():
    for count in EVERY:
        tournament, met = played("swiss", count, PAIRS)
        assert (len(tournament.rounds), max(met.values())) == (ceil(log2(count)), 1)


def test_nor_however_many_rounds_it_has_while_there_are_pairs_left():
    for count in range(3, 11):
        for rounds, seed in product(range(count // 2, count + count % 2), range(3)):
            assert max(played("swiss", count, PAIRS, rounds, seed)[1].values()) == 1


def test_in_a_swiss_at_larger_tables_nobody_meets_twice_once_there_are_enough_tables():
    for count in EVERY:
        _, met = played("swiss", count, TABLES)
        assert count in (2, 3, 4, 5, 6, 7, 8, 10, 11) or max(met.values()) == 1, count


def splits(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        rest = list(sizes)
        rest.remove(size)
        for others in combinations(players[1:], size - 1):
            left = [player for player in players[1:] if player not in others]
            yield from ([(players[0], *others), *more] for more in splits(left, rest))


@pytest.mark.parametrize("kind", FORMATS[:3])
def test_no_way_to_seat_a_small_round_has_fewer_repeats(kind):
    def check(wanted, tables):
        met = set(meetings(wanted.earlier))
        if not met >= set(combinations(sorted(wanted.players), 2)):
            ways = splits(sorted(wanted.players), [len(table) for table in tables])
            fewest = min(len(met.intersection(meetings(way))) for way in ways)
            assert len(met.intersection(meetings(tables))) == fewest

    for count in range(6, 11):
        play_out(started(kind, count, TABLES), Random(count), check)


@pytest.mark.parametrize("sizes", [PAIRS, TABLES])
def test_a_knockout_comes_down_to_one_table(sizes):
    for count in EVERY:
        tournament, met = played("knockout", count, sizes)
        (final,) = tournament.rounds[-1]
        assert final.place_of(standings(tournament.row, tournament.rounds)[0].entrant) == 1
        assert sizes is TABLES or sorted(met.values()) == [1] * (count - 1)


@pytest.mark.parametrize("sizes", [PAIRS, TABLES, TableSizes(3, 3, 3), TableSizes(3, 4, 4)])
@pytest.mark.parametrize("kind", FORMATS)
def test_it_ends_whoever_comes_late_withdraws_or_stays_away(kind, sizes):
    for count in [*range(2, 10), 13]:
        rng, tournament = Random(count), started(kind, count, sizes)
        entrants, trouble = tournament.row.entrants, rng.choice([0.1, 0.3, 0.9])
        while fixtures := advance(tournament, check_round):
            fixture, luck = rng.choice(fixtures), rng.random() / trouble
            if luck < 0.2 and tournament.admits and len(entrants) < count + 3:
                tournament.enter(str(len(entrants)))
            elif luck < 0.3:
                tournament.withdraw(rng.choice(fixture.present))
            elif luck < 0.35 and not tournament.knockout:
                tournament.enter(rng.choice(entrants).key)
            elif luck < 1:
                tournament.miss(fixture, rng.sample(fixture.present, rng.choice([1, 1, 2])))
            else:
                by_lot(tournament, fixture, rng)
        check_whole(tournament)
        if sizes is PAIRS and kind in ("round-robin", "league"):
            assert max(meetings(chain(*tables_of(tournament))).values()) == 1
