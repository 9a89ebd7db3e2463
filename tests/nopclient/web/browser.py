"""People at real Chromium, who act on what their pages show."""

import json
import shutil
from contextlib import AsyncExitStack

import pytest
from playwright.async_api import async_playwright, expect

from tests.processes import PATIENCE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="not installed: chromium")
SMALL_PHONE, PHONE, SIDEWAYS, LAPTOP = (360, 640), (390, 844), (640, 360), (1280, 800)
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")

expect.set_options(timeout=1000 * PATIENCE)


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

    async def guest(self, url, name, size=SMALL_PHONE, **options):
        device = await self.open(url, size, **options)
        await device.page.locator("#name").fill(name)
        await device.tap("#come-in")
        await expect(device.page.locator("#open-menu")).to_be_visible()
        return device


class Device:
    """One page. It keeps every error of its console, and every address that it asked for."""

    def __init__(self, page, touch):
        self.page, self._touch, self.errors, self.requests = page, touch, [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("websocket", lambda socket: self.requests.append(socket.url))

    async def tap(self, selector):
        target = self.page.locator(selector).first
        await (target.tap() if self._touch else target.click())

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
        await self.page.locator(
            "#go[data-do*=play], #go[data-do*=go-on], #go[data-do*=result], main#result"
        ).first.wait_for()
        return await self.fact("turn")

    async def take_turn(self, turn):
        """Whatever is ready, by the main button alone."""
        while await self.fact("turn") == turn:
            asked = await self.page.locator("#go").get_attribute("data-do")
            await self.tap("#go")
            if asked and "play" in asked:
                await expect(self.page.locator("#facts")).not_to_have_attribute("data-turn", turn)
            else:
                await expect(self.page.locator("#go")).not_to_have_attribute("data-do", asked)

    async def say(self, text):
        if not await self.page.locator("#say-text").is_visible():
            await self.tap("#open-chat")
        await self.page.locator("#say-text").fill(text)
        await self.tap("#say button")
