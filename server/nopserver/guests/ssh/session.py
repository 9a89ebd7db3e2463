"""One connection from start to end: the password, the game, and a clean terminal afterwards."""

import asyncio
import shlex
import signal
import sys
from contextlib import suppress

from nopcore.link_codes import LINK_CODE_CHARS
from nopserver.clock import Cancellable, Clock
from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.channel import MOST_UNREAD
from nopserver.guests.ssh.environment import environment_for, language_of
from nopserver.guests.ssh.escapes import EscapeFilter
from nopserver.guests.ssh.folders import SshGuest, read_code, read_username
from nopserver.guests.ssh.keyboard import KeyLimit, is_deed
from nopserver.guests.ssh.login import SshLogin
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway
from nopserver.guests.ssh.pty_process import PtyProcess, run_on_pty
from nopserver.log import log
from nopserver.tasks import first_of

PASSWORD_TRIES, CODE_TRIES = 3, 5
PIPED_A_SECOND = 16_000
QUIT_SECONDS = 1
HANG_UP_SECONDS = 2
_NO = ("", "n", "no")
_CONNECT = (sys.executable, "-P", "-m", "nopclient", "connect")


class SshSession:
    """One guest's time at the door: it admits them, runs their `nopclient`, and relays it."""

    def __init__(self, admission: Admission, login: SshLogin, clock: Clock) -> None:
        self.address = login.address
        self.name, self.acted = "", False
        self.guest: SshGuest | None = None
        self._admission, self._login, self._channel = admission, login, login.channel
        self._limits, self._clock = admission.limits, clock
        self._escapes, self._keys = EscapeFilter(), KeyLimit(clock.time)
        self._interrupted = asyncio.Event()
        self._ended, self._drawn = asyncio.Event(), asyncio.Event()
        self._reason: TurnedAway | None = None
        self._status = 1
        self._link, self._said_new = "", False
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
        self.name, stated = read_username(self._login.username)
        if (code := stated or await self._ask_old_code()) is None:
            return
        if len(code) == LINK_CODE_CHARS:
            # Their folder is kept though they press no key, as it holds the key that is linked.
            self._link, code, self.acted = code, "", True
        self.guest = self._admission.admit(self, code, self._login.key)
        log.info("%s came in by SSH from %s", self.name or "A guest", self.address)
        self._end_after(self._limits.idle_seconds, DoorMessage.IDLE)
        try:
            await first_of(self._play(self.guest), self._enforce_ctrl_c())
        except OSError as error:
            log.error("A guest's game could not start: %s", error.strerror)
            raise TurnedAway(DoorMessage.BROKEN) from None

    async def _ask_password(self) -> bool:
        for _ in range(PASSWORD_TRIES):
            question = DoorMessage.PASSWORD.word(self._language)
            if (password := await self._channel.ask(question, echo=False)) is None:
                break
            try:
                self._admission.check_password(self.address, password)
                return True
            except TurnedAway as refusal:
                self._channel.say(refusal.word(self._language))
        return False

    async def _ask_old_code(self) -> str | None:
        """For a guest with no key, whose name has a code. Empty for a newcomer; None to hang up."""
        if self._login.key is not None or not self._admission.has_code_for(self.name):
            return ""
        self._say(DoorMessage.IS_THAT_YOU, name=self.name)
        if self._channel.terminal is None:
            # A question would take a script's first line for its answer.
            self._say(DoorMessage.ADD_CODE, name=self.name)
            return ""
        for _ in range(CODE_TRIES):
            question = DoorMessage.OLD_CODE.word(self._language)
            if (answer := await self._channel.ask(question, echo=True)) is None:
                break
            if answer.strip().lower() in _NO:
                self._said_new = True
                return ""
            if not (code := read_code(answer)):
                self._say(DoorMessage.WHERE_CODE)
                continue
            if len(code) == LINK_CODE_CHARS:
                return code
            try:
                self._admission.check_code(self.address, code)
                return code
            except TurnedAway as refusal:
                self._channel.say(refusal.word(self._language))
        return None

    async def _play(self, guest: SshGuest) -> None:
        channel, terminal = self._channel, self._channel.terminal
        command = [*_CONNECT, self._admission.invite, "--guest"]
        environment = environment_for(guest.folder, terminal, channel.variables)
        environment["NOP_PASSWORD"] = self._admission.password
        environment["NOP_GUEST_KEY"] = self._admission.player_key(guest)
        environment["NOP_DOOR_TOKEN"] = self._admission.token
        environment["NOP_GUEST_ADDRESS"] = self.address
        if self._link:
            environment["NOP_GUEST_LINK"] = self._link
        if self._said_new:
            environment["NOP_GUEST_ASKED"] = "1"
        if self.name:
            command.append(f"--name={self.name}")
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
            status = await process.wait()
        if self._keys.interrupted and status == -signal.SIGINT:
            status = 0
        if status < 0 or (status and not self._drawn.is_set()):
            log.error("A guest's game ended with status %d.", status)
            raise TurnedAway(DoorMessage.BROKEN)
        self._status = status

    async def _enforce_ctrl_c(self) -> None:
        """The app hears a Ctrl+C only after the keys before it, and not at all in a flood."""
        await self._interrupted.wait()
        await asyncio.sleep(QUIT_SECONDS)
        self._status = 0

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
            # Until the app has set the terminal up, the pty would edit the keys as a line.
            await self._drawn.wait()
        while keys := await self._channel.read(PIPED_A_SECOND // 4 if piped else MOST_UNREAD):
            self._end_after(self._limits.idle_seconds, DoorMessage.IDLE)
            self.acted = self.acted or is_deed(keys)
            if not piped:
                keys = self._keys.let_through(keys)
            if self._keys.interrupted:
                self._interrupted.set()
            passed = self._escapes.without_size_reports(keys)
            await process.write(passed.encode(errors="surrogateescape"))
            await asyncio.sleep(len(keys) / PIPED_A_SECOND if piped else 0)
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
                if self.guest is not None and self.guest.code and self.guest.folder.is_dir():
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

    def _say(self, message: DoorMessage, **values: object) -> None:
        self._channel.say(message.word(self._language, **values))

    def _tell_code(self, guest: SshGuest) -> None:
        self._say(DoorMessage.CODE, code=guest.code, command=self._way_back(guest))

    def _way_back(self, guest: SshGuest) -> str:
        ip, port = self._login.dialled
        return shlex.join(["ssh", "-p", str(port), f"{self.name}+{guest.code}@{ip}"])

    def _end_after(self, seconds: float, message: DoorMessage) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._clock.call_later(seconds, lambda: self.end(message))
