"""People at real Chromium, who act on what their pages show."""

import json
import os
import shutil
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright, expect

from nopclient.model.key_guard import TAP_SECONDS
from tests.processes import PATIENCE

# The headless shell needs less CPU than the whole browser.
_NAMES = "chromium-headless-shell", "chromium", "chromium-browser", "chrome"
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="not installed: chromium")
SMALL_PHONE, PHONE, SIDEWAYS, LAPTOP = (360, 640), (390, 844), (640, 360), (1280, 800)
WEBSOCKET = b"GET /ws"
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")

_UNTIL = """new Promise((resolve, reject) => {
  const look = () => {
    const found = %s;
    if (found) { watcher.disconnect(); resolve(found); }
  };
  const watcher = new MutationObserver(look);
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => reject(Error(`gave up waiting at: ${document.body.innerText}`)), %d);
  look();
})"""
_OFFER = """["#go", "#prompt", ".coach", "[aria-pressed=true]"]
  .map((part) => document.querySelector(part))
  .map((part) => part?.textContent.replace(/\\d+:\\d\\d/, "") + part?.dataset.do).join()"""
_CENTRE = """(({ x, y, width, height }) => [x + width / 2, y + height / 2])(
  document.getElementById("go").getBoundingClientRect())"""

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture
async def browser():
    """After the test, no page may have had an error, or asked another host for anything."""
    async with Browser() as browser:
        yield await browser.start()
    for device in browser.devices:
        assert not device.errors
        assert len({urlsplit(url).netloc for url in device.requests}) == 1, device.requests


class Browser(AsyncExitStack):
    """Opens devices, each with cookies of its own."""

    async def start(self):
        playwright = await self.enter_async_context(async_playwright())
        self._chromium = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        self.push_async_callback(self._chromium.close)
        self.devices = []
        return self

    async def open(self, url, size=SMALL_PHONE, **options):
        touch = size != LAPTOP
        context = await self._chromium.new_context(
            viewport={"width": size[0], "height": size[1]},
            **{"has_touch": touch, "is_mobile": touch, "locale": "en-GB", **options},
        )
        context.set_default_timeout(1000 * PATIENCE)
        self.devices.append(device := Device(await context.new_page(), touch))
        await device.page.goto(url)
        return device

    async def second_tab(self, device):
        self.devices.append(tab := Device(await device.page.context.new_page(), device.touch))
        await tab.page.goto(device.page.url)
        return tab

    async def guest(self, url, name, size=SMALL_PHONE, **options):
        device = await self.open(url, size, **options)
        await device.page.locator("#name").fill(name)
        await device.tap("#come-in")
        await expect(device.page.locator("#open-menu")).to_be_visible()
        return device


class Device:
    """One page. It keeps every error of its console, and every address that it asked for."""

    def __init__(self, page, touch):
        self.page, self.touch, self.errors, self.requests = page, touch, [], []
        self.loses_connections = False
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self._note(said.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))

    def _note(self, error):
        """Chromium reports a connection that fails, as any may once the test's servers stop."""
        failures = ("WebSocket connection to", "Failed to load resource: net::")
        test_is_over = os.environ.get("PYTEST_CURRENT_TEST", "").endswith("(teardown)")
        if not ((self.loses_connections or test_is_over) and error.startswith(failures)):
            self.errors.append(error)

    async def until(self, selector):
        await self._until(f"!!document.querySelector({json.dumps(selector)})")

    async def _until(self, expression):
        """Playwright's own waits look less and less often, which adds up over a match."""
        return await self.page.evaluate(_UNTIL % (expression, 1000 * PATIENCE))

    async def tap(self, selector):
        target = self.page.locator(selector).first
        await (target.tap() if self.touch else target.click())

    async def press(self, label):
        """The button of that name, in the dialog if one is open."""
        within = "dialog " if await self.page.locator("dialog").count() else ""
        await self.tap(
            f"{within}>> role=button[name={json.dumps(label, ensure_ascii=False)}]".removeprefix(
                ">> "
            )
        )

    async def sees(self, text):
        await expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    async def is_at(self, screen):
        await expect(self.page.locator(f"main#{screen}")).to_be_visible()

    async def fact(self, name):
        return await self.page.locator("#facts").get_attribute(f"data-{name}")

    async def until_turn(self):
        """The decision that is open, or nothing once the match is over."""
        await self.until("#go:is([data-do*=play], [data-do*=go-on], [data-do*=result]), #result")
        return await self.fact("turn")

    async def take_turn(self, turn):
        """Whatever is ready, by the main button alone."""
        over = f'#facts:not([data-turn="{turn}"])'
        while True:
            await self.until(f"{over}, #go[aria-disabled=false]")
            if await self.fact("turn") != turn:
                return
            await self.go()

    async def go(self):
        """Tap the main button, and wait for what comes of it."""
        ready = 'document.querySelector("#go[aria-disabled=false]")'
        offer, centre = await self._until(f"{ready} && [{_OFFER}, {_CENTRE}]")
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*centre)
        await self._until(f"{_OFFER} !== {json.dumps(offer)}")

    async def hurry(self):
        """The main button's pause against a double tap passes at once, for a long match."""
        await self.page.evaluate(
            """(pause) => {
              const later = setTimeout;
              window.setTimeout = (act, ms) => later(act, ms === pause ? 0 : ms);
            }""",
            1000 * TAP_SECONDS,
        )

    async def play_out(self):
        await self.hurry()
        while turn := await self.until_turn():
            await self.take_turn(turn)
        await self.is_at("result")

    async def create_table(self, name="", **choices):
        """Each choice is the words of an option. The bots do not wait."""
        await self.tap("#new-table")
        for key, words in {"pace": "none", **choices}.items():
            await self.page.select_option(f"#setup-{key}", label=str(words))
            await expect(self.page.locator(f"#setup-{key} [selected]")).to_have_text(str(words))
        await self.page.locator("#table-name").fill(name)
        await self.tap("#create button")
        await self.until("#waiting, #match")

    async def count_moves(self):
        """Gives a function that says how many the page has sent since."""
        await self.page.evaluate(
            """() => {
              const send = WebSocket.prototype.send;
              window.moves = 0;
              WebSocket.prototype.send = function (text) {
                window.moves += text.startsWith('["play"');
                send.call(this, text);
              };
            }"""
        )
        return lambda: self.page.evaluate("moves")

    async def link(self):
        return await self.page.locator(".qr a").first.get_attribute("href")

    async def say(self, text):
        if not await self.page.locator("#say-text").is_visible():
            await self.tap("#open-chat")
        await self.page.locator("#say-text").fill(text)
        await self.tap("#say button")
