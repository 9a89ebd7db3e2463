"""The door's process. It reads its configuration, reports, and serves until its input ends."""

import asyncio
import gc
import json
import logging
import os
import signal
import socket
import ssl
import sys
import time
from contextlib import suppress

import msgspec
from aiohttp.http import HttpProcessingError

from nopclient.connection import run_loop
from nopclient.stdin import input_lines
from nopclient.web.door import WebDoor
from nopclient.web.limits import WebLimits
from nopcore.web_door import WebDoorConfig


async def serve() -> None:
    lines = input_lines()
    if not (line := await anext(lines, "")):
        return
    config = msgspec.json.decode(line, type=WebDoorConfig)
    try:
        tls, listener = _tls(config), _listen(config)
    except OSError as error:
        _report(f"The browser door cannot listen on port {config.port}: {error.strerror}.")
        return
    ending = asyncio.ensure_future(anext(lines, ""))
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, ending.cancel)
    async with WebDoor(config, WebLimits(), time.time).open(listener, tls):
        gc.freeze()
        _report("")
        await asyncio.wait([ending])


def _tls(config: WebDoorConfig) -> ssl.SSLContext | None:
    if not config.cert:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(config.cert, config.key)
    return context


def _listen(config: WebDoorConfig) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.ip else socket.AF_INET
    address = socket.getaddrinfo(config.ip, config.port, family)[0][4]
    return socket.create_server(
        address, family=family, backlog=1024, dualstack_ipv6=config.ip == "::"
    )


def _report(error: str) -> None:
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), json.dumps({"error": error}).encode() + b"\n")


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """aiohttp logs a traceback for a request that is not valid HTTP, or whose sender has gone."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | UnicodeError | ConnectionError)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("aiohttp.server").addFilter(_is_worth_logging)
    run_loop(serve())
