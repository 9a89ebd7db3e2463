"""The server's side of the door: it holds the port, and keeps the door's process running."""

import asyncio
import socket
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import msgspec

from nopcore.errors import NopError
from nopserver.guests.config import DoorConfig, DoorReport
from nopserver.log import log

CLOSING_SECONDS = 5
REOPEN_SECONDS = 1
RECEIVE_BYTES = 16 << 10
"""Small, so that one connection cannot hand the door much work at a time."""
# asyncssh makes `cryptography` warn of old algorithms, which is no news for the host.
_COMMAND = (sys.executable, "-P", "-Wignore::UserWarning", "-m", "nopserver.guests.ssh")


def listen(ip: str, port: int) -> socket.socket:
    if sys.platform == "win32":
        raise NopError("--ssh-port needs the terminals of Linux or macOS. Leave it out.")
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    address = socket.getaddrinfo(ip, port, family, flags=socket.AI_NUMERICHOST)[0][4]
    listener = socket.create_server(address, family=family, dualstack_ipv6=ip == "::")
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, RECEIVE_BYTES)
    return listener


@asynccontextmanager
async def supervise_door(
    listener: socket.socket, data: Path, invite: str, password: str
) -> AsyncIterator[str]:
    """Gives the fingerprint of the host key, once guests can come in."""
    config = DoorConfig(listener.fileno(), str(data), invite, password)
    door, fingerprint = await _open(config)

    async def reopen() -> None:
        nonlocal door
        while True:
            status = await door.wait()
            await asyncio.sleep(REOPEN_SECONDS)
            log.error("The SSH door stopped with status %d. It is being opened again.", status)
            try:
                door, _ = await _open(config)
            except NopError as error:
                log.error("The SSH door stays shut. %s", error)
                listener.close()
                return

    watch = asyncio.create_task(reopen())
    try:
        yield fingerprint
    finally:
        watch.cancel()
        await asyncio.wait([watch])
        await _close(door)


async def _open(config: DoorConfig) -> tuple[Process, str]:
    """In a session of its own, so that the host's Ctrl+C reaches the server alone."""
    try:
        door = await asyncio.create_subprocess_exec(
            *_COMMAND, stdin=PIPE, stdout=PIPE, pass_fds=[config.listener], start_new_session=True
        )
    except OSError as error:
        raise NopError("The SSH door could not start: {why}.", why=error.strerror) from None
    assert door.stdin is not None and door.stdout is not None
    try:
        door.stdin.write(msgspec.json.encode(config) + b"\n")
        if not (line := await door.stdout.readline()):
            raise NopError("The SSH door could not start. Leave out --ssh-port, or reinstall.")
        report = msgspec.json.decode(line, type=DoorReport)
        if report.error:
            raise NopError("{error}", error=report.error)
    except BaseException:
        await _close(door)
        raise
    return door, report.fingerprint


async def _close(door: Process) -> None:
    """The door closes when its input ends, which also covers a server that is killed."""
    assert door.stdin is not None
    door.stdin.close()
    try:
        async with asyncio.timeout(CLOSING_SECONDS):
            await door.wait()
    except TimeoutError:
        with suppress(ProcessLookupError):
            door.kill()
        await door.wait()
