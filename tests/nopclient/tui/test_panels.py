"""Panels and offers in the app."""

from nopclient.tui.online.lobby import LobbyScreen
from nopclient.tui.online.match import LiveMatchScreen
from nopcore.protocol.requests import Create, Setup
from tests.nopclient.panels import use_sample_addon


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
