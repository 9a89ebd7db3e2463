"""A process on a pty of its own. The kernel hangs it up if the door dies."""

import asyncio
import os
import sys
import termios
from asyncio.subprocess import DEVNULL, Process
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

MOST_COLUMNS, MOST_ROWS = 300, 100
_LAUNCH = (sys.executable, "-I", "-S", str(Path(__file__).with_name("launch.py")))
_IUTF8 = 0x4000
"""The same on Linux and macOS. `termios` has it from Python 3.13."""


class TerminalInfo(NamedTuple):
    """The guest's terminal, as their client describes it."""

    kind: str
    columns: int = 80
    rows: int = 24
    erases_with_backspace: bool = False
    echoes: bool = True

    @property
    def dumb(self) -> bool:
        return self.kind in ("", "dumb")


def fitted(columns: int, rows: int) -> tuple[int, int]:
    return min(columns or 80, MOST_COLUMNS), min(rows or 24, MOST_ROWS)


class PtyProcess:
    """A process, and our ends of its pty.

    For a guest with no terminal it reads from a pipe, and only its output goes through the pty.
    """

    def __init__(self, process: Process, screen: int, keyboard: int) -> None:
        self._process, self._screen, self._keyboard = process, screen, keyboard

    async def read(self) -> bytes:
        """Empty once the process has ended."""
        loop = asyncio.get_running_loop()
        await _ready(self._screen, loop.add_reader, loop.remove_reader)
        try:
            return os.read(self._screen, 1 << 16)
        except BlockingIOError:
            return await self.read()
        except OSError:
            return b""

    async def write(self, data: bytes) -> None:
        loop = asyncio.get_running_loop()
        while data:
            try:
                data = data[os.write(self._keyboard, data) :]
            except BlockingIOError:
                await _ready(self._keyboard, loop.add_writer, loop.remove_writer)
            except OSError:
                return

    def end_input(self) -> None:
        """The descriptor stays open for its owner to close, but no longer leads to the pipe."""
        os.dup2(self._screen, self._keyboard, inheritable=False)

    def resize(self, terminal: TerminalInfo) -> None:
        with suppress(termios.error):
            termios.tcsetwinsize(self._screen, (terminal.rows, terminal.columns))

    async def wait(self) -> int:
        return await self._process.wait()


@asynccontextmanager
async def run_on_pty(
    command: Sequence[str],
    environment: Mapping[str, str],
    folder: Path,
    terminal: TerminalInfo | None,
) -> AsyncIterator[PtyProcess]:
    """The process is killed on the way out. It has nothing to save: the server has its moves.

    Its standard error leads nowhere, as Python's reports there name the host's paths.
    """
    with ExitStack() as ours:
        with ExitStack() as theirs:
            screen, output = os.openpty()
            ours.callback(os.close, screen)
            theirs.callback(os.close, output)
            source, keyboard = os.pipe() if terminal is None else (os.dup(output), os.dup(screen))
            ours.callback(os.close, keyboard)
            theirs.callback(os.close, source)
            os.set_blocking(screen, False)
            os.set_blocking(keyboard, False)
            _set_modes(output, terminal)
            process = await asyncio.create_subprocess_exec(
                *_LAUNCH,
                *command,
                stdin=source,
                stdout=output,
                stderr=DEVNULL,
                env=environment,
                cwd=folder,
                start_new_session=True,
            )
        try:
            yield PtyProcess(process, screen, keyboard)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            # On macOS a process cannot finish dying while its pty is open and holds unread output.
            ours.close()
            await process.wait()


def _set_modes(tty: int, terminal: TerminalInfo | None) -> None:
    inward, outward, control, local, *speeds, keys = termios.tcgetattr(tty)
    inward = (inward | _IUTF8) & ~termios.IXON
    keys[termios.VQUIT] = keys[termios.VSUSP] = os.fpathconf(tty, "PC_VDISABLE")
    if terminal is None:
        outward &= ~termios.OPOST
    else:
        termios.tcsetwinsize(tty, (terminal.rows, terminal.columns))
        keys[termios.VERASE] = b"\b" if terminal.erases_with_backspace else b"\x7f"
        if not terminal.dumb:
            local &= ~(termios.ECHO | termios.ISIG)
        elif not terminal.echoes:
            local &= ~termios.ECHO
    termios.tcsetattr(tty, termios.TCSANOW, [inward, outward, control, local, *speeds, keys])


async def _ready(
    descriptor: int,
    watch: Callable[[int, Callable[[], None]], object],
    unwatch: Callable[[int], object],
) -> None:
    ready = asyncio.Event()
    watch(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        unwatch(descriptor)
