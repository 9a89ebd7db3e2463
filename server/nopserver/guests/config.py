"""What the server and its door tell each other at the start: one line of JSON each way."""

import msgspec


class GuestLimits(msgspec.Struct, frozen=True):
    """The door's limits, as in docs/ssh.md. Loopback is exempt from those for one address."""

    guests: int = 50
    guests_per_address: int = 16
    logins: int = 100
    logins_per_address: int = 16
    login_seconds: float = 120
    idle_seconds: float = 3600
    stall_seconds: float = 45
    folders: int = 2000


class DoorConfig(msgspec.Struct, frozen=True):
    """What a door is started with. `listener` is the descriptor of a socket that it inherits."""

    listener: int
    data: str
    invite: str
    password: str
    token: str
    """With it, a guest's client may tell the server the guest's own address."""


class DoorReport(msgspec.Struct, frozen=True):
    """A door's answer: why it is not open, if it is not. The SSH door adds its host key."""

    fingerprint: str = ""
    error: str = ""
