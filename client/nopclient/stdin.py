"""Standard input as lines, without blocking the event loop, on every platform."""

import asyncio
import select
import threading
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import chain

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
    with suppress(RuntimeError, CancelledError):
        for chunk in chain(_chunks(), [b""]):
            if not loop.is_closed():
                asyncio.run_coroutine_threadsafe(chunks.put(chunk), loop).result()


def _chunks() -> Iterator[bytes]:
    # Not sys.stdin: a daemon thread that holds its lock aborts the interpreter at exit.
    # Not os.read: from a Windows console that gives an old code page, where this gives UTF-8.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as source:
        while (chunk := source.read(LONGEST_LINE)) != b"":
            if chunk:
                yield chunk
            else:
                select.select([0], [], [])


def _decode(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace").rstrip("\r")
