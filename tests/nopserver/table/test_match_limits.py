"""How long a match may be, and how many may be begun without being played."""

import pytest

from nopcore.protocol.replies import Unseated
from nopcore.protocol.requests import AddBot, Create, Rematch, Resign, Resume, Setup, Start


def stored(world, table="matches"):
    return world.journal.db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def move_harmlessly(world, players):
    """Whoever is to act makes a move in which nobody falls, if there is one."""
    match = world.table().live.match
    seat = match.to_act[0]

    def fallen(move):
        state, _ = match.game.apply(match.state, seat, move)
        return sum(member.fallen for team in state.board.teams for member in team)

    assert players[seat].move(min(match.legal(seat), key=fallen)) is None


def test_a_match_that_need_never_end_is_stopped_also_across_a_restart(make_world):
    world = make_world(match_moves=30)
    players = world.seat("Anna", "Bo", game="vaticano", **{"stalemate-rule": "off"})
    for number in range(30):
        if number == 15:
            world.restart()
        move_harmlessly(world, players)
    assert (world.table(), stored(world, "moves")) == (None, 0)
    players[1].ask(Resume(1))
    assert len(players[1].heard(Unseated)) == 2
    assert all("too many moves" in each.heard(Unseated)[-1].reason.message for each in players)


def test_matches_that_play_themselves_slow_to_one_in_ten_seconds(make_world):
    world = make_world(unplayed_per_player=(3, 10))
    (eve,) = world.seat("Eve", bots=1, clock=0.001, pace=0, target=3)
    for _ in range(45):
        world.wait(1)
        eve.ask(Rematch())
    assert stored(world) == 3 + 4
    assert eve.finished.doubt is None


def test_so_do_matches_that_are_given_up_at_once(world):
    (eve,) = world.seat("Eve", bots=1)
    for _ in range(30):
        eve.ask(Resign(eve.match))
        eve.ask(Rematch())
    assert stored(world) == 20
    assert "Try again in 10 s" in eve.ask(Start()).message
    world.wait(11)
    assert stored(world) == 21


@pytest.mark.parametrize(("address", "begun"), [("10.0.0.9", 5), ("127.0.0.1", 8)])
def test_new_keys_do_not_help_but_loopback_is_not_one_visitor(make_world, address, begun):
    world = make_world(unplayed_per_address=(5, 60))
    for number in range(8):
        world.arrive(f"Eve {number}", address=address).ask(Create("", Setup("nop", bots=1)))
    assert stored(world) == begun


def test_whoever_plays_never_waits_however_fast_and_whoever_resigns_on_them(make_world):
    world = make_world(unplayed_per_player=(1, 3600))
    (anna,) = world.seat("Anna", seats=2, pace=0, target=3)
    for number in range(3):
        (eve,) = world.seat(f"Eve {number}")
        assert eve.ask(Resign(eve.match)) is None
        eve.drop()
        anna.ask(Rematch())
    anna.ask(AddBot())
    for _ in range(3):
        world.play([anna])
        anna.ask(Rematch())
    assert stored(world) == 7
