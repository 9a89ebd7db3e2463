"""What befalls a phone, in real Chromium: each ends at the same seat, with each move made once."""

import asyncio
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.async_api import expect

from nopcore.protocol.requests import Join
from tests.e2e.relay import Relay
from tests.nopclient.tui.conftest import apps  # noqa: F401
from tests.nopclient.web.browser import WEBSOCKET, browser, needs_chromium  # noqa: F401
from tests.processes import PATIENCE, wait_for

# ruff: noqa: F811

pytestmark = needs_chromium


class Mishaps:
    """Each begins, lets the player try something `meanwhile`, and ends."""

    def __init__(self, browser, server, relay, phone):
        self.browser, self.server, self.relay, self.phone = browser, server, relay, phone
        self.page = phone.page

    async def locked_screen(self, meanwhile):
        self.relay.silence(WEBSOCKET)
        await meanwhile()
        devtools = await self.page.context.new_cdp_session(self.page)
        for state in ("frozen", "active"):
            await devtools.send("Page.setWebLifecycleState", {"state": state})
        # Playwright keeps a page in sight, so this is not said for us.
        await self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    async def lost_network(self, meanwhile):
        self.relay.cut()
        await expect(self.page.locator("#offline")).to_be_visible()
        await meanwhile()
        self.relay.cut_off = False

    async def reload_before_the_door_hears(self, meanwhile):
        self.relay.silence(WEBSOCKET)
        await meanwhile()
        await self.page.reload()

    async def reload_at_once(self, meanwhile):
        await meanwhile()
        await self.page.reload()

    async def leaving_and_back(self, meanwhile):
        await meanwhile()
        await self.page.goto("about:blank")
        await self.page.go_back()

    async def killed_door(self, meanwhile):
        door = self._door()
        door.suspend()
        try:
            await meanwhile()
        finally:
            door.kill()

    async def restarted_server(self, meanwhile):
        screen = await self.phone.fact("screen")
        await meanwhile()
        await asyncio.to_thread(self.server.stop)
        told = self.page.locator("#offline:visible, #banner[data-planned]")
        await expect(told.first).to_be_visible()
        assert await self.phone.fact("screen") == screen
        await asyncio.to_thread(self.server.start)

    async def killed_server(self, meanwhile):
        """The door has the move, and the server never reads it."""
        door = self._door()
        psutil.Process(self.server.process.pid).suspend()
        await meanwhile()
        self.server.kill()
        await asyncio.to_thread(wait_for, lambda: _has_ended(door), "the door to end")
        await asyncio.to_thread(self.server.start)

    def _door(self):
        children = psutil.Process(self.server.process.pid).children()
        (door,) = (child for child in children if "nopclient.web" in child.cmdline())
        return door

    def all(self):
        return (
            self.locked_screen,
            self.lost_network,
            self.reload_before_the_door_hears,
            self.reload_at_once,
            self.leaving_and_back,
            self.killed_door,
            self.restarted_server,
            self.killed_server,
        )


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
async def mishaps(browser, start_server):
    server = start_server("--web-port=0")
    with Relay(urlsplit(server.web_url).port) as relay:
        anna = await browser.guest(f"http://{relay.host}/", "Anna")
        anna.loses_connections = True
        yield Mishaps(browser, server, relay, anna)


async def until_decision(phone, made):
    """A decision is numbered by the moves that its seat has made, so a doubled one would show."""
    await phone.until(
        f"body:has(#offline[hidden]):has(#facts[data-turn='1.{made}']) #go[aria-disabled=false]"
    )


