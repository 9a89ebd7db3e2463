"""A guest's one session, as a stream. It can be a game and nothing else."""

import asyncio
import codecs
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from nopserver.guests.ssh.pty_process import TerminalInfo, fitted

MOST_KEYS_A_LINE = 4000
MOST_UNREAD = 64 << 10
# After a cut, a terminal may still be reporting its mouse and focus.
_ARROW_OR_REPORT = re.compile(r"[\[O][0-?]*[@-~]")


class SshChannel(asyncssh.SSHServerSession[bytes]):
    """A guest's SSH channel, to read from and write to. With no pty it has no `terminal`.

    Commands and subsystems are refused, as the base class does.
    """

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self) -> None:
        self.terminal: TerminalInfo | None = None
        self.on_resize: Callable[[TerminalInfo], None] = lambda terminal: None
        self.started, self.closed = asyncio.Event(), asyncio.Event()
        self._readable, self._writable = asyncio.Event(), asyncio.Event()
        self._writable.set()
        self._opened = self._window_full = self._congested = False
        self.bytes_typed = 0
        # Every byte is kept for the app: an old mouse report holds some that are not UTF-8.
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._typed = ""
        self._input_ended = False

    @property
    def variables(self) -> Mapping[bytes, bytes]:
        return self._channel.get_environment_bytes() if self._opened else {}

    async def read(self, most: int) -> str:
        """Empty at the end of the input."""
        while not (self._typed or self._input_ended):
            self._readable.clear()
            self._channel.resume_reading()
            await self._readable.wait()
        text, self._typed = self._typed[:most], self._typed[most:]
        return text

    async def ask(self, question: str, echo: bool) -> str | None:
        """The line that answers it. None for Ctrl+C, Ctrl+D, a flood or the end of the input."""
        self.say(question, end="")
        line = await self._read_line(echo and self.terminal is not None and self.terminal.echoes)
        self.say("")
        return line

    async def _read_line(self, echo: bool) -> str | None:
        line = ""
        for _ in range(MOST_KEYS_A_LINE):
            if (key := await self.read(1)) in ("", "\x03", "\x04"):
                break
            if key in ("\r", "\n"):
                self._typed = self._typed.removeprefix("\n") if key == "\r" else self._typed
                return line
            if not key.encode(errors="ignore"):
                continue
            if key == "\x1b" and (report := _ARROW_OR_REPORT.match(self._typed)):
                self._typed = self._typed[report.end() :]
                continue
            was, line = line, {"\x7f": line[:-1], "\b": line[:-1], "\x15": ""}.get(key, line + key)
            if echo:
                shown = key if key.isprintable() else "?"
                self.say(shown if len(line) > len(was) else "\b \b" * (len(was) - len(line)), "")
        return None

    def write(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def say(self, text: str, end: str = "\n") -> None:
        self.write((text + end).replace("\n", "\r\n" if self.terminal else "\n").encode())

    async def drain(self) -> None:
        await self._writable.wait()

    def set_congested(self, congested: bool) -> None:
        """The socket is full, however large a window the client claims to have."""
        self._congested = congested
        self._update_writable()

    def _update_writable(self) -> None:
        if self._congested or self._window_full:
            self._writable.clear()
        else:
            self._writable.set()

    def exit(self, status: int) -> None:
        self._channel.exit(status)

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self._opened = chan, True

    def connection_lost(self, exc: Exception | None) -> None:
        self.closed.set()

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        if self.started.is_set():
            return False
        erase, echo = term_modes.get(asyncssh.PTY_VERASE), term_modes.get(asyncssh.PTY_ECHO)
        self.terminal = TerminalInfo(
            term_type, *fitted(*term_size[:2]), erase == ord("\b"), echo != 0
        )
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self.terminal is not None:
            columns, rows = fitted(width, height)
            self.terminal = self.terminal._replace(columns=columns, rows=rows)
            self.on_resize(self.terminal)

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        self.started.set()

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._typed += self._decoder.decode(data)
        self.bytes_typed += len(data)
        if len(self._typed) > MOST_UNREAD:
            self._channel.pause_reading()
        self._readable.set()

    def eof_received(self) -> bool:
        self._input_ended = True
        self._readable.set()
        return True

    def pause_writing(self) -> None:
        self._window_full = True
        self._update_writable()

    def resume_writing(self) -> None:
        self._window_full = False
        self._update_writable()
