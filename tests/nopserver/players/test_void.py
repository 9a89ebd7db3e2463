"""Taking a match back, today's or one from the first release."""

from contextlib import closing
from random import Random

import pytest

from nopcore.errors import NopError
from nopcore.protocol.replies import History
from nopcore.protocol.requests import AskHistory, Leave
from nopserver.store.schema import look_into
from tests.nopserver.players.matches import RELEASED, beat, first_release, profile, sit, standings
from tests.world import World

NAMES = ("Anna", "Bo", "Cy", "Di", "Eve")


def league(folder, results):
    folder.mkdir()
    world = World(folder)
    windows = {name: world.arrive(name) for name in NAMES}
    return world, [beat(*(windows[name] for name in pair)) for pair in results]


def all_that_shows(world):
    reader = world.arrive("Reader")
    board = standings(reader)
    world.wait(4)
    return board, {name: profile(reader, name).trend for name in board}


@pytest.mark.parametrize("seed", range(3))
def test_ratings_are_as_if_the_voided_matches_had_not_been_played(tmp_path, seed):
    rng = Random(seed)
    results = [rng.sample(NAMES, 2) for _ in range(9)]
    voided = rng.sample(range(7), 2)
    world, numbers = league(tmp_path / "all", results)
    rest, _ = league(tmp_path / "rest", [r for n, r in enumerate(results) if n not in voided])
    assert all_that_shows(world) != all_that_shows(rest)
    for place in voided:
        world.server.ratings.void(numbers[place])
    world.dispatcher.flush()
    world.restart()
    assert all_that_shows(world) == all_that_shows(rest)
    world.journal.close()
    rest.journal.close()


def test_matches_count_in_the_order_in_which_they_ended(world):
    anna, bo, cy = map(world.arrive, NAMES[:3])
    sit([anna, bo])
    slow = anna.match
    world.play([anna, bo], moves=10)
    quick = beat(world.arrive("Anna"), cy)
    bo.session.resign()
    world.settle()
    assert slow < quick
    world.server.ratings.void(quick)
    assert standings(cy) == {"Anna": (1103, 1, 1), "Bo": (945, 1, 0)}


def test_a_void_match_stays_in_the_history_and_is_voided_once(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    rated, unrated = beat(anna, bo), beat(anna, bo, moves=0)
    ratings = world.server.ratings
    sit([anna, bo])
    assert ratings.void(unrated).void and len(standings(anna)) == 2
    ratings.void(rated)
    for number, why in (rated, "already void"), (anna.match, "no such"), (2**70, "no such"):
        with pytest.raises(NopError, match=why):
            ratings.void(number)
    anna.ask(AskHistory())
    assert [past.void for past in anna.heard(History)[-1].matches] == [True, True]
    assert standings(anna) == {}


def test_the_first_releases_ratings_are_kept_to_the_last_digit_and_get_their_profiles(tmp_path):
    query = "SELECT * FROM ratings ORDER BY game, key"
    with closing(look_into(RELEASED / "nop.sqlite3")) as db:
        stored = db.execute(query).fetchall()
    world = first_release(tmp_path)
    world.restart()
    assert world.journal.db.execute(query).fetchall() == stored
    anna = profile(world.arrive("Reader"), "Anna")
    assert (anna.trend, [one.against for one in anna.latest]) == ((1000, 945), [("Zoë",)])
    world.journal.close()


def test_a_match_of_the_first_release_is_taken_back_from_under_later_ones(tmp_path):
    world = first_release(tmp_path)
    anna = world.arrive("Anna", key=world.server.players.find("Anna").key)
    anna.ask(Leave())
    beat(anna, world.arrive("Bo"))
    assert anna.finished.ratings[0][0] == 945
    world.server.ratings.void(1)
    assert standings(anna) == {"Anna": (1103, 1, 1), "Bo": (945, 1, 0)}
    assert standings(anna, "vaticano") == {"Anna": (1103, 1, 1), "Zoë": (945, 1, 0)}
    world.journal.close()
