"""`--json`: one object a line, in and out."""

import asyncio
import json
import os
import select
import sys
from contextlib import aclosing

from nopclient.connection.plan import Plan
from nopclient.jsonl.turns import Turns, connect_unasked
from nopclient.stdin import input_lines
from nopcore.describe import Json
from nopcore.errors import NopError
from nopcore.text import N_


async def run(plan: Plan) -> None:
    asked = asyncio.Event()

    def emit(line: Json) -> None:
        _write(line)
        if line.get("legal"):
            asked.set()

    async def read_moves(turns: Turns) -> None:
        async for text in input_lines():
            try:
                if text.strip():
                    turns.answer(_move_in(text))
            except NopError as error:
                emit({"type": "error", "message": str(error)})
                turns.offer_again()
        while not turns.unanswered:
            asked.clear()
            await asked.wait()
        raise NopError(N_("The input ended while a move was due. Your seat is kept."))

    async with plan.server() as address:
        client = await connect_unasked(plan, address)
        turns = Turns(client, emit, plan.entrance)
        async with aclosing(client):
            following = asyncio.create_task(turns.follow())
            reading = asyncio.create_task(read_moves(turns))
            try:
                await asyncio.wait([following, reading], return_when=asyncio.FIRST_COMPLETED)
                if not following.done():
                    reading.result()
                finished = following.result()
            finally:
                following.cancel()
                reading.cancel()
    if finished.doubt is not None:
        emit({"type": "error", "message": str(finished.doubt)})
        print(finished.doubt, file=sys.stderr)
    emit({"type": "result", "winners": list(finished.view.winners)})


def _write(line: Json) -> None:
    """With no buffer, which would fail once more when the program exits."""
    data = json.dumps(line).encode() + b"\n"
    while data:
        try:
            data = data[os.write(1, data) :]
        except BlockingIOError:
            select.select([], [1], [])
        except OSError as error:
            raise NopError(
                N_("The output cannot be written ({why}). Your seat is kept."), why=error.strerror
            ) from None


def _move_in(text: str) -> object:
    try:
        return json.loads(text)["move"]
    except (ValueError, RecursionError, LookupError, TypeError):
        return None
