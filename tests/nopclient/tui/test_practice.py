"""Undo, trying again and the daily deal in the app."""

from nopclient.connection.solo import solo_table
from nopclient.model.table import practice
from nopclient.tui.match.practice import PracticeScreen
from nopclient.tui.online.match import LiveMatchScreen
from nopcore.protocol.requests import Setup
from tests.nopclient.tui import driver


async def move_and_wait(person, model):
    await person.until(lambda: model.view.legal)
    decision = model.view.decision
    await person.press("enter")
    await person.until(lambda: model.view.legal and model.view.decision != decision)


async def test_undo_in_solo_asks_once_and_makes_the_match_practice(apps):
    entrance = solo_table(Setup("nop", options={"pace": "0"}))
    anna = await apps.connect(None, "Anna", entrance=entrance)
    model = (await anna.is_at(LiveMatchScreen)).model
    await move_and_wait(anna, model)
    await anna.press("u")
    await anna.sees("will count as practice")
    await anna.press("down", "enter")
    await anna.sees("Your move is undone")
    assert model.view.decision == 0 and "(practice)" in anna.text


async def test_a_daily_deal_is_given_up_copied_and_tried_again_from_its_replay(
    apps, monkeypatch, short_search
):
    monkeypatch.setattr(practice, "PACE_SECONDS", 0.001)
    monkeypatch.setattr(practice, "SECRET_PACE_SECONDS", 0.001)
    anna = await apps.start()
    await anna.press("d", "enter")
    await move_and_wait(anna, (await anna.is_at(PracticeScreen)).model)
    await anna.press("u")
    await anna.sees("a move stands")
    await anna.press("q", "down", "down", "enter", "c")
    assert "gave up at" in anna.app.clipboard and anna.app.clipboard in anna.text

    await anna.click_on("Replay")
    await anna.press("end", "t")
    model = (await anna.is_at(PracticeScreen)).model
    decision = model.view.decision
    await move_and_wait(anna, model)
    await move_and_wait(anna, model)
    await anna.press("u")
    await anna.do(driver.press, "u", "u", gap=0.03)
    assert model.view.decision == decision + 1, "a held key takes back one move"
    await anna.press("u")
    assert model.view.decision == decision and "(practice)" in anna.text
    await anna.press("q", "q", "escape")
    await anna.sees("Your result in NOP")
