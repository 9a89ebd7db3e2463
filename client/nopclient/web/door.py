"""The web server: the page, its files, and the WebSocket that brings a guest in."""

import asyncio
import hashlib
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from ipaddress import ip_address
from pathlib import Path

from aiohttp import web

from nopclient.connection.link import shared_context
from nopclient.i18n import _, browser_language, set_language, word_error
from nopclient.storage.guest import for_a_guest
from nopclient.web.art import STATIC
from nopclient.web.big_screen import BigScreen
from nopclient.web.connections import Connections
from nopclient.web.guest import DoorState, Guest, log
from nopclient.web.identities import Identities, door_is_full
from nopclient.web.intents import Intent, obey
from nopclient.web.limits import WebLimits
from nopclient.web.origins import Origins
from nopclient.web.page import Page, refuse
from nopclient.web.render import render_shell
from nopcore.errors import NopError
from nopcore.guesses import GuessLimit
from nopcore.protocol.requests import Join
from nopcore.text import N_, clean
from nopcore.web_door import WebDoorConfig

COOKIE_SECONDS = 400 * 24 * 3600
_COOKIE = re.compile(r"[\w-]{43}", re.ASCII)
_PLAIN_HOST = re.compile(r"[\w.:-]+", re.ASCII)
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self' {}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class WebDoor:
    """Serves the page to browsers, and keeps a `Guest` for each of them."""

    def __init__(self, config: WebDoorConfig, limits: WebLimits, now: Callable[[], float]) -> None:
        identities = Identities(Path(config.data) / "web-guests", limits, now)
        self.state = DoorState(config, limits, identities, now)
        self._origins, self._guesses = Origins(config), GuessLimit(now)
        # Cookies ignore the port, so each server on a machine needs a name of its own.
        self._cookie = f"nop-{config.invite[:12]}"
        self._files = {
            path.relative_to(STATIC).as_posix(): path.read_bytes()
            for path in STATIC.rglob("*")
            if path.suffix in _TYPES
        }
        self._edition = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:12]

    @asynccontextmanager
    async def open(
        self, listener: socket.socket, tls: ssl.SSLContext | None
    ) -> AsyncIterator[None]:
        limits, app = self.state.limits, web.Application(middlewares=[self._check_host])
        for path in ("/", "/screen"):
            app.router.add_get(path, self._shell)
        app.router.add_get("/static/{name:.+}", self._file)
        app.router.add_get("/{kind:ws|screen-ws}", self._socket)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        assert runner.server is not None
        self._connections = Connections(runner.server, limits)
        with shared_context(limits.guests):
            server = await asyncio.get_running_loop().create_server(
                self._connections.protocol,
                sock=listener,
                ssl=tls,
                ssl_handshake_timeout=limits.request_seconds if tls else None,
                backlog=1024,
            )
            tidying = asyncio.create_task(self._tidy_each_second())
            try:
                yield
            finally:
                server.close()
                tidying.cancel()
                # First, or each page would be shown its visit ending, and ask for a name.
                self._connections.hang_up()
                await asyncio.gather(*(guest.close(keep_seat=True) for guest in self.state.guests))
                await runner.cleanup()

    async def tidy(self) -> None:
        self._connections.sweep()
        for guest in list(self.state.guests):
            if await guest.outstayed() and not guest.pages:
                self.state.guests.remove(guest)
                await guest.close()

    async def _tidy_each_second(self) -> None:
        while True:
            await asyncio.sleep(1)
            try:
                await self.tidy()
            except Exception:
                log.exception("The browser door hit a bug while it tidied up")

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        set_language(browser_language(request.headers.get("Accept-Language", "")))
        if self._origins.own(request) is None:
            text = _("This server is not known by that name. Use the address in its banner.")
            raise web.HTTPMisdirectedRequest(text=text)
        return await handler(request)

    async def _shell(self, request: web.Request) -> web.Response:
        """Nothing is stored for a cookie until its guest has come in."""
        secure = request.secure or self.state.config.url.startswith("https:")
        # Older browsers do not count a WebSocket as 'self'.
        own = f"{'wss' if secure else 'ws'}://{request.host}"
        response = self._response(render_shell(self._edition).encode(), "text/html", "no-store")
        response.headers["Content-Security-Policy"] = _POLICY.format(
            own if _PLAIN_HOST.fullmatch(request.host) else ""
        )
        cookie = self._cookie_of(request) or secrets.token_urlsafe(32)
        # With Strict, a link from a QR scanner would come without it, and get a new one.
        response.set_cookie(
            self._cookie,
            cookie,
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=request.secure,
        )
        return response

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            raise web.HTTPNotFound
        return self._response(self._files[name], _TYPES[Path(name).suffix], "max-age=86400")

    def _response(self, body: bytes, kind: str, caching: str) -> web.Response:
        headers = {
            "Cache-Control": caching,
            "Content-Security-Policy": _POLICY.format(""),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    def _cookie_of(self, request: web.Request) -> str:
        cookie = request.cookies.get(self._cookie, "")
        return cookie if _COOKIE.fullmatch(cookie) else ""

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self._origins.is_our_page(request):
            raise web.HTTPForbidden(text=_("Only this server's own page may connect."))
        limits = self.state.limits
        socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=limits.heartbeat_seconds,
            compress=False,
            max_msg_size=4 * limits.message_bytes,
        )
        await socket.prepare(request)
        try:
            guest = self._guest_for(request)
        except NopError as error:
            await refuse(socket, word_error(error))
            return socket
        self._connections.keep(request.transport)
        page = Page(socket, guest, self._origins.home(request))
        guest.speak()
        guest.page_opened(page.stale, _link_in(request))
        try:
            await page.serve(partial(self._obey, guest, page))
        finally:
            guest.page_closed(page.stale)
            if request.transport is not None:
                request.transport.close()
        return socket

    def _guest_for(self, request: web.Request) -> Guest:
        door, cookie = self.state, self._cookie_of(request)
        if not cookie:
            raise NopError(N_("This page needs a cookie to know you. Allow it, and load it again."))
        kind = BigScreen if request.match_info["kind"] == "screen-ws" else Guest
        known, address = door.identities.by_cookie(cookie), self._origins.guest_address(request)
        here = (guest for guest in door.guests if type(guest) is kind)
        guest = next((g for g in here if g.answers_to(cookie, known, _link_in(request))), None)
        if guest is None:
            near = (
                0
                if ip_address(address).is_loopback
                else sum(g.address == address for g in door.guests)
            )
            if len(door.guests) >= door.limits.guests or near >= door.limits.guests_per_address:
                raise door_is_full()
            identity = known if known and kind is Guest else door.identities.newcomer()
            if known and kind is BigScreen and known.was_given(door.config.password):
                identity.admit(door.config.password)
            door.guests.append(guest := kind(door, identity, cookie))
        guest.address, guest.cookie = address, cookie
        guest.browser_language = browser_language(request.headers.get("Accept-Language", ""))
        return guest

    def _obey(self, guest: Guest, page: Page, intent: Intent) -> None:
        match intent:
            case ["recover", str(code)] if type(guest) is Guest and not guest.busy:
                self._recover(guest, page, code)
            case _:
                obey(guest, intent)

    def _recover(self, guest: Guest, page: Page, code: str) -> None:
        """The cookie names the code's guest from now on, and the page connects again."""
        door = self.state
        try:
            if seconds := self._guesses.wait(guest.address):
                raise NopError(
                    N_("Too many wrong codes. Try again in {seconds} s."), seconds=seconds
                )
            if (identity := door.identities.by_code(code)) is None:
                self._guesses.count(guest.address)
                raise NopError(N_("No guest has that code. Check it, or come in under a new name."))
            door.identities.keep(identity, guest.cookie, ())
        except NopError as error:
            guest.tell(word_error(for_a_guest(error)))
        else:
            page.restart()


def _link_in(request: web.Request) -> Join | None:
    table, code = (clean(request.query.get(key, "")[:100]) for key in ("table", "code"))
    return Join(table, code) if table or code else None
