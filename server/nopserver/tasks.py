"""Several jobs at once, until one of them ends."""

import asyncio
from collections.abc import Awaitable


async def first_of(*jobs: Awaitable[object]) -> None:
    """The others are cancelled and awaited. A job's error is raised."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in tasks:
        if not task.cancelled():
            task.result()
