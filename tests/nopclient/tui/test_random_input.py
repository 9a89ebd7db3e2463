"""Random keys, clicks and resizes, starting from each screen, never crash or trap the app."""

from functools import partial
from itertools import count

import pytest

from nopclient.tui.online.lobby import LobbyScreen
from nopclient.tui.widgets.choice import ChoicePopup
from nopcore.games import GAMES
from nopcore.protocol.requests import Create, Setup
from tests.nopclient.studies import keep_review, open_kept_review
from tests.nopclient.tui.driver import active, crash_of, has_exited
from tests.nopclient.tui.random_input import KEYS, STEPS, random_input
from tests.nopclient.tui.staged import lobby, result, staged, waiting_room
from tests.nopclient.tui.test_replay import replaying
from tests.nopcore.records import honest_record

MOST_PRESSES = 12


async def find_the_way_out(person):
    """Leave the app by what the key bar offers on each screen, as a player would."""
    app = person.app
    for _ in range(MOST_PRESSES):
        await person.pause()
        if has_exited(app):
            return
        screen = app.screen
        offered = keys_on(screen)
        if isinstance(screen, ChoicePopup) and screen.heading().startswith("Leave"):
            await person.press("home")
            await person.press(*["down"] * ("› Stay" in person.text), "enter")
        elif app.focused is not None:
            await person.press("escape")
            continue
        else:
            way_out = next((key for key in ("q", "escape") if key in offered), None)
            assert way_out, f"no way out is offered:\n{person.text}"
            await person.press(way_out)
        await person.until(partial(moved_on, app, screen, offered), "a way out")
    raise AssertionError(f"the ways out lead round in a circle:\n{person.text}")


def keys_on(screen):
    bar = screen.keys()
    return [key.key for key in bar]


def moved_on(app, screen, offered):
    return has_exited(app) or app.screen is not screen or keys_on(screen) != offered


async def press_at_random(open_app, seed, keys=KEYS):
    """Short runs, each in a new window, which must then be left by its own exits."""
    left = STEPS
    while left > 0:
        person = await open_app()
        with active(person.app):
            left -= await random_input(person, seed * 1000 + left, STEPS // 3, keys)
        await find_the_way_out(person)
        assert crash_of(person.app) is None
        await person.close()


async def open_staged(apps, scene):
    person = await apps.open(staged(apps.profile("fresh"), scene))
    await person.sees("Chat")
    return person


async def test_a_screen_with_no_way_out_is_noticed(apps, monkeypatch):
    person = await open_staged(apps, lobby)
    monkeypatch.setattr("tests.nopclient.tui.apps.PATIENCE", 0)
    monkeypatch.setattr(LobbyScreen, "handle", lambda self, key: None)
    with pytest.raises(AssertionError, match="a way out"):
        await find_the_way_out(person)


async def test_random_input_on_the_start_screen(apps, monkeypatch):
    async def nowhere(_plan, _app):
        """A random word is not an address to try."""

    monkeypatch.setattr("nopclient.tui.start.screen.visit_server", nowhere)
    apps.profile("fresh").save_record(honest_record())
    await press_at_random(apps.start, 1)


@pytest.mark.parametrize("scene", [lobby, waiting_room, result])
async def test_random_input_with_the_server_out_of_reach(apps, scene):
    await press_at_random(partial(open_staged, apps, scene), 2)


@pytest.mark.parametrize("game", GAMES)
async def test_random_input_in_a_replay(apps, game):
    async def open_replay():
        return (await replaying(apps, honest_record(game)))[0]

    await press_at_random(open_replay, 3)


async def test_random_input_in_a_review(apps, short_search):
    def review(visit, game="vaticano"):
        lobby(visit)
        keep_review(visit.state.profile, game, ("Anna", "Zoë"), 1)
        open_kept_review(visit.state.panels, visit.state.profile, game)

    async def open_review():
        person = await apps.open(staged(apps.profile("fresh"), review))
        await person.sees("Luck")
        return person

    await press_at_random(open_review, 5)


async def test_random_input_on_a_live_server(apps, server):
    async def connect():
        person = await apps.connect(server, f"Anna {next(numbers)}")
        await person.sees("Friday")
        return person

    numbers = count()
    await apps.headless(server, "Zoë", Create("Friday", Setup("nop", 3)))
    await press_at_random(connect, 4, (*KEYS, *"bbnr12"))
