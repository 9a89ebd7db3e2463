"""The real door and server in this process, and pages that are plain WebSockets on loopback."""

import asyncio
import html
import json
import re
import socket
import time
from contextlib import AsyncExitStack, closing, suppress
from random import Random

import aiohttp
import zmq
from aiohttp import WSMsgType
from zmq.utils import z85

from nopclient.web.door import WebDoor
from nopclient.web.limits import WebLimits
from nopcore.decks.builtin import builtin_deck
from nopcore.games import GAMES
from nopcore.protocol.requests import Join, Setup
from nopcore.web_door import WebDoorConfig
from nopserver.banner import invite
from nopserver.clock import AwakeClock, SystemClock
from nopserver.core import ServerCore
from nopserver.limits import Limits
from nopserver.net.ports import free_port
from nopserver.net.router import Router
from nopserver.store.folder import open_folder
from nopserver.table.bot_pool import BotPool
from tests.processes import PATIENCE

AMPLE = 10**9
"""A credit that no test spends."""


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.002)
    return found


class Host(AsyncExitStack):
    """A server and its door. The door's clock stands still until `wait` moves it."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.now, self.port = folder, time.time(), 0
        self._server, self._door, self._pages = (AsyncExitStack() for _ in range(3))
        for part in (self._server, self._door, self._pages):
            self.push_async_callback(part.aclose)

    async def start(self, password="", decks=(), server_credit=Limits.credit, **door):
        stack, limits, clock = self._server, Limits(credit=server_credit), AwakeClock(SystemClock())
        secret, journal = stack.enter_context(open_folder(self.folder))
        journal.db.execute("PRAGMA synchronous = OFF")
        router = stack.enter_context(closing(Router(secret, limits, clock)))
        search = stack.enter_context(closing(BotPool(clock))).search
        decks = [*map(builtin_deck, GAMES), *decks]
        parts = limits, router, clock, journal, search, Random(0).randbytes
        self.server = ServerCore("attic", password, decks, *parts, door_token="token")
        stack.callback(self.server.close)
        router.bind("127.0.0.1", port := free_port("127.0.0.1"))
        router.serve(self.server.dispatcher)
        self._invite = invite(z85.decode(zmq.curve_public(z85.encode(secret))), "127.0.0.1", port)
        self._password = password
        await self.open_door(**door)
        return self

    async def open_door(self, url="", tls=None, **limits):
        """One that is open is first stopped in order."""
        await self._door.aclose()
        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        way_in = str(self.folder), self._invite, self._password, "token"
        config = WebDoorConfig("127.0.0.1", self.port, url or self.origin + "/", *way_in, bool(url))
        self.door = WebDoor(config, WebLimits(**{"burst": AMPLE, **limits}), lambda: self.now)
        stop = asyncio.Event()

        async def serve():
            async with self.door.open(listener, tls):
                await stop.wait()

        serving = asyncio.create_task(serve())
        self._door.push_async_callback(lambda: serving)
        self._door.callback(stop.set)

    async def restart(self, password):
        await self._door.aclose()
        await self._server.aclose()
        await self.start(password)

    async def wait(self, seconds):
        self.now += seconds
        await self.door.tidy()

    def phone(self, address="127.0.0.1", ssl=True, **headers):
        connector = aiohttp.TCPConnector(local_addr=(address, 0), ssl=ssl, force_close=True)
        session = aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())
        self._pages.push_async_callback(session.close)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return Phone(self, session, headers, self._pages)

    async def guest(self, name, password="", **how):
        page = await self.phone(**how).open()
        await page.do("enter", name, password)
        await page.is_at("lobby")
        return page

    async def seat(self, *names, game="nop", table="T", seats=None, bots=0, **options):
        """Guests at one table, whose match begins if that fills it."""
        pages = [await self.guest(name) for name in names]
        setup = Setup(game, seats or len(names) + bots, bots, options)
        for name, page in zip(names, pages, strict=True):
            self.named(name).visit.state.send(Join(table, setup=setup))
            await page.until(lambda page=page: page.fact("screen") != "lobby")
        for page in () if seats else pages:
            await page.is_at("match")
        return pages

    def named(self, name):
        """The door's own guest."""
        return next(g for g in self.door.guests if g.visit and g.visit.state.me == name)

    def table(self, name="T"):
        """The server's own table."""
        return self.server.tables.by_name.get(name.lower())

    def stored(self):
        return sorted(self.folder.glob("web-guests/*"))

    async def line(self, address="127.0.0.1"):
        """A bare TCP connection."""
        reader, writer = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(address, 0)
        )
        self._pages.callback(writer.transport.abort)
        return reader, writer


