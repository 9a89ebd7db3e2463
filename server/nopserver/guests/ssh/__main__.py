"""The door's process. It reads its configuration, reports, and serves until its input ends."""

import asyncio
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from nopcore.errors import NopError
from nopserver.clock import SystemClock
from nopserver.guests.config import DoorConfig, DoorReport, GuestLimits
from nopserver.guests.ssh.door import Door
from nopserver.log import log_to_standard_error


async def serve(config: DoorConfig) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    loop.add_signal_handler(signal.SIGTERM, stop.set)
    try:
        door = Door(
            Path(config.data),
            config.invite,
            config.password,
            GuestLimits(),
            SystemClock(),
            config.token,
        )
    except NopError as error:
        _report(DoorReport(error=str(error)))
        return
    async with door.open(socket.socket(fileno=config.listener)):
        _report(DoorReport(door.fingerprint))
        loop.add_reader(sys.stdin, stop.set)
        await stop.wait()
        loop.remove_reader(sys.stdin)


def _report(report: DoorReport) -> None:
    with suppress(BrokenPipeError):
        os.write(sys.stdout.fileno(), msgspec.json.encode(report) + b"\n")


if __name__ == "__main__" and (line := sys.stdin.buffer.readline()):
    log_to_standard_error()
    asyncio.run(serve(msgspec.json.decode(line, type=DoorConfig)))
