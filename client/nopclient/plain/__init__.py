"""`--plain`: sentences and numbered choices, line by line, for screen readers."""

import asyncio
from contextlib import aclosing

from nopclient.connection.plan import Plan
from nopclient.i18n import word_error
from nopclient.plain.console import Console
from nopclient.plain.login import PlainLogin
from nopclient.plain.router import PlainRouter

__all__ = ["run"]


async def run(plan: Plan) -> None:
    """Until the player quits or the input ends. Raises `NopError` if it cannot go on."""
    console = Console.standard()
    if problem := plan.profile.settings.problem:
        console.say(word_error(problem))
    visiting = asyncio.create_task(_visit(plan, console))
    tasks = pending = {visiting, asyncio.create_task(console.listen())}
    try:
        while visiting in pending:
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
