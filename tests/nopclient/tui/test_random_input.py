"""Random keys, clicks and resizes, starting from each screen, never crash or trap the app."""

import pytest

from nopclient.tui.start.screen import StartScreen
from nopcore.games import GAMES
from nopcore.protocol.requests import Create, Setup
from tests.nopclient.tui.random_input import KEYS, random_input
from tests.nopclient.tui.staged import lobby, result, staged, waiting_room
from tests.nopclient.tui.test_replay import replaying
from tests.nopcore.records import honest_record

STEPS = 80


async def press_at_random(person, seed, keys=KEYS):
    """The app is kept from quitting, so that a run lasts."""
    person.app.exit = person.app.end_flow = lambda **_: None
    with person.app._context():
        await random_input(person, seed, STEPS, keys)
    del person.app.exit, person.app.end_flow
    assert person.app._exception is None


async def test_random_input_on_the_start_screen(apps, monkeypatch):
    async def nowhere(_plan, _app):
        """A random word is not an address to try."""

    monkeypatch.setattr("nopclient.tui.start.screen.visit_server", nowhere)
    apps.profile("fresh").save_record(honest_record())
    anna = await apps.start()
    await press_at_random(anna, 1)
    anna.app.end_flow()
    for _ in range(4):
        if not isinstance(anna.app.screen, StartScreen):
            await anna.press("escape", "escape")
        if not isinstance(anna.app.screen, StartScreen):
            await anna.press("q")
    await anna.is_at(StartScreen)


@pytest.mark.parametrize("scene", [lobby, waiting_room, result])
async def test_random_input_with_the_server_out_of_reach(apps, scene):
    anna = await apps.open(staged(apps.profile("fresh"), scene))
    await anna.sees("Chat")
    await press_at_random(anna, 2)


@pytest.mark.parametrize("game", GAMES)
async def test_random_input_in_a_replay(apps, game):
    anna, screen = await replaying(apps, honest_record(game))
    screen.dismiss = lambda: None
    await press_at_random(anna, 3)


async def test_random_input_on_a_live_server(apps, server):
    await apps.headless(server, "Zoë", Create("Friday", Setup("nop", 3)))
    anna = await apps.connect(server, "Anna")
    await anna.sees("Friday")
    await press_at_random(anna, 4, (*KEYS, *"qqqbbnr12"))
    assert anna.app.busy
