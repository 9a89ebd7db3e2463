"""Write a bot in Python: a function from a turn to a move. See docs/bots.md."""

import asyncio
import warnings
from collections.abc import Callable, Mapping
from contextlib import aclosing
from dataclasses import replace
from typing import Any

from nopclient.address import parse_address
from nopclient.connection import run_loop
from nopclient.connection.plan import Plan
from nopclient.jsonl.turns import Turns, connect_unasked
from nopclient.storage.profile import Profile
from nopcore.bots.own import PythonBot
from nopcore.describe import describe_result
from nopcore.errors import ErrorCode, NopError
from nopcore.options import spell
from nopcore.protocol.requests import Create, Join, Setup

__all__ = ["NopError", "play"]

Turn = dict[str, Any]


def play(
    choose: Callable[[Turn], Any],
    address: str,
    *,
    name: str,
    table: str = "",
    game: str = "nop",
    seats: int | None = None,
    bots: int = 0,
    options: Mapping[str, str | float | bool] | None = None,
    password: str = "",
) -> list[str]:
    """Play one match, and give the names of its winners.

    `choose` gets a `--json` view line with the deck, the history and the events since its last
    turn, and returns one item of its `legal`. If it has an `on_result`, that gets the result line.
    The other arguments are those of `nopclient connect`. Raises `NopError`.
    """
    setup = Setup(game, seats, bots, {k: spell(value) for k, value in (options or {}).items()})
    server = replace(parse_address(address), password=password)
    entrance = Join(table, setup=setup) if table else Create("", setup)
    return run_loop(_play(choose, Plan(Profile(), server, name, entrance)))


async def _play(choose: Callable[[Turn], Any], plan: Plan) -> list[str]:
    bot = PythonBot(choose)
    lines: asyncio.Queue[Turn | None] = asyncio.Queue()
    async with plan.server() as address, aclosing(await connect_unasked(plan, address)) as client:
        turns = Turns(client, lines.put_nowait)
        following = asyncio.create_task(turns.follow())
        following.add_done_callback(lambda _: lines.put_nowait(None))
        try:
            while (line := await lines.get()) is not None:
                if line["type"] == "view":
                    bot.note(line)
                if line.get("legal"):
                    # In a thread, so that the connection stays alive while the bot thinks.
                    _answer(turns, await asyncio.to_thread(bot.choose, line))
            finished = following.result()
        finally:
            following.cancel()
    if finished.doubt is not None:
        warnings.warn(str(finished.doubt), stacklevel=1)
    view = finished.view
    bot.finish(describe_result(view.game, view.public, view.seat, view.winners))
    return [view.seats[seat].name for seat in view.winners]


def _answer(turns: Turns, item: object) -> None:
    """Being too late for the clock is no fault of the program; a wrong move is."""
    try:
        turns.answer(item)
    except NopError as error:
        if error.code != ErrorCode.STALE:
            raise
        turns.offer_again()
