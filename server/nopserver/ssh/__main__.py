"""The door's process. It reads its orders, reports, and serves until its input ends."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from nopcore.errors import NopError
from nopserver.log import log_to_standard_error
from nopserver.ssh.door import Door
from nopserver.ssh.orders import GuestLimits, Orders, Report


async def serve(orders: Orders) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    try:
        door = Door(Path(orders.data), orders.invite, orders.password, GuestLimits())
    except NopError as error:
        _report(Report(error=str(error)))
        return
    async with door.open(socket.socket(fileno=orders.listener)):
        _report(Report(door.fingerprint))
        loop.add_reader(sys.stdin, stop.set)
        await stop.wait()
        loop.remove_reader(sys.stdin)


def _report(report: Report) -> None:
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), msgspec.json.encode(report) + b"\n")


if __name__ == "__main__" and (line := sys.stdin.buffer.readline()):
    log_to_standard_error()
    asyncio.run(serve(msgspec.json.decode(line, type=Orders)))
