"""The two doors as the server starts them: their ports and their commands."""

import socket
import sys
from pathlib import Path

from nopcore.errors import NopError
from nopcore.web_door import WebDoorConfig
from nopserver.guests.config import DoorConfig
from nopserver.guests.supervisor import DoorCommand

SSH_RECEIVE_BYTES = 16 << 10
"""Small, so that one connection cannot hand the door much work at a time."""


def listen(ip: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    address = socket.getaddrinfo(ip, port, family, flags=socket.AI_NUMERICHOST)[0][4]
    return socket.create_server(address, family=family, dualstack_ipv6=ip == "::")


def listen_for_ssh(ip: str, port: int) -> socket.socket:
    if sys.platform == "win32":
        raise NopError("--ssh-port needs the terminals of Linux or macOS. Leave it out.")
    listener = listen(ip, port)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SSH_RECEIVE_BYTES)
    return listener


def ssh_door(
    listener: socket.socket, data: Path, invite: str, password: str, token: str
) -> DoorCommand:
    """It inherits its socket, so guests who come while it restarts only wait."""
    config = DoorConfig(listener.fileno(), str(data), invite, password, token)
    # asyncssh makes `cryptography` warn of old algorithms, which is no news for the host.
    arguments = "-Wignore::UserWarning", "-m", "nopserver.guests.ssh"
    return DoorCommand("SSH", "--ssh-port", arguments, config, [config.listener])


def web_door(config: WebDoorConfig) -> DoorCommand:
    """It binds its own port, since on Windows a child inherits no socket."""
    return DoorCommand("browser", "--web-port", ("-m", "nopclient.web"), config)
