"""Standard input as lines, without blocking the event loop, on every platform."""

import asyncio
import os
import select
import threading
from collections.abc import AsyncIterator
from concurrent.futures import CancelledError
from contextlib import suppress

LONGEST_LINE = 1 << 16


async def input_lines() -> AsyncIterator[str]:
    """Without their ends. A line that is too long is cut short."""
    loop = asyncio.get_running_loop()
    chunks: asyncio.Queue[bytes] = asyncio.Queue(1)
    threading.Thread(target=_read, args=(loop, chunks), daemon=True).start()
    rest = b""
    while chunk := await chunks.get():
        *lines, rest = (rest[:LONGEST_LINE] + chunk).split(b"\n")
        for line in lines:
            yield _decode(line)
    if rest:
        yield _decode(rest)


def _read(loop: asyncio.AbstractEventLoop, chunks: asyncio.Queue[bytes]) -> None:
    # Not sys.stdin: a daemon thread that holds its lock aborts the interpreter at exit.
    with suppress(RuntimeError, CancelledError):
        chunk = None
        while chunk != b"":
            try:
                chunk = os.read(0, LONGEST_LINE)
            except BlockingIOError:
                select.select([0], [], [])
                continue
            except OSError:
                chunk = b""
            if not loop.is_closed():
                asyncio.run_coroutine_threadsafe(chunks.put(chunk), loop).result()


def _decode(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").rstrip("\r")
