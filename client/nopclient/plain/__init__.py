"""`--plain`: sentences and numbered choices, line by line, for screen readers."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

from nopclient.connection.plan import Plan
from nopclient.connection.solo import solo_table
from nopclient.i18n import _, word_error
from nopclient.model.panel import Layer
from nopclient.plain.console import Console
from nopclient.plain.login import PlainLogin
from nopclient.plain.offline import OfflineCommands, Quit, attend_offline
from nopclient.plain.router import PlainRouter
from nopclient.plain.tutorial import learn
from nopclient.storage.profile import Profile
from nopcore.protocol.requests import Setup

__all__ = ["run", "run_layer", "run_tutorial"]

Conversation = Callable[[Console], Coroutine[Any, Any, None]]


async def run(plan: Plan) -> None:
    """Until the player quits or the input ends. Raises `NopError` if it cannot go on."""
    await _converse(plan.profile, partial(_visit, plan))


async def run_tutorial(profile: Profile, game: str | None) -> None:
    async def learn_and_play(console: Console) -> None:
        if (learnt := await learn(console, game, _("Quit"))) is not None:
            console.attach(None)
            await _visit(Plan(profile, entrance=solo_table(Setup(learnt))), console)

    await _offline(profile, learn_and_play)


async def run_layer(profile: Profile, layer: Layer) -> None:
    """A panel or an overlay, and all that it opens, with no server."""
    await _offline(profile, lambda console: attend_offline(console, profile, layer))


async def _offline(profile: Profile, conversation: Conversation) -> None:
    async def with_commands(console: Console) -> None:
        console.attach(OfflineCommands(console))
        with suppress(Quit):
            await conversation(console)

    await _converse(profile, with_commands)


async def _converse(profile: Profile, conversation: Conversation) -> None:
    console = Console.standard()
    if problem := profile.settings.problem:
        console.say(word_error(problem))
    talking = asyncio.create_task(conversation(console))
    tasks = pending = {talking, asyncio.create_task(console.listen())}
    try:
        while talking in pending:
            done, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _visit(plan: Plan, console: Console) -> None:
    async with plan.server() as address:
        if (client := await PlainLogin(console, plan, address).enter()) is not None:
            async with aclosing(client):
                await PlainRouter(plan, client, console).run()
