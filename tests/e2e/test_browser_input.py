"""The page under fingers and keys, in real Chromium."""

import pytest
from playwright.async_api import expect

from nopcore.protocol.requests import Join
from tests.nopclient.tui.conftest import apps  # noqa: F401
from tests.nopclient.web.browser import LAPTOP, browser, needs_chromium  # noqa: F401

# ruff: noqa: F811

pytestmark = needs_chromium
NAME, TABLE = "<img src=x>", "<i>'\"&amp;</i>"
CHAT = "<!--#facts--><script>alert(1)</script><img src=x onerror=alert(1)> $& {{ 7*7 }}"
# An observer runs once the page has been drawn, so it sees what a player would be left with.
WATCH_FOCUS = """window.focusLost = [];
new MutationObserver(() => {
  if (document.activeElement === document.body) focusLost.push(document.body.innerText);
}).observe(document.getElementById("app"), { subtree: true, childList: true })"""


@pytest.fixture
def server(start_server):
    return start_server("--web-port=0")


async def tab_to(laptop, selector):
    for _ in range(60):
        if await laptop.page.evaluate("(it) => document.activeElement.matches(it)", selector):
            return
        await laptop.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {selector}")


async def enter_on(laptop, selector):
    await laptop.until(selector)
    await tab_to(laptop, selector)
    await laptop.page.keyboard.press("Enter")


async def test_the_keyboard_alone_gets_from_the_name_to_a_move_and_a_held_enter_makes_one(
    browser, server
):
    anna = await browser.open(server.web_url, LAPTOP)
    page, keys = anna.page, anna.page.keyboard
    await expect(page.locator("#name")).to_be_focused()
    await page.evaluate(WATCH_FOCUS)
    await keys.type("Anna\n")
    await enter_on(anna, "#new-table")
    await anna.until("dialog")
    await keys.press("Escape")
    await expect(page.locator("#new-table")).to_be_focused()
    await keys.press("Enter")
    await anna.until("dialog")
    for field, key, words in (("seats", "ArrowDown", "3"), ("pace", "Home", "none")):
        await tab_to(anna, f"#setup-{field}")
        await keys.press(key)
        await expect(page.locator(f"#setup-{field} [selected]")).to_have_text(words)
    await enter_on(anna, "#table-name")
    await enter_on(anna, "#act-bot")
    await enter_on(anna, "[data-do*=remove]")
    await anna.until("#waiting:not(:has([data-do*=remove]))")
    await enter_on(anna, "#act-bot")
    await enter_on(anna, "#act-start")
    await anna.until("#go[data-do*=play][aria-disabled=false]")
    await expect(page.locator("#go")).to_be_focused()
    assert (await page.title()).startswith("Your turn!")
    assert await anna.fact("turn") == "1.0"
    sent = await anna.count_moves()

    await keys.down("Enter")
    await anna.until("body:has(#facts[data-turn='1.1']) #go[aria-disabled=false]")
    for _ in range(5):
        await keys.down("Enter")
    await keys.up("Enter")

    assert await sent() == 1
    await expect(page.locator("#go")).to_be_focused()
    assert await page.evaluate("focusLost") == []
    editions = [url.partition(".js")[2] for url in anna.requests if ".js" in url]
    assert len(editions) > 1 and len(set(editions)) == 1


async def test_text_stays_text_and_a_draft_outlives_the_deal(apps, browser, server):
    anna = await browser.guest(server.web_url, NAME)
    await anna.create_table(TABLE)
    zoe = await browser.guest(server.web_url, "Zoë", LAPTOP, locale="it-IT")
    await expect(zoe.page.locator("html")).to_have_attribute("lang", "it")
    await zoe.sees("Gioca subito")
    await expect(zoe.page.locator("#tables")).to_contain_text(TABLE)
    await expect(zoe.page.locator("#tables")).to_contain_text(NAME)
    await anna.say(CHAT)
    await expect(anna.page.locator("#lines")).to_contain_text(f"{NAME}: {CHAT}")
    await anna.page.locator("#say-text").press_sequentially("Good lu")

    await apps.headless(server, "Marta", Join(TABLE))
    await anna.is_at("match")

    await anna.page.keyboard.type("ck")
    await expect(anna.page.locator("#say-text")).to_have_value("Good luck")
    await expect(anna.page.locator("#lines")).to_contain_text(CHAT)
    assert TABLE in await anna.page.title()
    for device in (anna, zoe):
        assert await device.page.locator("#app script, img[src=x]").count() == 0


async def test_a_double_tap_makes_one_move_and_the_tutorial_teaches(browser, server):
    anna = await browser.guest(server.web_url, "Anna")
    await anna.tap("[data-do*=learn]")
    await anna.is_at("tutorial")
    said = await anna.page.locator(".coach").inner_text()
    await anna.go()
    await expect(anna.page.locator(".coach")).not_to_have_text(said)
    await anna.tap("#open-menu")
    await anna.tap("dialog [data-do*=leave]")
    await anna.tap("#dialog-choice [data-do*=answer]")
    await anna.is_at("lobby")
    assert await anna.page.title() == "NOP"
    await anna.create_table(bots=1)
    await anna.until("#go[data-do*=play][aria-disabled=false]")
    sent = await anna.count_moves()
    # The page's clock stands still, so the second tap is a quick one however slow the machine is.
    await anna.page.clock.install(time=0)
    await anna.page.clock.pause_at(3600)
    box = await anna.page.locator("#go").bounding_box()
    finger = box["x"] + 20, box["y"] + 20

    await anna.page.touchscreen.tap(*finger)
    await anna.until("body:has(#facts[data-turn='1.1']) #go[data-do]")
    await anna.page.touchscreen.tap(*finger)

    assert await sent() == 1
    await anna.page.clock.run_for(400)
    await anna.until("#go[aria-disabled=false]")
