"""Panels and offers in the app."""

from nopclient.games.interface import Prompt
from nopclient.model.panel import Button, SimplePanel
from nopclient.model.review.replay import ReplayModel
from nopclient.model.table.timeline import Timeline
from nopclient.tui.online.lobby import LobbyScreen
from nopclient.tui.online.match import LiveMatchScreen
from nopclient.tui.replay.screen import ReplayScreen
from nopcore.protocol.requests import Create, Setup
from tests.nopclient.panels import use_sample_addon
from tests.nopclient.tui.driver import active
from tests.nopcore.records import honest_record


async def test_every_part_of_a_panel_is_shown_and_works_by_keys(apps, server, monkeypatch):
    use_sample_addon(monkeypatch)
    anna = await apps.connect(server, "Anna", size=(80, 30))
    await anna.sees("Bruno offers you tea.")
    await anna.press("plus", "enter")
    await anna.is_at(LobbyScreen)
    assert "tea" not in anna.text

    await anna.press("plus", "enter", "right", "down", "enter")
    for text in ("size is large", "did not work", "[b]<i>Bruno</i>", "from 1500 to 1710"):
        assert text in anna.text
    await anna.press("down", "enter")
    await anna.type("hello")
    await anna.press("down", "enter", "enter")
    assert "Done: hello." in anna.text
    await anna.press("down", "enter", "down", "enter")
    assert "Done: hello, [b]<i>Bruno</i>." in anna.text
    await anna.press("escape", "escape")
    await anna.is_at(LobbyScreen)


async def test_the_end_of_a_long_panel_can_be_reached_at_80x24(apps, server, monkeypatch):
    use_sample_addon(monkeypatch)
    anna = await apps.connect(server, "Anna")
    await anna.click_on("Gladly")
    await anna.press("plus", "enter")
    assert "Done: nothing" in anna.text and "ABC-123" not in anna.text
    await anna.press(*["down"] * 25)
    assert "ABC-123" in anna.text


async def test_an_offer_takes_no_key_from_the_table(apps, server, monkeypatch):
    use_sample_addon(monkeypatch)
    anna = await apps.connect(server, "Anna", entrance=Create("", Setup("nop", bots=1)))
    table = (await anna.is_at(LiveMatchScreen)).table
    decision = await anna.until(lambda: table.view.legal and [table.view.decision])
    await anna.press("h")
    await anna.until(lambda: anna.app.screen.model.selection.move is not None)
    await anna.press("enter", "enter")
    await anna.until(lambda: [table.view.decision] != decision)
    assert "Bruno offers you tea." in anna.text


async def test_an_offer_is_seen_and_answered_over_a_replay(apps, server, monkeypatch):
    use_sample_addon(monkeypatch)
    anna = await apps.connect(server, "Anna")
    panels = (await anna.is_at(LobbyScreen)).state.panels
    with active(anna.app):
        panels.open(ReplayModel(Timeline(honest_record())))
    replay = await anna.is_at(ReplayScreen)
    await anna.sees("Bruno offers you tea.")
    await anna.press("plus")
    assert "Not now" in anna.text and "Sampler" not in anna.text
    await anna.press("enter")
    assert await anna.is_at(ReplayScreen) is replay and "tea" not in anna.text


async def test_a_panel_that_has_loaded_shows_the_keys_of_its_first_button(apps, server):
    anna = await apps.connect(server, "Anna")
    panels = (await anna.is_at(LobbyScreen)).state.panels
    panel = SimplePanel("Tea", Prompt("It is hot."), Button("pour", "Pour it", panels.close))
    panel.waiting = True
    with active(anna.app):
        panels.open(panel)
    await anna.sees("Asking the server")
    panel.waiting = False
    with active(anna.app):
        panels.changed()
    await anna.sees("Pour it")
    await anna.sees("Enter Choose")
