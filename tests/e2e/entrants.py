"""A tournament's entrants at each door. People take their seats when called, and resign."""

import asyncio
import re
import time
from contextlib import AsyncExitStack
from random import Random
from types import SimpleNamespace

import aiohttp

from nopclient.connection.client import Client
from nopclient.connection.events import Online
from nopclient.connection.tournament_calls import TournamentCalls
from nopcore.protocol.tournaments import FollowTournaments
from tests.nopclient.web.sockets import Phone
from tests.processes import PATIENCE


class AtTerminal:
    """Someone at the app, on this machine or over SSH."""

    def __init__(self, open_screen):
        self._open, self.screen = open_screen, None

    async def come(self):
        """An SSH session ends with its server, but the app finds the way back by itself."""
        if self.screen is None or not self.screen.look():
            self.screen = self._open()

    async def sit(self, table):
        await asyncio.to_thread(self._sit, table)

    async def resign(self, table):
        await asyncio.to_thread(self._resign, table)

    def _sit(self, table):
        def act(text):
            if "Take your seat" in text:
                self.screen.click("Take your seat")
            elif "Esc Close" in text:
                self.screen.type("\x1b")
            elif "your table is ready" in text:
                self.screen.type("+")

        self._until(lambda text: table in text.partition("\n")[0], act)

    def _resign(self, table):
        def ask(text):
            if table in text.partition("\n")[0] and "? Rules" in text:
                self.screen.type("q")

        self._until(lambda text: "Leave the table?" in text, ask)
        self._until(
            lambda text: "Leave the table?" not in text, lambda _: self.screen.click(r"Resign\b")
        )

    def _until(self, done, act):
        """The app ignores a key that comes just after its screen has changed, so try again."""
        deadline, acted = time.monotonic() + PATIENCE, 0
        while self.screen.look() and not done(text := self.screen.text):
            assert time.monotonic() < deadline, text
            if time.monotonic() > acted + 1:
                act(text)
                acted = time.monotonic()
        assert done(self.screen.text), self.screen.text


class AtBrowser(AsyncExitStack):
    """Someone at a page of the browser door."""

    def __init__(self, url, name):
        super().__init__()
        http = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self.push_async_callback(http.close)
        self._phone = Phone(SimpleNamespace(origin=url.rstrip("/")), http, {}, self)
        self._name, self.page = name, None

    async def come(self):
        new, self.page = self.page is None, await self._phone.open()
        if new:
            await self.page.do("enter", self._name, "")

    async def sit(self, table):
        page, seat = self.page, ["more", f"call {table} sit"]

        def seated():
            return page.fact("screen") != "lobby" and re.search(
                f"<header>.*{table}", page.html, re.S
            )

        await page.until(lambda: seat in page.offers() or seated())
        await page.do(*seat)

    async def resign(self, table):
        await self.page.until(lambda: table in self.page.fact("title"))
        await self.page.resign()


class Bot:
    """A client in this process, which plays at random in the matches that are `released`."""

    def __init__(self, profile, address, name, released):
        self.client, self._released, self._rng = Client(profile, address, name), released, Random(0)

    async def play(self):
        session, calls = self.client.session, TournamentCalls(self.client.session)
        await self.client.connect()
        session.request(FollowTournaments())
        async for event in self.client:
            calls.hear(event)
            if isinstance(event, Online):
                session.request(FollowTournaments())
            for entry in calls.entries:
                if entry.table and session.table is None and not calls.heading_for:
                    calls.take_seat(entry)
            self.move()

    def move(self):
        session = self.client.session
        if session.view and session.view.legal and session.view.table in self._released:
            session.play(self._rng.choice(session.view.legal))
