"""A guest's page without a browser: it keeps its regions, and sends the intents that they offer."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count
from time import perf_counter
from typing import NamedTuple

import aiohttp

from nopcore.errors import NopError

PROBE_SECONDS = 10
"""As in page.js."""
PATIENCE = 30
"""Seconds to wait for the door before calling the run stalled."""

Intent = list[str | int]
_numbers = count(1)


class PageButton(NamedTuple):
    """A button's opening tag, and what a tap on it sends."""

    tag: str
    intent: Intent


class DrivenPage:
    """One page that the benchmark drives, on a WebSocket of its own."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.name = f"Guest {next(_numbers)}"
        self.received = 0
        """Bytes of all the messages so far, with their frames."""
        self.changed_at = 0.0
        self.files: set[str] = set()
        """The static files that its screens have named."""
        self._socket, self._messages = socket, 0
        self._regions: dict[str, str] = {}
        self._news = asyncio.Event()

    def fact(self, name: str) -> str:
        found = re.search(f'data-{name}="([^"]*)"', self._regions.get("facts", ""))
        return found[1] if found else ""

    def buttons(self) -> list[PageButton]:
        return _buttons_in(self._whole("app"))

    def main_intent(self) -> Intent | None:
        offered = _buttons_in(self._regions.get("buttons", ""))
        return next((button.intent for button in offered if 'id="go"' in button.tag), None)

    def offers(self, label: str) -> bool:
        return bool(re.search(rf">\s*{label}\s*</button>", self._regions.get("buttons", "")))

    async def send(self, *intent: str | int) -> None:
        await self._socket.send_json(intent)

    async def tap(self, *intent: str | int) -> None:
        """Send it, and wait for the answer."""
        before = self._messages
        await self.send(*intent)
        await self.until(lambda: self._messages > before, f"an answer to {intent}")

    async def reach(self, screen: str) -> None:
        await self.until(lambda: self.fact("screen") == screen, f"the screen '{screen}'")

    async def change_since(self, moment: float) -> None:
        await self.until(lambda: self.changed_at > moment, "a change")

    async def until(self, holds: Callable[[], bool], what: str) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                while not holds():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise NopError(
                "{name} gave up waiting for {what}.", name=self.name, what=what
            ) from None

    async def listen(self) -> None:
        async for message in self._socket:
            size = len(message.data.encode())
            self.received += size + (2 if size < 126 else 4 if size < 2**16 else 10)
            if changed := json.loads(message.data).get("regions"):
                self._regions |= changed
                self.changed_at = perf_counter()
                self.files.update(re.findall(r"static/[\w./-]+", message.data))
            self._messages += 1
            self._news.set()

    async def probe(self) -> None:
        while True:
            await asyncio.sleep(PROBE_SECONDS)
            await self.send()

    def _whole(self, name: str) -> str:
        return re.sub(r"<!--#([\w-]+)-->", lambda inner: self._whole(inner[1]), self._regions[name])


def _buttons_in(html: str) -> list[PageButton]:
    tags = re.finditer(r"<button[^>]*data-do='([^']*)'[^>]*>", html)
    return [PageButton(tag[0], json.loads(tag[1])) for tag in tags]


@asynccontextmanager
async def guest_page(url: str, table: str = "") -> AsyncIterator[DrivenPage]:
    """A new guest who has given a name, having come by the link of a `table` if one is named."""
    # Without `unsafe`, a cookie from an IP address is not kept.
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as browser:
        async with browser.get(url) as shell:
            await shell.read()
        link = {"table": table} if table else {}
        async with browser.ws_connect(f"{url}ws", origin=url.rstrip("/"), params=link) as socket:
            page = DrivenPage(socket)
            tasks = [asyncio.create_task(page.listen()), asyncio.create_task(page.probe())]
            try:
                await page.reach("login")
                await page.send("enter", page.name, "")
                yield page
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
