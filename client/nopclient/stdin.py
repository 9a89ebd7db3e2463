"""Standard input as lines, without blocking the event loop, on every platform."""

import asyncio
import codecs
import locale
import os
import select
import threading
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import chain

LONGEST_LINE = 1 << 16


def typed_encoding() -> str:
    """The locale's encoding. The C locale says only ASCII, and UTF-8 is the best guess at more."""
    name = "utf-8"
    if os.name == "posix":
        with suppress(LookupError):
            name = codecs.lookup(locale.getencoding()).name
    return "utf-8" if name == "ascii" else name


async def input_lines(encoding: str = "utf-8") -> AsyncIterator[str]:
    """Without their ends. A line that is too long is cut short.

    A byte that is not in the encoding becomes U+FFFD.
    """
    loop = asyncio.get_running_loop()
    chunks: asyncio.Queue[bytes] = asyncio.Queue(1)
    threading.Thread(target=_read, args=(loop, chunks), daemon=True).start()
    rest = b""
    while chunk := await chunks.get():
        *lines, rest = (rest[:LONGEST_LINE] + chunk).split(b"\n")
        for line in lines:
            yield _decode(line, encoding)
    if rest:
        yield _decode(rest, encoding)


async def typed_lines() -> AsyncIterator[str]:
    """What a person types, less what cannot be read. A line of only that is not taken for Enter."""
    async for line in input_lines(typed_encoding()):
        readable = line.replace("\ufffd", "")
        if readable == line or readable.strip():
            yield readable


def _read(loop: asyncio.AbstractEventLoop, chunks: asyncio.Queue[bytes]) -> None:
    with suppress(RuntimeError, CancelledError):
        for chunk in chain(_chunks(), [b""]):
            if not loop.is_closed():
                asyncio.run_coroutine_threadsafe(chunks.put(chunk), loop).result()


def _decode(line: bytes, encoding: str) -> str:
    return line.decode(encoding, "replace").removeprefix("\ufeff").rstrip("\r")


def _chunks() -> Iterator[bytes]:
    # Not sys.stdin: a daemon thread that holds its lock aborts the interpreter at exit.
    # Not os.read: from a Windows console that gives an old code page, where this gives UTF-8.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as source:
        while (chunk := source.read(LONGEST_LINE)) != b"":
            if chunk:
                yield chunk
            else:
                select.select([0], [], [])
