"""What the server and its door tell each other at the start: one line of JSON each way."""

import msgspec


class GuestLimits(msgspec.Struct, frozen=True):
    """docs/ssh.md lists them. Loopback is exempt from those for one address."""

    guests: int = 50
    guests_per_address: int = 16
    logins: int = 100
    logins_per_address: int = 16
    login_seconds: float = 120
    idle_seconds: float = 3600
    stall_seconds: float = 45
    folders: int = 2000


class DoorConfig(msgspec.Struct, frozen=True):
    """`listener` is the descriptor of a listening socket, which the door inherits."""

    listener: int
    data: str
    invite: str
    password: str


class DoorReport(msgspec.Struct, frozen=True):
    fingerprint: str = ""
    error: str = ""
