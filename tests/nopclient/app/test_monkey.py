"""Random keys, clicks and resizes, starting from each screen, never crash or trap the app."""

import pytest

from nopclient.app.start.screen import StartScreen
from nopcore.games import GAMES
from nopcore.protocol.requests import Create, Setup
from tests.nopclient.app.staged import lobby, result, staged, waiting_room
from tests.nopclient.app.test_replay import replaying
from tests.nopclient.monkey import KEYS, monkey
from tests.nopcore.records import honest_record

STEPS = 80


async def rattle(person, seed, keys=KEYS):
    """The app is kept from quitting, so that a run lasts."""
    person.app.exit = person.app.end_errand = lambda **_: None
    with person.app._context():
        await monkey(person, seed, STEPS, keys)
    del person.app.exit, person.app.end_errand
    assert person.app._exception is None


async def test_random_input_on_the_start_screen(town, monkeypatch):
    async def nowhere(_plan, _app):
        """A random word is not an address to try."""

    monkeypatch.setattr("nopclient.app.start.screen.carry_out", nowhere)
    town.home("fresh").save_record(honest_record())
    anna = await town.start()
    await rattle(anna, 1)
    anna.app.end_errand()
    for _ in range(4):
        if not isinstance(anna.app.screen, StartScreen):
            await anna.press("escape", "escape")
        if not isinstance(anna.app.screen, StartScreen):
            await anna.press("q")
    await anna.is_at(StartScreen)


@pytest.mark.parametrize("scene", [lobby, waiting_room, result])
async def test_random_input_with_the_server_out_of_reach(town, scene):
    anna = await town.open(staged(town.home("fresh"), scene))
    await anna.sees("Chat")
    await rattle(anna, 2)


@pytest.mark.parametrize("game", GAMES)
async def test_random_input_in_a_replay(town, game):
    anna, screen = await replaying(town, honest_record(game))
    screen.dismiss = lambda: None
    await rattle(anna, 3)


async def test_random_input_on_a_live_server(town, server):
    await town.headless(server, "Zoë", Create("Friday", Setup("nop", 3)))
    anna = await town.connect(server, "Anna")
    await anna.sees("Friday")
    await rattle(anna, 4, (*KEYS, *"qqqbbnr12"))
    assert anna.app.busy
