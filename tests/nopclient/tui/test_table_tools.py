"""A pause and a handover in the app."""

from nopclient.tui.online.match import LiveMatchScreen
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
