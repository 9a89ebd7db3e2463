"""Keeping a door's process running, from the server's start to its end.

It uses plain `subprocess`, since the selector loop of Windows has no subprocesses of its own.
"""

import asyncio
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import msgspec

from nopcore.errors import NopError
from nopserver.guests.config import DoorReport
from nopserver.log import log

OPENING_SECONDS = 60
CLOSING_SECONDS = 5
POLL_SECONDS = 0.25
REOPEN_SECONDS = (1, 1, 2, 4, 8, 15, 30, 60)
"""The wait before each try to open a door that has stopped."""


@dataclass(frozen=True)
class DoorCommand:
    """How to start a door: Python's `arguments`, and the `config` for its standard input."""

    name: str
    flag: str
    arguments: Sequence[str]
    config: msgspec.Struct
    inherits: Sequence[int] = ()


@asynccontextmanager
async def supervise(
    command: DoorCommand, on_giving_up: Callable[[], None] = lambda: None
) -> AsyncIterator[DoorReport]:
    """Gives the door's report, once guests can come in."""
    door, report = await _open(command)

    async def keep_open() -> None:
        nonlocal door
        while True:
            await _exit_of(door, POLL_SECONDS)
            await _close(door)
            if (reopened := await _reopen(command, door.returncode)) is None:
                on_giving_up()
                return
            door = reopened

    watch = asyncio.create_task(keep_open())
    try:
        yield report
    finally:
        watch.cancel()
        await asyncio.wait([watch])
        await _close(door)


async def _reopen(command: DoorCommand, status: int) -> subprocess.Popen[bytes] | None:
    trouble = f"stopped with status {status}."
    for seconds in REOPEN_SECONDS:
        # Said after the wait, as a door also stops when the whole service is being stopped.
        await asyncio.sleep(seconds)
        log.error("The %s door %s It is being opened again.", command.name, trouble)
        try:
            door, _ = await _open(command)
        except NopError as error:
            trouble = f"did not open. {error}"
        else:
            log.info("The %s door is open again.", command.name)
            return door
    log.error("The %s door %s It stays shut until the server is restarted.", command.name, trouble)
    return None


async def _open(command: DoorCommand) -> tuple[subprocess.Popen[bytes], DoorReport]:
    """In a session or group of its own, so that the host's Ctrl+C reaches the server alone."""
    try:
        door = subprocess.Popen(  # noqa: ASYNC220
            [sys.executable, "-P", *command.arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pass_fds=command.inherits,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise NopError(
            "The {name} door could not start: {why}.", name=command.name, why=error.strerror
        ) from None
    try:
        report = await _first_report(door, command)
        if report.error:
            raise NopError("{error}", error=report.error)
    except BaseException:
        await _close(door)
        raise
    return door, report


async def _first_report(door: subprocess.Popen[bytes], command: DoorCommand) -> DoorReport:
    def ask() -> bytes:
        assert door.stdin is not None and door.stdout is not None
        door.stdin.write(msgspec.json.encode(command.config) + b"\n")
        door.stdin.flush()
        return door.stdout.readline()

    try:
        async with asyncio.timeout(OPENING_SECONDS):
            return msgspec.json.decode(await asyncio.to_thread(ask), type=DoorReport)
    except (OSError, msgspec.DecodeError):
        raise NopError(
            "The {name} door could not start. Leave out {flag}, or reinstall.",
            name=command.name,
            flag=command.flag,
        ) from None


async def _close(door: subprocess.Popen[bytes]) -> None:
    """The door closes when its input ends, which also covers a server that is killed."""
    assert door.stdin is not None and door.stdout is not None
    with suppress(OSError):
        door.stdin.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(CLOSING_SECONDS):
            await _exit_of(door)
    door.kill()
    await _exit_of(door)
    door.stdout.close()


async def _exit_of(door: subprocess.Popen[bytes], poll_seconds: float = 0.01) -> None:
    while door.poll() is None:  # noqa: ASYNC110
        await asyncio.sleep(poll_seconds)
