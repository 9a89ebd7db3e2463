"""A pause and a handover in the browser."""


async def answer(page, label):
    await page.sees(label)
    await page.do(
        *next(do for do in page.offers() if do[0] == "more" and do[1].endswith(ANSWERS[label]))
    )


ANSWERS = {"Agree": " yes", "Ready": " yes", "Play on": " play-on", "Take over a seat": " ask"}


async def test_a_latecomer_is_shown_a_hand_only_once_the_table_agrees(host):
    (anna,) = await host.seat("Anna", bots=1, pace="30")
    cy = await host.guest("Cy")
    await cy.do("table", "T", "watch")
    await anna.sees("Watching: Cy")
    await answer(cy, "Take over a seat")
    await cy.do("panel", "seat 1")
    await cy.sees("A seat for Cy: waiting for Anna.")
    assert not cy.fact("turn")
    await answer(anna, "Agree")
    await cy.until(lambda: cy.fact("turn"))

    await cy.do("more", "pause")
    await answer(anna, "Agree")
    await cy.sees("PAUSED")
    assert not cy.fact("turn")
    await answer(anna, "Play on")
    await answer(cy, "Ready")
    await cy.until(lambda: cy.fact("turn"))
