"""One connection from start to end: the password, the game, and a clean terminal afterwards."""

import asyncio
import shlex
import sys
from contextlib import suppress

from nopserver.log import log
from nopserver.race import first_of
from nopserver.ssh.environment import environment_for, language_of
from nopserver.ssh.guests import Guest, read_username
from nopserver.ssh.hall import Hall
from nopserver.ssh.login import Login
from nopserver.ssh.screen import Screen
from nopserver.ssh.terminal import Terminal, run_on_pty
from nopserver.ssh.words import Notice, TurnedAway

PASSWORD_TRIES = 3
KEYS_A_SECOND = 16_000
PARTING_SECONDS = 2


class Visit:
    def __init__(self, hall: Hall, login: Login) -> None:
        self.address = login.address
        self.guest: Guest | None = None
        self._hall, self._login, self._channel = hall, login, login.channel
        self._screen = Screen()
        self._ended, self._drawn = asyncio.Event(), asyncio.Event()
        self._reason: TurnedAway | None = None
        self._status = 1
        self._timer: asyncio.TimerHandle | None = None

    def end(self, notice: Notice) -> None:
        self._reason = self._reason or TurnedAway(notice)
        self._ended.set()

    async def run(self) -> None:
        self._end_after(self._hall.limits.login_seconds, Notice.SLOW)
        endings = (self._ended, self._login.lost, self._channel.closed)
        try:
            await first_of(self._attend(), *(ending.wait() for ending in endings))
        except TurnedAway as refusal:
            self._reason = refusal
        finally:
            if self._timer is not None:
                self._timer.cancel()
            if self.guest is not None:
                self._hall.release(self.guest, self)
            await self._part()

    async def _attend(self) -> None:
        await self._channel.started.wait()
        if self._hall.password and not (self._login.gave_password or await self._ask_password()):
            return
        name, code = read_username(self._login.username)
        self.guest = self._hall.admit(self, code, self._login.key)
        log.info("%s came in by SSH from %s", name or "A guest", self.address)
        self._end_after(self._hall.limits.idle_seconds, Notice.IDLE)
        try:
            status = await self._play(self.guest, name)
        except OSError as error:
            log.error("A guest's game could not start: %s", error.strerror)
            raise TurnedAway(Notice.BROKEN) from None
        if status < 0:
            raise TurnedAway(Notice.BROKEN)
        self._status = status

    async def _ask_password(self) -> bool:
        for _ in range(PASSWORD_TRIES):
            self._channel.say(Notice.PASSWORD.word(self._language), end="")
            password = await self._channel.read_secret()
            self._channel.say("")
            if password is None:
                break
            try:
                self._hall.check_password(self.address, password)
                return True
            except TurnedAway as refusal:
                self._channel.say(refusal.word(self._language))
        return False

    async def _play(self, guest: Guest, name: str) -> int:
        channel, shape = self._channel, self._channel.shape
        command = [sys.executable, "-P", "-m", "nopclient", "connect", self._hall.invite, "--guest"]
        environment = environment_for(guest.folder, shape, channel.variables)
        environment["NOP_PASSWORD"] = self._hall.password
        if name:
            command.append(f"--name={name}")
        if guest.code:
            environment["NOP_GUEST_CODE"] = guest.code
            environment["NOP_GUEST_RETURN"] = self._way_back(guest)
            # Now as well as later: it is still there after a cut, when nothing more can be sent.
            self._tell_code(guest)
        if shape is None or shape.dumb:
            command.append("--plain")
        async with run_on_pty(command, environment, guest.folder, shape) as terminal:
            channel.on_resize = terminal.resize
            try:
                if channel.shape is not None:
                    terminal.resize(channel.shape)
                await first_of(self._pass_output(terminal), self._pass_input(terminal))
            finally:
                channel.on_resize = lambda shape: None
            return await terminal.wait()

    async def _pass_output(self, terminal: Terminal) -> None:
        while output := await terminal.read():
            self._drawn.set()
            self._screen.watch(output)
            self._channel.write(output)
            try:
                async with asyncio.timeout(self._hall.limits.stall_seconds):
                    await self._channel.drain()
            except TimeoutError:
                raise TurnedAway(Notice.STALLED) from None

    async def _pass_input(self, terminal: Terminal) -> None:
        piped = self._channel.shape is None
        if not piped:
            # A Ctrl+C among Python's imports would show a traceback, with the host's paths.
            await self._drawn.wait()
        while keys := await self._channel.read(KEYS_A_SECOND // 4):
            self._end_after(self._hall.limits.idle_seconds, Notice.IDLE)
            await terminal.write(self._screen.without_size_reports(keys).encode())
            await asyncio.sleep(len(keys) / KEYS_A_SECOND)
        if piped:
            terminal.end_input()
        else:
            await terminal.write(b"\x04")
        await asyncio.Event().wait()

    async def _part(self) -> None:
        channel, connection = self._channel, self._login.connection
        try:
            if channel.started.is_set() and not channel.closed.is_set():
                channel.write(self._screen.resets())
                if self._reason is not None:
                    channel.say(self._reason.word(self._language))
                if self.guest is not None and self.guest.code:
                    self._tell_code(self.guest)
                channel.exit(self._status)
            if channel.started.is_set():
                # The client hangs up first, or it would report a lost connection.
                with suppress(TimeoutError):
                    async with asyncio.timeout(PARTING_SECONDS):
                        await self._login.lost.wait()
        finally:
            connection.close()

    @property
    def _language(self) -> str:
        return language_of(self._channel.variables)

    def _tell_code(self, guest: Guest) -> None:
        command = self._way_back(guest)
        self._channel.say(Notice.CODE.word(self._language, code=guest.code, command=command))

    def _way_back(self, guest: Guest) -> str:
        ip, port = self._login.dialled
        name, _ = read_username(self._login.username)
        return shlex.join(["ssh", "-p", str(port), f"{name}+{guest.code}@{ip}"])

    def _end_after(self, seconds: float, notice: Notice) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, self.end, notice)
