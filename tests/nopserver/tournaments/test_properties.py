"""What holds of every tournament of 2 to 64 entrants."""

from collections import Counter
from itertools import chain, combinations, product
from math import ceil, comb, log2
from random import Random

import pytest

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
from tests.nopserver.tournaments.properties import (
    COUNTS,
    FORMATS,
    check_round,
    check_whole,
    check_with_troubles,
    meetings,
    sizes_for,
    splits,
)

# The longest schedules take a second each, so only some of the large ones are played.
SOME = [*range(2, 21), 25, 33, 64]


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
    for count in COUNTS:
        tournament, met = played("swiss", count, PAIRS)
        assert (len(tournament.rounds), max(met.values())) == (ceil(log2(count)), 1)


def test_nor_however_many_rounds_it_has_while_there_are_pairs_left():
    for count in range(3, 11):
        for rounds, seed in product(range(count // 2, count + count % 2), range(3)):
            assert max(played("swiss", count, PAIRS, rounds, seed)[1].values()) == 1


def test_in_a_swiss_at_larger_tables_nobody_meets_twice_once_there_are_enough_tables():
    for count in COUNTS:
        _, met = played("swiss", count, TABLES)
        assert count in (2, 3, 4, 5, 6, 7, 8, 10, 11) or max(met.values()) == 1, count


@pytest.mark.parametrize("kind", ["round-robin", "swiss", "knockout"])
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
    for count in COUNTS:
        tournament, met = played("knockout", count, sizes)
        (final,) = tournament.rounds[-1]
        assert final.place_of(standings(tournament.row, tournament.rounds)[0].entrant) == 1
        assert sizes is TABLES or sorted(met.values()) == [1] * (count - 1)


def test_a_league_has_rounds_enough_for_everyone_however_many_come_late():
    league, rng = started("league", 12), Random(0)
    for late in range(12, 24):
        advance(league)
        by_lot(league, league.rounds[-1][0], rng)
        league.enter(str(late))
    check_whole(play_out(league, rng))
    assert sorted(meetings(chain(*tables_of(league))).values()) == [1] * comb(24, 2)


@pytest.mark.parametrize("kind", FORMATS)
def test_it_all_holds_whoever_comes_late_withdraws_or_stays_away(kind):
    """Every count, at a size of table drawn by lot; but only some of the long schedules."""
    rng, troubles = Random(kind.value), Counter()
    long = kind in ("round-robin", "league")
    counts = [*range(2, 17), *rng.sample(range(17, 64), 3), 64] if long else COUNTS
    for count in counts:
        for sizes in sizes_for(count) if count < 10 else [rng.choice(sizes_for(count))]:
            troubles += check_with_troubles(kind, count, sizes, 0)
    assert troubles["withdrawals"] and troubles["no-shows"]
    assert troubles["entries"] or kind == "knockout"
