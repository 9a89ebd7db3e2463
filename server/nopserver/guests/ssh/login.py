"""SSH's own login. Any key will do, and so will none; one session follows."""

import asyncio
from collections.abc import Callable, Sequence
from ipaddress import IPv6Address, ip_address

import asyncssh

from nopserver.guests.ssh.admission import Admission
from nopserver.guests.ssh.channel import SshChannel
from nopserver.guests.ssh.messages import DoorMessage, TurnedAway

_Challenge = bool | tuple[str, str, str, Sequence[tuple[str, bool]]]


class SshLogin(asyncssh.SSHServer):
    """Answers asyncssh's questions while one connection logs in.

    asyncssh cannot ask for a key and then a password, so a key's holder is asked later.
    """

    connection: asyncssh.SSHServerConnection
    address: str

    def __init__(self, admission: Admission, on_connect: Callable[["SshLogin"], None]) -> None:
        self.key: bytes | None = None
        self.gave_password = False
        self.channel = SshChannel()
        self.lost = asyncio.Event()
        self._admission, self._on_connect = admission, on_connect
        self._has_session = False
        self._offered: bytes | None = None

    @property
    def username(self) -> str:
        return str(self.connection.get_extra_info("username"))

    @property
    def dialled(self) -> tuple[str, int]:
        """The address and port on which the guest reached this machine."""
        ip, port, *_ = self.connection.get_extra_info("sockname")
        return _unmapped(ip), port

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        if peer := conn.get_extra_info("peername"):
            self.address = _unmapped(peer[0])
            self._on_connect(self)
        else:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost.set()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called for keys that are only offered, too: so every other way in forgets the key."""
        self._offered = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> _Challenge:
        if self._admission.password:
            return "", "", "", [(DoorMessage.PASSWORD.word("en"), False)]
        return self.validate_password(username, "")

    def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return len(responses) == 1 and self.validate_password(username, responses[0])

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        try:
            self._admission.check_password(self.address, password)
        except TurnedAway as refusal:
            self.connection.send_auth_banner(refusal.word("en") + "\n")
            return False
        self._offered, self.gave_password = None, True
        return True

    def auth_completed(self) -> None:
        """asyncssh does not yield between checking a signature and this."""
        self.key = self._offered

    def session_requested(self) -> SshChannel | bool:
        first, self._has_session = not self._has_session, True
        return first and self.channel


def _unmapped(ip: str) -> str:
    address = ip_address(ip)
    return str((isinstance(address, IPv6Address) and address.ipv4_mapped) or address)
