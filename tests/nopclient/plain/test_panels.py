"""Panels and offers in the plain mode."""

import asyncio
import re

from nopclient.connection.client import Client
from nopclient.connection.plan import Plan
from nopclient.plain.console import Console
from nopclient.plain.router import PlainRouter
from nopclient.storage.profile import Profile
from tests.nopclient.panels import use_sample_addon


async def test_every_part_of_a_panel_is_told_and_can_be_chosen(server, tmp_path, monkeypatch):
    use_sample_addon(monkeypatch)
    said, typed, asked = [], asyncio.Queue(), asyncio.Queue()

    async def lines():
        while True:
            yield await typed.get()

    def write(line):
        said.append(line)
        asked.put_nowait(line)

    async def pick(label):
        while not (found := re.match(rf"(\d+)\. {re.escape(label)}", await asked.get())):
            pass
        while not asked.empty():
            asked.get_nowait()
        typed.put_nowait(found[1])

    plan = Plan(Profile(tmp_path / "anna"), server.address, "Anna")
    client, console = (
        Client(plan.profile, plan.address, "Anna"),
        Console(lines(), write, True, False),
    )
    await client.connect()
    listening = asyncio.create_task(console.listen())
    running = asyncio.create_task(PlainRouter(plan, client, console).run())
    async with asyncio.timeout(60):
        for label in ("More", "Gladly", "More", "Sampler", "Size", "Large", "Fail", "Send"):
            await pick(label)
        while "Type a word" not in await asked.get():
            pass
        typed.put_nowait("hello")
        for label in ("# 1, Player Anna, Wins 120", "Crown", "Back", "Back", "Quit"):
            await pick(label)
        await running
    listening.cancel()
    await client.aclose()
    assert said.count("Bruno offers you tea. Type more to answer.") == 1
    told = ["Rating: from 1500 to 1710.", "ABC-123", "That did not work."]
    assert {*told, "Done: hello, Anna. The size is large."} <= set(said)
