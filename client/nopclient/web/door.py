"""The web server: the page, its files, and the WebSocket that brings a guest in."""

import asyncio
import logging
import re
import secrets
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from nopclient.connection.link import shared_context
from nopclient.i18n import _, browser_language, language, set_language
from nopclient.web.big_screen import BigScreen
from nopclient.web.connections import Connections
from nopclient.web.guest import Caller
from nopclient.web.guest_list import GuestList
from nopclient.web.limits import WebLimits
from nopclient.web.origins import Origins
from nopclient.web.page import Page, open_socket, refuse
from nopclient.web.player_guest import PlayerGuest
from nopclient.web.render import render_shell
from nopclient.web.static_files import StaticFiles
from nopcore.errors import NopError
from nopcore.protocol.requests import Join
from nopcore.text import N_, clean
from nopcore.web_door import WebDoorConfig

log = logging.getLogger(__name__)

COOKIE_SECONDS = 400 * 24 * 3600
_COOKIE = re.compile(r"[\w-]{43}", re.ASCII)
_DEVICES = "iPhone", "iPad", "Android", "Windows", "Mac", "Linux"
"""Words to look for in a User-Agent, the most specific first: an iPhone's also says Mac."""
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
    " connect-src 'self'{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": _POLICY.format(""),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class WebDoor:
    """Serves the page to browsers, and hands each WebSocket to its guest."""

    def __init__(self, config: WebDoorConfig, limits: WebLimits, now: Callable[[], float]) -> None:
        self.guests = GuestList(config, limits, now)
        self._config, self._limits = config, limits
        self._origins, self._files = Origins(config), StaticFiles()
        self._connections = Connections(limits, now)
        # Cookies ignore the port, so each server on a machine needs a name of its own.
        self._cookie = f"nop-{config.invite[:12]}"

    @asynccontextmanager
    async def open(
        self, listener: socket.socket, tls: ssl.SSLContext | None
    ) -> AsyncIterator[None]:
        # No request has a body, so none is waited for or unpacked.
        runner = web.AppRunner(
            self._application(),
            access_log=None,
            shutdown_timeout=1,
            lingering_time=0,
            auto_decompress=False,
        )
        await runner.setup()
        assert runner.server is not None
        with listener, shared_context(self._limits.guests):
            tasks = [
                asyncio.create_task(self._connections.accept(listener, runner.server, tls)),
                asyncio.create_task(self._tidy_each_second()),
            ]
            try:
                yield
            finally:
                for task in tasks:
                    task.cancel()
                await asyncio.wait(tasks)
                # The pages go first, as one that is open could bring its guest in again.
                await runner.cleanup()
                await self.guests.close()

    async def tidy(self) -> None:
        """Do whatever the clock has made due."""
        self._connections.sweep()
        await self.guests.tidy()

    async def _tidy_each_second(self) -> None:
        while True:
            await asyncio.sleep(1)
            try:
                await self.tidy()
            except Exception:
                log.exception("The browser door hit a bug while it tidied up")

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._check_host])
        app.on_response_prepare.append(_add_headers)
        # A proxy may pass on the path of --web-url, or take it off.
        for root in dict.fromkeys((URL(self._config.url).path, "/")):
            app.router.add_get(root, self._shell)
            app.router.add_get(root + "screen", self._shell)
            app.router.add_get(root + "static/{name:.+}", self._files.serve)
            app.router.add_get(root + "{kind:ws|screen-ws}", self._socket)
        return app

    @web.middleware
    async def _check_host(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Requests that came in one packet would otherwise keep every other guest waiting.
        await asyncio.sleep(0)
        self._connections.renew(request.transport)
        set_language(browser_language(request.headers.get("Accept-Language", "")))
        if self._origins.page_url(request) is None:
            text = _("This server is not known by that name. Use the address in its banner.")
            raise web.HTTPMisdirectedRequest(text=text)
        return await handler(request)

    async def _shell(self, request: web.Request) -> web.Response:
        """The empty page, and a cookie. Nothing is stored for that until its guest comes in."""
        url = self._origins.page_url(request)
        assert url is not None
        response = web.Response(text=render_shell(self._files.edition), content_type="text/html")
        # Older browsers do not count a WebSocket as 'self'. A policy cannot name an IPv6 address.
        own = "" if "[" in url.raw_authority else " ws" + str(url.origin()).removeprefix("http")
        response.headers["Content-Security-Policy"] = _POLICY.format(own)
        # With Strict, a link from a QR scanner would come without it, and get a new one.
        response.set_cookie(
            self._cookie,
            self._cookie_of(request) or secrets.token_urlsafe(32),
            max_age=COOKIE_SECONDS,
            path=url.raw_path,
            httponly=True,
            samesite="Lax",
            secure=url.scheme == "https",
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self._origins.is_our_page(request):
            raise web.HTTPForbidden(text=_("Only this server's own page may connect."))
        kind = BigScreen if request.match_info["kind"] == "screen-ws" else PlayerGuest
        transport, home = request.transport, self._origins.home(request)
        socket = await open_socket(request, self._limits)
        try:
            caller = self._caller(request)
            guest = self.guests.admit(kind, caller)
            self._connections.keep(transport)
            await Page(socket, guest, caller, home).serve()
        except NopError as error:
            await refuse(socket, error)
        finally:
            # One that is closed with output unread would wait for its reader.
            if transport is not None:
                transport.abort()
        return socket

    def _caller(self, request: web.Request) -> Caller:
        if not (cookie := self._cookie_of(request)):
            raise NopError(N_("This page needs a cookie to know you. Allow it, and load it again."))
        table, code = (clean(request.query.get(key, "")[:100]) for key in ("table", "code"))
        link = Join(table, code) if table or code else None
        agent = request.headers.get("User-Agent", "")
        browser = next((kind for kind in _DEVICES if kind in agent), "")
        return Caller(cookie, self._origins.guest_address(request), language(), link, browser)

    def _cookie_of(self, request: web.Request) -> str:
        cookie = request.cookies.get(self._cookie, "")
        return cookie if _COOKIE.fullmatch(cookie) else ""


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    """Add the security headers to every answer, refusals too."""
    response.headers["Server"] = "NOP"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
