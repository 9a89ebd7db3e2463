"""One open page: a WebSocket that carries intents in, and changed regions of HTML out."""

import asyncio
import time
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from nopclient.i18n import word_error
from nopclient.model.screens.live_match import LiveMatchModel
from nopclient.model.table.match import MatchModel
from nopclient.reviewing.slices import in_slices
from nopclient.web.guest import Caller, Guest
from nopclient.web.intents import Intent, obey
from nopclient.web.limits import WebLimits
from nopclient.web.render import render
from nopcore.errors import NopError
from nopcore.text import N_

REFUSED = 4000
"""A close code: the page shows the last sentence that it was sent, and does not come back."""
CLOSE_SECONDS = 1
LOCKED_SECONDS = 0.05
"""How long a locked table waits to be drawn. What came of the move is nearly always here sooner."""
QUICK_DRAW_SECONDS = 0.01
"""A page whose drawing took longer then rests, so that it has at most a fifth of the door."""
_decode = msgspec.json.Decoder(list[str | int]).decode


async def open_socket(request: web.Request, limits: WebLimits) -> web.WebSocketResponse:
    """Accept a WebSocket. Its `Page` answers pings, so that they cost credit too."""
    socket = web.WebSocketResponse(
        timeout=CLOSE_SECONDS,
        autoping=False,
        heartbeat=limits.heartbeat_seconds,
        compress=False,
        max_msg_size=4 * limits.message_bytes,
        writer_limit=limits.unread_bytes,
    )
    await socket.prepare(request)
    return socket


async def refuse(socket: web.WebSocketResponse, why: NopError) -> None:
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(2 * CLOSE_SECONDS):
            await socket.send_json({"refused": word_error(why)})
            await socket.close(code=REFUSED)


class Page:
    """Keeps one page of a guest up to date. It holds no queue: a slow page skips to the latest."""

    def __init__(
        self, socket: web.WebSocketResponse, guest: Guest, caller: Caller, home: str
    ) -> None:
        self._socket, self._guest, self._caller, self._home = socket, guest, caller, home
        self._limits = guest.door.limits
        self._stale = asyncio.Event()
        self._sent: dict[str, str] = {}
        self._answer_due = False

    async def serve(self) -> None:
        """Until the page goes. Raises `NopError` if it is to be sent away."""
        tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._draw())]
        try:
            self._guest.page_opened(self._stale, self._caller)
            await next(asyncio.as_completed(tasks))
        except (ConnectionError, TimeoutError):
            pass
        except NopError:
            raise
        except Exception as error:
            raise self._guest.report_bug(error) from None
        finally:
            self._guest.use_language()
            self._guest.page_closed(self._stale)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _listen(self) -> None:
        guest = self._guest
        async for message in self._socket:
            guest.credit.borrow()
            if message.type is WSMsgType.PING:
                await self._send(message.data, WSMsgType.PONG)
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                intent = self._read(message.data)
                if list(intent) == ["hint"] and isinstance(guest.screen, MatchModel):
                    await in_slices(guest.screen.seek_hint())
                self._answer_due = True
                self._stale.set()
                if intent:
                    obey(guest, intent)
            # Messages that are already here would otherwise keep every other guest waiting.
            await asyncio.sleep(0)

    def _read(self, data: str | bytes) -> Intent:
        data = data.encode() if isinstance(data, str) else data
        if len(data) > self._limits.message_bytes:
            raise NopError(N_("That message is too long."))
        try:
            return _decode(data)
        except (msgspec.DecodeError, UnicodeError):
            raise NopError(N_("That message makes no sense. Load the page again.")) from None

    async def _await_outcome(self) -> None:
        """After a move, wait briefly for the server's answer, so that one drawing shows both."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LOCKED_SECONDS):
                while isinstance(match := self._guest.screen, LiveMatchModel) and match.view.locked:
                    if match.view.paused:
                        return
                    await self._stale.wait()
                    self._stale.clear()

    async def _draw(self) -> None:
        """Send what changes. Every message gets an answer, so a page can test its connection."""
        guest = self._guest
        while True:
            await self._stale.wait()
            self._stale.clear()
            await self._await_outcome()
            if guest.dismissal is not None:
                raise guest.dismissal
            if self._stale not in guest.pages[-self._limits.pages_per_guest :]:
                raise NopError(
                    N_("This table is open in too many tabs. Use the newest, or load this again.")
                )
            began = time.thread_time()
            regions = render(guest, self._home)
            work = time.thread_time() - began
            changed = {name: html for name, html in regions.items() if self._sent.get(name) != html}
            self._sent, due, self._answer_due = regions, self._answer_due, False
            if changed or due:
                await self._send(msgspec.json.encode({"regions": changed}), WSMsgType.TEXT)
            if work > QUICK_DRAW_SECONDS:
                await asyncio.sleep(min(4 * work, 0.25))

    async def _send(self, data: bytes, kind: WSMsgType) -> None:
        async with asyncio.timeout(self._limits.unread_seconds):
            await self._socket.send_frame(data, kind)
