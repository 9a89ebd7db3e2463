"""A pause, a handover, muting and a table's warnings in the browser."""

from tests.nopclient.web.sockets import until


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


async def test_a_player_is_muted_from_the_menu(host):
    anna, bea = await host.seat("Anna", "Bea")
    await anna.do("open", "mute")
    await anna.do("set", "panel", "Bea", 1)
    await anna.do("back")
    await bea.do("say", "Boo")
    await bea.sees("Bea: Boo")
    await anna.do("say", "Peace")
    await anna.sees("Anna: Peace")
    assert "Boo" not in anna.text


async def test_the_header_warns_of_a_stalemate(host):
    anna, _bea = await host.seat("Anna", "Bea", game="vaticano")
    assert "STALEMATE" not in anna.text
    host.named("Anna").screen.view.public.quiet_rounds = 3
    await anna.do()
    assert "STALEMATE NEAR · Game 1" in anna.regions["header"]


async def test_the_big_screen_is_no_spectator_but_the_host_can_send_it_away(host):
    anna, bea = await host.seat("Anna", "Bea")
    screen = await host.phone().open("/screen-ws")
    await screen.is_at("big")
    state = host.named("Anna").visit.state
    (name,) = await until(lambda: state.table.screens)
    assert (state.table.watchers, state.table.spectators) == (0, ())
    for page in (anna, bea):
        await page.do("open", "menu")
        assert name not in page.text
        assert (["more", "spectators"] in page.offers()) == (page is anna)
    await anna.do("more", "spectators")
    await anna.do("panel", f"send {name}")
    await anna.do("panel", "yes")
    await anna.sees("Nobody is watching.")
