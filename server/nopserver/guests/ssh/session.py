"""One connection from start to end: the password, the game, and a clean terminal afterwards."""

import asyncio
import shlex
import sys
from contextlib import suppress

from nopserver.clock import Cancellable, Clock
from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.environment import environment_for, language_of
from nopserver.guests.ssh.escapes import EscapeFilter
from nopserver.guests.ssh.folders import Guest, read_username
from nopserver.guests.ssh.login import SshLogin
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from nopserver.guests.ssh.pty_process import PtyProcess, run_on_pty
from nopserver.log import log
from nopserver.tasks import first_of

PASSWORD_TRIES = 3
KEYS_A_SECOND = 16_000
HANG_UP_SECONDS = 2
_CONNECT = (sys.executable, "-P", "-m", "nopclient", "connect")


class SshSession:
    """One guest's time at the door: it admits them, runs their `nopclient`, and relays it."""

    def __init__(self, admission: Admission, login: SshLogin, clock: Clock) -> None:
        self.address = login.address
        self.guest: Guest | None = None
        self._admission, self._login, self._channel = admission, login, login.channel
        self._limits, self._clock = admission.limits, clock
        self._escapes = EscapeFilter()
        self._ended, self._drawn = asyncio.Event(), asyncio.Event()
        self._reason: TurnedAway | None = None
        self._status = 1
        self._timer: Cancellable | None = None

    def end(self, message: DoorMessage) -> None:
        self._reason = self._reason or TurnedAway(message)
        self._ended.set()

    async def run(self) -> None:
        self._end_after(self._limits.login_seconds, DoorMessage.SLOW)
        endings = (self._ended, self._login.lost, self._channel.closed)
        try:
            await first_of(self._serve(), *(ending.wait() for ending in endings))
        except TurnedAway as refusal:
            self._reason = refusal
        finally:
            if self._timer is not None:
                self._timer.cancel()
            if self.guest is not None:
                self._admission.release(self.guest, self)
            await self._hang_up()

    async def _serve(self) -> None:
        await self._channel.started.wait()
        must_ask = self._admission.password and not self._login.gave_password
        if must_ask and not await self._ask_password():
            return
        name, code = read_username(self._login.username)
        self.guest = self._admission.admit(self, code, self._login.key)
        log.info("%s came in by SSH from %s", name or "A guest", self.address)
        self._end_after(self._limits.idle_seconds, DoorMessage.IDLE)
        try:
            status = await self._play(self.guest, name)
        except OSError as error:
            log.error("A guest's game could not start: %s", error.strerror)
            raise TurnedAway(DoorMessage.BROKEN) from None
        if status < 0:
            raise TurnedAway(DoorMessage.BROKEN)
        self._status = status

    async def _ask_password(self) -> bool:
        for _ in range(PASSWORD_TRIES):
            self._channel.say(DoorMessage.PASSWORD.word(self._language), end="")
            password = await self._channel.read_secret()
            self._channel.say("")
            if password is None:
                break
            try:
                self._admission.check_password(self.address, password)
                return True
            except TurnedAway as refusal:
                self._channel.say(refusal.word(self._language))
        return False

    async def _play(self, guest: Guest, name: str) -> int:
        channel, terminal = self._channel, self._channel.terminal
        command = [*_CONNECT, self._admission.invite, "--guest"]
        environment = environment_for(guest.folder, terminal, channel.variables)
        environment["NOP_PASSWORD"] = self._admission.password
        if name:
            command.append(f"--name={name}")
        if guest.code:
            environment["NOP_GUEST_CODE"] = guest.code
            environment["NOP_GUEST_RETURN"] = self._way_back(guest)
            # Now as well as later: it is still there after a cut, when nothing more can be sent.
            self._tell_code(guest)
        if terminal is None or terminal.dumb:
            command.append("--plain")
        async with run_on_pty(command, environment, guest.folder, terminal) as process:
            channel.on_resize = process.resize
            try:
                if channel.terminal is not None:
                    process.resize(channel.terminal)
                await first_of(self._pass_output(process), self._pass_input(process))
            finally:
                channel.on_resize = lambda terminal: None
            return await process.wait()

    async def _pass_output(self, process: PtyProcess) -> None:
        while output := await process.read():
            self._drawn.set()
            self._escapes.watch(output)
            self._channel.write(output)
            try:
                async with asyncio.timeout(self._limits.stall_seconds):
                    await self._channel.drain()
            except TimeoutError:
                raise TurnedAway(DoorMessage.STALLED) from None

    async def _pass_input(self, process: PtyProcess) -> None:
        piped = self._channel.terminal is None
        if not piped:
            # A Ctrl+C among Python's imports would show a traceback, with the host's paths.
            await self._drawn.wait()
        while keys := await self._channel.read(KEYS_A_SECOND // 4):
            self._end_after(self._limits.idle_seconds, DoorMessage.IDLE)
            await process.write(self._escapes.without_size_reports(keys).encode())
            await asyncio.sleep(len(keys) / KEYS_A_SECOND)
        if piped:
            process.end_input()
        else:
            await process.write(b"\x04")
        await asyncio.Event().wait()

    async def _hang_up(self) -> None:
        channel = self._channel
        try:
            if channel.started.is_set() and not channel.closed.is_set():
                channel.write(self._escapes.resets())
                if self._reason is not None:
                    channel.say(self._reason.word(self._language))
                if self.guest is not None and self.guest.code:
                    self._tell_code(self.guest)
                channel.exit(self._status)
            if channel.started.is_set():
                # The client hangs up first, or it would report a lost connection.
                with suppress(TimeoutError):
                    async with asyncio.timeout(HANG_UP_SECONDS):
                        await self._login.lost.wait()
        finally:
            self._login.connection.close()

    @property
    def _language(self) -> str:
        return language_of(self._channel.variables)

    def _tell_code(self, guest: Guest) -> None:
        command = self._way_back(guest)
        self._channel.say(DoorMessage.CODE.word(self._language, code=guest.code, command=command))

    def _way_back(self, guest: Guest) -> str:
        ip, port = self._login.dialled
        name, _ = read_username(self._login.username)
        return shlex.join(["ssh", "-p", str(port), f"{name}+{guest.code}@{ip}"])

    def _end_after(self, seconds: float, message: DoorMessage) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, lambda: self.end(message))
