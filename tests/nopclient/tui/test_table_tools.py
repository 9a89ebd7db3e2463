"""A pause and a handover in the app."""

from nopclient.tui.online.match import LiveMatchScreen
from nopclient.tui.online.result import ResultScreen
from nopcore.protocol.requests import Create, Join, Setup


async def test_a_latecomer_is_let_in_during_a_pause_and_plays(apps, server):
    anna = await apps.connect(server, "Anna", entrance=Create("T", Setup("nop", bots=1)))
    await anna.is_at(LiveMatchScreen)
    await anna.press("plus")
    await anna.click_on("Ask for a pause")
    await anna.sees("PAUSED")
    cy = await apps.connect(server, "Cy", entrance=Join("T", watch=True))
    await cy.sees("Paused, as Anna asked.")
    await cy.press("plus")
    await cy.click_on("Take over a seat")
    await cy.sees("its cards and its score")
    await cy.press("enter")
    await anna.sees("Cy asks for the seat of Bot 1.")
    await anna.press("plus", "enter")
    await cy.click_on("Play on")
    await anna.click_on("Ready")
    await cy.stops_seeing("PAUSED")
    assert cy.app.screen.table.view.seat == 1
    await anna.sees("Cy")
    assert "Paused" not in anna.text


async def test_the_result_shows_the_tally_from_the_second_match_on(apps, server):
    anna = await apps.connect(server, "Anna", entrance=Create("T", Setup("nop", bots=1)))
    for played in (1, 2):
        (await anna.is_at(LiveMatchScreen)).model.resign()
        await anna.is_at(ResultScreen)
        await anna.until(lambda: anna.app.screen.state.table.tally)
        assert ("Wins this evening: Bot 1 (2), Anna (0)." in anna.text) == (played == 2), anna.text
        await anna.press("r")