async def test_in_a_match_no_mishap_loses_or_doubles_a_move(mishaps):
    anna = mishaps.phone
    await anna.create_table(bots=1, target=30)

    for made, mishap in enumerate(mishaps.all()):
        await until_decision(anna, made)
        await mishap(lambda: anna.tap("#go"))
        await anna.until(f"#facts[data-turn='1.{made + 1}'], #go.risky")
        if await anna.page.locator("#go.risky").count():
            await anna.take_turn(f"1.{made}")

    await until_decision(anna, len(mishaps.all()))
    tab = await mishaps.browser.second_tab(anna)
    turn = await tab.until_turn()
    assert turn == f"1.{len(mishaps.all())}"
    await tab.take_turn(turn)
    await anna.until(f"#facts[data-turn='{await tab.until_turn()}']")

    await tab.tap("#open-menu")
    await tab.tap("#menu-own > summary")
    await tab.tap("#own-code summary")
    code = await tab.page.locator("#my-code").inner_text()
    turn, hand = await anna.fact("turn"), await anna.page.locator("#hand").text_content()
    new_phone = await mishaps.browser.open(mishaps.server.web_url)
    await new_phone.tap("#have-code")
    await new_phone.page.locator("#link-code").fill(code.lower())
    await new_phone.tap("#link button")
    assert await new_phone.until_turn() == turn
    assert await new_phone.page.locator("#hand").text_content() == hand
    assert new_phone.page.url == mishaps.server.web_url


async def test_a_long_absence_is_told_and_the_move_and_the_pictures_come_after(apps, mishaps):
    anna = mishaps.phone
    await anna.page.route("**/art/nop/*", lambda route: route.abort())
    await anna.create_table("Friday", bots=1)
    await until_decision(anna, 0)
    picture = anna.page.locator("#piles img").first
    await expect(picture).to_have_js_property("complete", True)
    watcher = await apps.headless(mishaps.server, "Zoë", Join("Friday", watch=True))

    async def until_away(away):
        async with asyncio.timeout(PATIENCE):
            while not (table := watcher.session.table) or table.seats[0].away != away:
                await anext(watcher)

    async def move_and_stay_away():
        await anna.tap("#go")
        await until_away(True)
        await anna.page.unroute("**/art/nop/*")

    await mishaps.lost_network(move_and_stay_away)

    await until_away(False)
    await until_decision(anna, 1)
    await expect(picture).not_to_have_js_property("naturalWidth", 0)


async def test_in_the_waiting_room_no_mishap_loses_the_seat_or_the_link(mishaps):
    anna = mishaps.phone
    await anna.create_table("Friday", seats=3, bots=1, private="on")
    link, seats = await anna.link(), await anna.page.locator(".seats").text_content()

    async def mark_the_page():
        """The mark goes when the door next draws it."""
        await anna.page.evaluate("document.querySelector('#waiting')?.setAttribute('old', '')")

    for mishap in mishaps.all():
        await mishap(mark_the_page)
        await anna.until("body:has(#offline[hidden]) #waiting:not([old])")
        await expect(anna.page.locator(".seats"), mishap.__name__).to_have_text(seats)
        assert await anna.link() == link, mishap.__name__

    await (await mishaps.browser.second_tab(anna)).is_at("waiting")
    await mishaps.browser.guest(link, "Zoë")
    await anna.is_at("match")


async def test_back_closes_what_is_open_and_chat_is_not_lost(mishaps):
    anna, page = mishaps.phone, mishaps.page
    await anna.create_table("Friday")
    await anna.tap("#open-menu")
    await anna.tap("dialog [data-do*=settings]")
    await anna.until("#dialog-settings")
    await page.go_back()
    await anna.until("body:not(:has(dialog)) #waiting")

    # A page that is drawn twice while its own step back is on the way must not take a second.
    await anna.tap("#open-menu")
    await anna.until("dialog")
    await page.evaluate("window.steps = 0; void (history.back = () => steps++)")
    await anna.tap("#close-dialog")
    await anna.until("body:not(:has(dialog))")
    await page.evaluate("document.querySelector('#say-text').value = 'One'; say.requestSubmit()")
    await expect(page.locator("#lines")).to_contain_text("One")
    assert await page.evaluate("delete history.back; history.back(); steps") == 1

    await anna.tap("#open-chat")
    await anna.until("#side.open")
    mishaps.relay.silence(WEBSOCKET)
    await anna.say("Two")
    await expect(page.locator("#say-text")).to_have_value("Two")
    await mishaps.killed_door(lambda: page.evaluate("waiting.setAttribute('old', '')"))
    await anna.until("body:has(#offline[hidden]) #waiting:not([old])")
    await expect(page.locator("#say-text")).to_have_value("Two")
