"""The listening end: the host key, what SSH may be used for, and everyone who is connected."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import asyncssh

from nopcore.errors import NopError
from nopcore.files import write_private
from nopserver.clock import Clock
from nopserver.guests.config import GuestLimits
from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.login import SshLogin
from nopserver.guests.ssh.messages import DoorMessage
from nopserver.guests.ssh.session import SshSession
from nopserver.guests.ssh.traffic import TrafficGuard
from nopserver.log import log_bug

WINDOW_BYTES = 32 << 10
PING_SECONDS, MISSED_PINGS = 15, 2
# Without the exchanges that cost the server tens of milliseconds before anyone has logged in.
# Dropbear guesses that the first is curve25519, and asyncssh mishandles that guess if it is not.
# The client's order decides, so one that prefers ML-KEM still gets it.
_KEY_EXCHANGES = "curve25519-*,*mlkem*,curve448-*,ecdh-*"


class Door:
    """The SSH server: it accepts connections, and runs an `SshSession` for each."""

    def __init__(
        self,
        data: Path,
        invite: str,
        password: str,
        limits: GuestLimits,
        clock: Clock,
        token: str = "",
    ) -> None:
        self._key = _host_key(data / "ssh-host-key")
        self.fingerprint = self._key.get_fingerprint()
        secret = self._key.export_private_key("pkcs8-der")
        self._admission = Admission(
            data.absolute() / "guests", invite, password, limits, clock, token, secret
        )
        self._clock = clock
        self._sessions: dict[asyncio.Task[None], SshSession] = {}

    @asynccontextmanager
    async def open(self, listener: socket.socket) -> AsyncIterator[None]:
        """asyncssh refuses every kind of forwarding that is not asked for, except the agent's."""
        acceptor = await asyncssh.listen(
            sock=listener,
            server_factory=lambda: SshLogin(self._admission, self._on_connect),
            server_host_keys=[self._key],
            server_version="NOP",
            config=None,
            kex_algs=_KEY_EXCHANGES,
            compression_algs=None,
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            window=WINDOW_BYTES,
            keepalive_interval=PING_SECONDS,
            keepalive_count_max=MISSED_PINGS,
        )
        try:
            yield
        finally:
            acceptor.close()
            for session in self._sessions.values():
                session.end(DoorMessage.STOPPED)
            if self._sessions:
                await asyncio.wait(self._sessions)

    def _on_connect(self, login: SshLogin) -> None:
        waiting = [session.address for session in self._sessions.values() if session.guest is None]
        if self._admission.has_room_to_log_in(login.address, waiting):
            TrafficGuard(login.connection, login.channel, self._clock).install()
            session = SshSession(self._admission, login, self._clock)
            task = asyncio.create_task(session.run())
            self._sessions[task] = session
            task.add_done_callback(self._forget)
        else:
            login.connection.abort()

    def _forget(self, task: asyncio.Task[None]) -> None:
        del self._sessions[task]
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            log_bug("A guest's session hit a bug", error)


def _host_key(path: Path) -> asyncssh.SSHKey:
    try:
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.import_private_key(path.read_bytes())
    except OSError as error:
        raise NopError(
            "Cannot use the SSH host key {path}: {why}.", path=path, why=error.strerror
        ) from None
    except ValueError:
        raise NopError(
            "The SSH host key {path} is damaged. Restore it, or delete it for a new key.", path=path
        ) from None
