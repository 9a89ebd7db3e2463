"""One open page: a WebSocket that carries intents in, and changed regions of HTML out."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from nopclient.i18n import _
from nopclient.model.live_match import LiveMatchModel
from nopclient.web.guest import Guest
from nopclient.web.intents import Intent
from nopclient.web.render import render

REFUSED = 4000
"""A close code: the page shows the last sentence that it was sent, and does not come back."""
LOCKED_SECONDS = 0.05
"""How long a locked table waits to be drawn. What came of the move is nearly always here sooner."""
_read_intent = msgspec.json.Decoder(list[str | int]).decode


async def refuse(socket: web.WebSocketResponse, sentence: str) -> None:
    with suppress(ConnectionError):
        await socket.send_json({"refused": sentence})
    await socket.close(code=REFUSED)


class Page:
    """Keeps one page of a guest up to date. It holds no queue: a slow page skips to the latest."""

    def __init__(self, socket: web.WebSocketResponse, guest: Guest, home: str) -> None:
        self.stale = asyncio.Event()
        self._socket, self._guest, self._home = socket, guest, home
        self._limits = guest.door.limits
        self._sent: dict[str, str] = {}
        self._answer_due = self._restarting = False

    def restart(self) -> None:
        """Hang up, so that the page connects again and is another guest's."""
        self._restarting = True

    async def serve(self, obey: Callable[[Intent], None]) -> None:
        """Until the page goes, or is sent away."""
        tasks = [asyncio.create_task(self._listen(obey)), asyncio.create_task(self._draw())]
        try:
            done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        with suppress(ConnectionError, TimeoutError):
            if sentence := done.pop().result():
                await refuse(self._socket, sentence)

    async def _listen(self, obey: Callable[[Intent], None]) -> str:
        limits = self._limits
        credit, then = float(limits.burst), time.monotonic()
        async for message in self._socket:
            self._guest.speak()
            now = time.monotonic()
            credit, then = (
                min(limits.burst, credit + (now - then) * limits.messages_per_second),
                now,
            )
            if (credit := credit - 1) < 0:
                return _("Too many requests. Wait a moment.")
            if message.type is WSMsgType.ERROR:
                break
            try:
                if len(message.data) > limits.message_bytes:
                    return _("That message is too long.")
                intent = _read_intent(message.data)
            except (msgspec.DecodeError, UnicodeError):
                return _("That message makes no sense. Load the page again.")
            self._answer_due = True
            self.stale.set()
            if intent:
                obey(intent)
            if self._restarting:
                await self._socket.close()
            # Messages that are already here would otherwise keep every other guest waiting.
            await asyncio.sleep(0)
        return ""

    async def _await_outcome(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LOCKED_SECONDS):
                while isinstance(match := self._guest.screen, LiveMatchModel) and match.view.locked:
                    await self.stale.wait()
                    self.stale.clear()

    async def _draw(self) -> str:
        """Every message is answered, if only with nothing, so a page can test its connection."""
        while True:
            await self.stale.wait()
            self.stale.clear()
            await self._await_outcome()
            if self.stale not in self._guest.pages[-self._limits.pages_per_guest :]:
                self._guest.speak()
                return _("This table is open in too many tabs. Use the newest, or load this again.")
            regions = render(self._guest, self._home)
            changed = {name: html for name, html in regions.items() if self._sent.get(name) != html}
            self._sent, due, self._answer_due = regions, self._answer_due, False
            if changed or due:
                async with asyncio.timeout(self._limits.unread_seconds):
                    await self._socket.send_frame(
                        msgspec.json.encode({"regions": changed}), WSMsgType.TEXT
                    )
