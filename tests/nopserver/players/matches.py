"""Short matches between people, and what the server then says of them."""

import shutil
from pathlib import Path

from nopcore.protocol.players import AskProfile, PlayerProfile
from nopcore.protocol.replies import Ratings
from nopcore.protocol.requests import AskRatings, Join, Leave, Setup
from nopserver.players.placing import REAL_PLAY_MOVES
from tests.world import World

RELEASED = Path(__file__).parents[2] / "released" / "1.0.0" / "server"


def first_release(folder):
    return World(shutil.copytree(RELEASED, folder / "data"))


def sit(windows, **options):
    world = windows[0].world
    name, setup = f"Table {world.rng.random():.8f}", Setup("nop", len(windows), 0, options)
    for window in windows:
        code = windows[0].table.code if window is not windows[0] else ""
        assert window.ask(Join(name, code, setup=setup)) is None


def beat(winner, *losers, moves=REAL_PLAY_MOVES, **options):
    """The losers resign after so many moves for each seat. Gives the match's number."""
    windows, world = [winner, *losers], winner.world
    sit(windows, **options)
    world.play(windows, moves * len(windows))
    for loser in losers:
        loser.session.resign()
        world.settle()
    number = winner.match
    for window in windows:
        window.ask(Leave())
    world.wait(1)
    return number


def standings(window, game="nop"):
    assert window.ask(AskRatings(game)) is None
    rows = window.heard(Ratings)[-1].standings
    return {row.name: (row.rating, row.matches, row.wins) for row in rows}


def profile(window, name="", game="nop"):
    assert window.ask(AskProfile(game, name)) is None
    return window.heard(PlayerProfile)[-1]
