"""The start screen and what opens from it."""

import asyncio
import json
from dataclasses import replace

from nopclient.connection.discovery import FoundServer
from nopclient.games import part
from nopclient.games.lesson import Tell
from nopclient.i18n import language
from nopclient.tui.match.tutorial import TutorialScreen
from nopclient.tui.replay.screen import ReplayScreen
from nopcore.games import GAMES
from tests.nopcore.records import honest_record


async def test_a_failure_is_shown_in_place_and_a_server_that_worked_is_remembered(apps, server):
    anna = await apps.start()
    await anna.press("c")
    await anna.type("a b:c")
    await anna.sees("is not an address")
    await anna.press("ctrl+u")
    await anna.type(f"nopclient connect {'a' * 52}@{server.host}")
    await anna.sees("has changed")
    assert "Find on the LAN" in anna.text

    await anna.press("c")
    await anna.type(server.host)
    await anna.sees("call you?")
    await anna.type("Anna")
    await anna.sees("Quick play")
    await anna.press("q")
    await anna.sees(f"1    {server.host}")
    await anna.press("1")
    await anna.sees("Playing as Anna")


async def test_escape_gives_up_on_a_server_that_says_nothing(apps):
    callers = []
    async with await asyncio.start_server(lambda _, w: callers.append(w), "127.0.0.1") as silent:
        anna = await apps.start()
        await anna.press("c")
        await anna.type(f"127.0.0.1:{silent.sockets[0].getsockname()[1]}")
        await anna.until(lambda: callers, "the call")
        await anna.press("escape")
        await anna.sees("Learn to play")
        callers[0].close()


async def test_the_lan_is_searched_only_when_asked(apps, server, monkeypatch):
    searches = []

    async def discover():
        searches.append(None)
        return [FoundServer(server.address, "[/] attic", 1, 3, password=False)]

    monkeypatch.setattr("nopclient.connection.discovery.discover", discover)
    anna = await apps.start()
    await anna.press("end", "home")
    assert not searches
    await anna.click_on("Find on the LAN")
    await anna.sees("3 players")
    await anna.click_on("[/] attic")
    await anna.sees("call you?")
    assert len(searches) == 1


async def test_settings_apply_at_once_and_are_kept(apps):
    anna = await apps.start()
    await anna.press("o", "enter")
    await anna.type("Zoë")
    await anna.press("down", "left", "down", "right", "down", "enter", "end", "enter")
    assert (language(), anna.app.theme) == ("it", "light")
    assert "╭" not in anna.text
    saved = json.loads((apps.profile("fresh").path / "settings.json").read_text("utf-8"))
    assert saved == {
        "name": "Zoë",
        "language": "it",
        "theme": "light",
        "ascii": True,
        "bell": False,
    }


async def test_a_damaged_settings_file_is_named_and_left_alone(apps):
    (folder := apps.profile("fresh").path).mkdir(parents=True)
    (file := folder / "settings.json").write_text("{oops")
    anna = await apps.start(size=(200, 40))
    assert f"{file} is damaged" in anna.text
    await anna.press("o", "down", "down", "right")
    assert anna.app.theme == "light" and file.read_text() == "{oops"


async def test_saved_replays_open_and_a_damaged_one_says_so(apps):
    path = apps.profile("fresh").save_record(honest_record(names=("Anna", "[/]\x1b[2J")))
    path.with_name("0.json").write_text("{}")
    anna = await apps.start()
    await anna.click_on("Replays")
    await anna.click_on("0.json cannot be read")
    await anna.sees("That is not a match record")
    await anna.press("up")
    await anna.click_on("[/][2J")
    await anna.is_at(ReplayScreen)


async def test_a_tutorial_ends_at_the_start_screen(apps):
    anna = await apps.start()
    await anna.press("t")
    await anna.click_on("Vaticano")
    assert (await anna.is_at(TutorialScreen)).model.view.game.name == "vaticano"
    await anna.press("q", "enter")
    await anna.sees("Play against bots")


async def test_a_finished_tutorial_leads_to_the_other_one_or_to_the_bots(apps, monkeypatch):
    for game in GAMES:
        module = part(game, "lesson")
        monkeypatch.setattr(module, "LESSON", replace(module.LESSON, beats=[Tell("Done.")]))
    anna = await apps.start()
    anna.app.settings.change(name="Anna")
    await anna.press("t", "enter")
    await anna.click_on("Go on")
    await anna.click_on("Learn Vaticano")
    await anna.click_on("Go on")
    await anna.sees("enough to play Vaticano")
    await anna.press("enter")
    await anna.sees("Start the match")
    assert "Vaticano" in anna.text
