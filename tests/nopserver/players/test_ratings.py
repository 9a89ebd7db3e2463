"""Which matches are rated, and how."""

from itertools import combinations, combinations_with_replacement, permutations

import pytest
from msgspec.structs import replace

from nopcore.protocol.players import AskProfile, HeadToHead
from nopcore.protocol.replies import Ratings
from nopcore.protocol.requests import Leave
from nopcore.record import Handover
from nopserver.players.placing import REAL_PLAY_MOVES, why_unrated
from nopserver.players.skill import FIRST_MODEL, MODEL, NEWCOMER, PROVISIONAL_MATCHES, rated
from tests.nopserver.players.matches import beat, profile, sit, standings


def orders():
    """The places that follow from every scoring of two to six seats, with as many scores."""
    return [
        [1 + sum(other > own for other in scores) for own in scores]
        for seats in range(2, 7)
        for scores in combinations_with_replacement(range(seats), seats)
    ]


def misranks(places, model):
    gains = [skill.mu - 3 * skill.sigma for skill in rated([NEWCOMER] * len(places), places, model)]
    return any(
        gain <= other_gain if place < other else gain != pytest.approx(other_gain)
        for (place, gain), (other, other_gain) in combinations(
            sorted(zip(places, gains, strict=True)), 2
        )
    )


def test_among_newcomers_a_better_place_always_gains_more():
    every = orders()
    assert len(every) == 636
    assert [sum(misranks(one, model) for one in every) for model in (FIRST_MODEL, MODEL)] == [
        202,
        0,
    ]


def test_whichever_seats_they_have():
    every = {seated for one in set(map(tuple, orders())) for seated in permutations(one)}
    assert len(every) == 3 + 13 + 75 + 541 + 4683
    assert not any(misranks(places, MODEL) for places in every)


def test_a_tie_between_equals_makes_neither_stronger():
    """Before 6.2, openskill counted it as a win for both."""
    assert [skill.mu for skill in rated([NEWCOMER] * 2, [1, 1])] == [NEWCOMER.mu] * 2


def test_ratings_follow_results_by_game_and_outlast_a_restart(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    beat(anna, bo)
    (_, up), (_, down) = anna.finished.ratings
    assert up > 1000 > down
    world.restart()
    beat(anna, bo)
    (was_up, higher), (was_down, lower) = anna.finished.ratings
    assert (was_up, was_down) == (up, down)
    assert standings(anna) == {"Anna": (higher, 2, 2), "Bo": (lower, 2, 0)}
    assert standings(anna, "vaticano") == {}


def test_thirty_throwaway_keys_that_resign_at_once_make_no_rating(world):
    anna = world.arrive("Anna")
    for number in range(30):
        beat(anna, throwaway := world.arrive(f"Extra {number}"), moves=number % REAL_PLAY_MOVES)
        assert (anna.finished.ratings, anna.finished.unrated) == ((), "resigned")
        throwaway.drop()
    assert standings(anna) == {}


def test_one_who_resigns_at_once_does_not_spoil_the_match_of_those_who_play_on(world):
    anna, bo, cy = world.seat("Anna", "Bo", "Cy", target=3)
    cy.session.resign()
    world.play([anna, bo])
    *others, (_, last) = anna.finished.ratings
    assert all(after > last for _, after in others)


def test_whoever_left_most_moves_to_a_stand_in_ranks_last_even_if_it_wins(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    sit([anna, bo], target="5")
    world.play([anna, bo], moves=2)
    bo.drop()
    world.play([anna], moves=45)
    world.restart()
    world.play([anna])
    finished = anna.finished
    assert (finished.view.winners, finished.absent) == ((1,), (1,))
    (_, up), (_, down) = finished.ratings
    assert up > 1000 > down
    assert standings(anna) == {"Anna": (up, 1, 0), "Bo": (down, 1, 0)}


def test_a_match_that_nobody_played_themselves_is_not_rated(world):
    anna, _ = world.seat("Anna", "Bo", target=3, clock=10)
    while anna.finished is None:
        world.wait(60)
    assert (anna.finished.ratings, anna.finished.unrated) == ((), "absent")


def test_nor_is_one_with_a_bot_or_a_handover_or_for_practice(world):
    world.play(mixed := world.seat("Cy", "Di", table="U", bots=1, target=3))
    assert (mixed[0].finished.ratings, mixed[0].finished.unrated) == ((), "bot")
    people, heard = world.seat("Anna", "Bo", target=3), []
    world.table().on_result.append(heard.append)
    world.play(people)
    (finished,) = heard
    played = finished.transcript
    assert why_unrated(finished) is None
    finished.transcript = replace(played, practice=True)
    assert why_unrated(finished) == "practice"
    finished.transcript = replace(played, handovers=(Handover(1, 3, "Eve"),))
    assert why_unrated(finished) == "handover"


def test_a_rating_is_provisional_until_it_rests_on_enough_matches(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    for _ in range(PROVISIONAL_MATCHES - 1):
        beat(anna, bo)
    assert anna.finished.provisional == (0, 1)
    beat(anna, world.arrive("Cy"))
    assert anna.finished.provisional == (1,)
    standings(anna)
    marked = {row.name: row.provisional for row in anna.heard(Ratings)[-1].standings}
    assert marked == {"Anna": False, "Bo": True, "Cy": True}


def test_a_name_stays_with_its_first_owner_though_a_namesake_is_rated_higher(world):
    bo, first = world.arrive("Bo"), world.arrive("Anna", key="first")
    beat(bo, first)
    first.drop()
    beat(second := world.arrive("Anna", key="second"), bo)
    assert list(standings(second)) == ["Anna (2)", "Bo", "Anna"]
    assert second.heard(Ratings)[-1].you == "Anna (2)"
    assert [profile(bo, name).wins for name in ("Anna", "Anna (2)")] == [0, 1]


def test_a_profile_has_the_rating_over_time_the_matches_and_each_rival(world):
    anna, bo, cy = map(world.arrive, ("Anna", "Bo", "Cy"))
    told, numbers = [1000], []
    for players in (anna, bo), (bo, anna), (anna, bo, cy):
        numbers.append(beat(*players))
        told.append(anna.finished.ratings[players.index(anna)][1])
    seen = profile(cy, "anna")
    assert (seen.name, seen.matches, seen.wins, seen.trend) == ("Anna", 3, 2, tuple(told))
    assert [(one.match, one.place, one.against) for one in seen.latest] == [
        (numbers[2], 1, ("Bo", "Cy")),
        (numbers[1], 2, ("Bo",)),
        (numbers[0], 1, ("Bo",)),
    ]
    assert sum(one.change for one in seen.latest) == seen.rating - 1000
    assert seen.rivals == (HeadToHead("Cy", 1, 0, 0), HeadToHead("Bo", 2, 0, 1))
    assert cy.ask(AskProfile("nop", "Nobody")).code == "player"
    assert cy.ask(AskProfile("chess")) is not None


def test_a_profile_shows_a_private_tables_match_only_to_its_players(world):
    anna, bo, cy = map(world.arrive, ("Anna", "Bo", "Cy"))
    beat(anna, bo, private="on")
    anna.ask(Leave())
    to_rival, to_stranger = profile(bo, "Anna"), profile(cy, "Anna")
    assert (len(to_rival.latest), len(to_rival.rivals)) == (1, 1)
    assert (to_stranger.latest, to_stranger.rivals, to_stranger.matches) == ((), (), 1)
