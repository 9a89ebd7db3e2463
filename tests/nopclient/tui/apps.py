"""People at the real app, several in one process, who act on what their screens show."""

import asyncio
import time
from contextlib import AsyncExitStack
from random import Random

from nopclient.connection.client import Client
from nopclient.connection.events import Changed, Finished
from nopclient.connection.plan import Plan
from nopclient.storage.profile import Profile
from nopclient.tui.app import NopApp
from nopclient.tui.main import app_for
from nopclient.tui.online.match import LiveMatchScreen
from nopclient.tui.start.screen import StartScreen
from nopcore.bots import choose
from tests.nopclient.tui import driver
from tests.nopclient.tui.driver import active, crash_of, has_exited
from tests.processes import PATIENCE


class Person:
    """Also a stand-in for Textual's `Pilot`, which would wait on the clock after each key."""

    def __init__(self, app):
        self.app = app

    async def do(self, action, *args, **how):
        with active(self.app):
            await action(self.app, *args, **how)

    @property
    def text(self):
        with active(self.app):
            return driver.screen_text(self.app)

    async def press(self, *keys):
        await self.do(driver.press, *keys)

    async def type(self, text):
        await self.press(*text, "enter")

    async def pause(self, _seconds=None):
        await self.do(driver.settle)

    async def click(self, widget, offset, button=1):
        await self.do(driver.click, *(widget.region.offset + offset), button)

    async def click_on(self, text, last=False):
        await self.sees(text)
        await self.do(driver.click_text, text, last=last)

    async def until(self, condition, what="a condition"):
        deadline = time.monotonic() + PATIENCE
        while True:
            await self.pause()
            if found := condition():
                return found
            assert crash_of(self.app) is None, crash_of(self.app)
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{self.text}"
            await asyncio.sleep(0.005)

    async def sees(self, text):
        await self.until(lambda: text in self.text, repr(text))

    async def stops_seeing(self, text):
        await self.until(lambda: text not in self.text, f"{text!r} to go")

    async def is_at(self, kind):
        await self.until(lambda: isinstance(self.app.screen, kind), kind.__name__)
        return self.app.screen

    async def exits(self):
        await self.until(lambda: has_exited(self.app), "the app to exit")

    async def play(self, make_move, until=lambda view: view.winners):
        """Make the normal bot's moves through the screen."""
        table, rng = (await self.is_at(LiveMatchScreen)).table, Random(0)
        while True:
            await self.until(lambda: until(table.view) or table.view.legal, "a turn")
            if until(view := table.view):
                return view
            with active(self.app):
                await make_move(self, choose("normal", view.game, view.sight, rng))
            await self.until(lambda: table.view.decision != view.decision, "the move")


class Apps(AsyncExitStack):
    """Opens windows and headless clients, and closes them all at the end of a test."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder

    def profile(self, machine):
        return Profile(self._folder / "machines" / machine)

    async def open(self, app, size=(80, 24)):
        """In a task of its own, as an app's context must be left where it was entered."""
        opened, done = asyncio.Future(), asyncio.Event()

        async def run():
            async with app.run_test(size=size):
                opened.set_result(None)
                await done.wait()

        async def close():
            done.set()
            await task

        task = asyncio.create_task(run())
        self.push_async_callback(close)
        await asyncio.wait([opened, task], return_when=asyncio.FIRST_COMPLETED)
        person = Person(app)
        person.close = close
        await person.pause()
        return person

    async def connect(self, server, name="", machine=None, size=(80, 24), **plan):
        home = self.profile(machine or name or "fresh")
        address = server and plan.pop("address", server.address)
        return await self.open(app_for(Plan(home, address, name, **plan)), size)

    async def start(self, machine="fresh", size=(80, 24)):
        return await self.open(NopApp(self.profile(machine), title_screen=StartScreen), size)

    async def headless(self, server, name, entrance=None):
        client = Client(self.profile("headless"), server.address, name)
        await client.connect()
        self.push_async_callback(client.aclose)
        client.arrive(entrance)
        return client


async def play_out(client):
    """A headless client plays its match to the end."""
    rng = Random(0)
    async for news in client:
        view = client.session.view
        if isinstance(news, Finished):
            return news
        if isinstance(news, Changed) and view is not None and view.legal:
            client.session.play(choose("normal", view.game, view.sight, rng))
    return None