class Phone:
    """A browser: an address, its headers, and a cookie."""

    def __init__(self, host, session, headers, stack):
        self.host, self.headers, self.cookie = host, headers, None
        self._session, self._stack = session, stack

    async def get(self, path="/", **headers):
        async with self._session.get(self.host.origin + path, headers=self._with(headers)) as got:
            got.body = await got.text()
        self.cookie = next(iter(got.cookies.values()), self.cookie)
        return got

    async def connect(self, path="/ws", **headers):
        headers = self._with({"Origin": self.host.origin, **self.headers, **headers})
        return await self._session.ws_connect(
            self.host.origin + path, headers=headers, autoping=False
        )

    async def open(self, path="/ws"):
        if self.cookie is None:
            await self.get()
        page = Tab(self, await self.connect(path))
        self._stack.push_async_callback(page.close)
        await page.until(lambda: page.frames or page.closed)
        return page

    def _with(self, more):
        cookie = {"Cookie": f"{self.cookie.key}={self.cookie.value}"} if self.cookie else {}
        return {k: v for k, v in {**cookie, **self.headers, **more}.items() if v is not None}


class Tab:
    """An open page. `frames` is all that the door has sent it."""

    def __init__(self, phone, socket):
        self.phone, self.socket, self.frames, self.regions = phone, socket, [], {}
        self.refusal, self.closed, self._frames_at_pong = "", False, None
        self._news = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionError):
            async for message in self.socket:
                if message.type is WSMsgType.PING:
                    await self.socket.pong()
                elif message.type is WSMsgType.PONG:
                    self._frames_at_pong = len(self.frames)
                elif message.type is WSMsgType.TEXT:
                    self.frames.append(message.data)
                    said = message.json()
                    self.regions |= said.get("regions", {})
                    self.refusal = said.get("refused", "")
                self._news.set()
        self.closed = True
        self._news.set()

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    assert not self.closed, f"the page was closed: {self.refusal}"
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(f"the page still shows: {self.text}") from None

    async def close(self):
        await self.socket.close()
        await self._reading

    async def send(self, *intent):
        await self.socket.send_json(intent)

    async def do(self, *intent):
        """And wait for a drawing that was made after it."""
        self._frames_at_pong = None
        await self.send(*intent)
        await self.socket.ping()
        await self.send()
        await self.until(lambda: (self._frames_at_pong or AMPLE) < len(self.frames))

    @property
    def html(self):
        def whole(name):
            return re.sub(r"<!--#([\w-]+)-->", lambda inner: whole(inner[1]), self.regions[name])

        return whole("app") if self.regions else ""

    @property
    def text(self):
        return html.unescape(re.sub(r"<[^>]*>", "", self.html))

    def fact(self, name):
        return re.search(f'data-{name}="([^"]*)"', self.regions["facts"])[1]

    def offers(self):
        """The intents of the page's controls, without whatever would be typed or picked."""
        return [json.loads(intent) for intent in re.findall(r"data-do='([^']*)'", self.html)]

    @property
    def main_intent(self):
        found = re.search(r"<button id=\"go\"[^>]*data-do='([^']*)'", self.html)
        return found and json.loads(found[1])

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def is_at(self, screen):
        await self.until(lambda: self.fact("screen") == screen)

    async def sent_away(self):
        """The sentence with which the door closed this page for good."""
        await self.until(lambda: self.closed)
        assert self.socket.close_code == 4000
        return self.refusal

    async def ready_move(self):
        """Go on until the main button would make a move, and give that."""
        await self.until(lambda: self.main_intent)
        while self.main_intent[0] != "play":
            await self.do(*self.main_intent)
        return self.main_intent

    async def take_turn(self):
        turn = self.fact("turn")
        await self.do("hint")
        await self.do(*(await self.ready_move())[:3], 1)
        await self.until(lambda: self.fact("turn") != turn)

    async def resign(self):
        await self.do("leave")
        await self.do("answer", 2)

    async def see_result(self):
        await self.until(lambda: self.main_intent == ["result"] or self.fact("screen") == "result")
        await self.do("result")


async def next_move(host, pages):
    """One move by whichever of these is to play, until every guest has heard of it."""
    match = host.table().live.match
    page = await until(lambda: next((page for page in pages if page.fact("turn")), None))
    await page.take_turn()
    at_table = [guest.visit for guest in host.door.guests if guest.visit and guest.visit.match]
    await until(lambda: all(visit.match.view.seq == len(match.moves) for visit in at_table))
    for page in pages:
        await page.do()
