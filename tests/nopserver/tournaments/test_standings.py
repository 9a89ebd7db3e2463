"""Points, tie-breaks and corrections, and the standings as `nopadmin` prints them."""

import csv
import io
import json

import pytest

from nopcore.protocol import tournaments as asks
from nopserver.admin import standings_output
from nopserver.store.tournaments import Fixture
from nopserver.tournaments import corrections
from nopserver.tournaments.standings import points, qualifiers, standings
from tests.nopserver.tournaments.evening import Evening
from tests.nopserver.tournaments.paper import TABLES, advance, decide, ranking, started


@pytest.mark.parametrize(
    ("places", "absent", "earned"),
    [
        ((1, 2, 3), (), (12, 6, 0)),
        ((2, 1, 4, 3), (), (8, 12, 0, 4)),
        ((1, 2, 2, 4, 5), (), (12, 7.5, 7.5, 3, 0)),
        ((1, 2, 3, 3), (2, 3), (12, 8, 0, 0)),
    ],
)
def test_points_go_by_place_and_a_tie_shares_them(places, absent, earned):
    fixture = Fixture(1, tuple(range(len(places))), places, absent)
    assert points(started("swiss", 5, TABLES).row, fixture) == earned


def with_results(kind, count, *winner_and_loser):
    tournament = started(kind, count)
    tournament.rounds = [[Fixture(1, pair, (1, 2)) for pair in winner_and_loser]]
    return tournament


def test_a_round_robin_breaks_ties_head_to_head_and_then_by_who_was_beaten():
    assert ranking(
        with_results("round-robin", 4, (3, 0), (0, 1), (0, 2), (3, 1), (2, 3), (1, 2))
    ) == [3, 0, 1, 2]
    assert ranking(with_results("league", 5, (0, 4), (3, 1), (1, 2), (1, 4))) == [1, 3, 0, 2, 4]


def test_a_swiss_breaks_ties_by_the_points_of_all_opponents():
    tournament = with_results("swiss", 6, (4, 3), (4, 5), (3, 2), (0, 1), (2, 0), (1, 5))
    tallies = standings(tournament.row, tournament.rounds)
    assert [(t.entrant, t.tie_break) for t in tallies[:3]] == [(4, 1), (3, 3), (2, 2)]


def test_in_a_knockout_two_go_on_from_a_large_table_and_a_tie_goes_to_the_seed():
    row = started("knockout", 8, TABLES).row
    assert qualifiers(row, Fixture(1, (7, 4, 3, 0), (1, 2, 2, 4))) == (7, 3)
    assert qualifiers(row, Fixture(1, (7, 4, 3), (1, 2, 2), absent=(4, 3))) == (7,)


def test_the_best_rated_entrant_is_the_first_seed(world):
    for winner, loser in [world.seat("Cy", "Anna", game="vaticano")]:
        world.play([winner, loser])
    best = winner.finished.view.seats[winner.finished.view.winners[0]].name
    cup = Evening(world, ["Anna", "Bo", "Cy"], "knockout").start()
    assert cup.round(1)[0] == (best,)


def test_a_correction_changes_only_the_next_match_of_a_bracket_that_is_under_way():
    tournament = started("knockout", 8)
    first = [decide(tournament, *pair) for pair in ((0, 7), (3, 4), (1, 6), (2, 5))]
    decide(tournament, 1, 2).match = 9
    corrections.set_result(tournament, first[0], [7], tied=False)
    assert [fixture.players for fixture in advance(tournament)] == [(7, 3)]
    assert tournament.rounds[1][1].match == 9


def test_the_standings_print_as_text_json_and_a_csv_that_is_safe_in_a_spreadsheet(world):
    cup = Evening(world, ["=1+1", 'Zoë, "Z"'], "round-robin").start()
    cup.do(asks.SetResult("Cup", 1, ("=1+1", 'Zoë, "Z"'), tied=True))
    data = standings_output.as_csv(cup.report, semicolons=False)
    assert data.startswith(b"\xef\xbb\xbfPlace,Name,Points,Played") and data.count(b"\r\n") == 3
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row[:4] for row in rows[1:]] == [
        ["1", "'=1+1", "0.5", "1"],
        ["2", 'Zoë, "Z"', "0.5", "1"],
    ]
    assert b"1;'=1+1;0,5;1" in standings_output.as_csv(cup.report, semicolons=True)
    keys = json.loads(standings_output.as_json(cup.report))
    assert keys["finished"] is True
    assert keys["standings"][0].items() >= {"name": "=1+1", "points": 0.5, "played": 1}.items()
    assert "won by =1+1" in next(standings_output.standings_lines(cup.report))
    assert list(standings_output.rounds_lines(cup.report))[-1].endswith("(corrected)")
