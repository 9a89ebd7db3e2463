"""Where a server is, as people type it."""

import ipaddress
import re
from dataclasses import dataclass, field

from nopcore.errors import NopError
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.keys import read_key
from nopcore.text import N_, clean

_SCHEME = re.compile(r"^tcp://", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"(?:\[(?P<v6>[^\]]+)\]|(?P<host>[\w.-]+))(?: ?: ?(?P<port>[^:]*))?")


@dataclass(frozen=True)
class Address:
    """`key` comes from an invite. A `private` server is a solo one, and is not remembered."""

    host: str
    port: int = DEFAULT_PORT
    key: bytes | None = None
    password: str = field(default="", repr=False)
    private: bool = False

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """Read `[KEY@]HOST[:PORT]`.

    >>> [str(parse_address(typed)) for typed in (" tcp://Attic/ ", "::1", "[::1]:7000")]
    ['attic:5555', '[::1]:5555', '[::1]:7000']
    """
    invite, _, rest = _SCHEME.sub("", clean(typed)).rpartition("@")
    key = read_key(invite) if invite else None
    rest = _SCHEME.sub("", rest.strip()).rstrip("/ ")
    if host := _ipv6(rest):
        return Address(host, key=key)
    parts = _HOST_AND_PORT.fullmatch(rest)
    host = parts and (_ipv6(parts["v6"].strip()) if parts["v6"] else parts["host"].lower())
    if not parts or not host:
        raise NopError(
            N_("'{typed}' is not an address. Write HOST or HOST:PORT, such as attic:5555."),
            code="address",
            typed=clean(typed),
        )
    port = parts["port"] or str(DEFAULT_PORT)
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise NopError(
            N_("A port is a number from 1 to 65535, not '{port}'."), code="address", port=port
        )
    return Address(host, int(port), key)


def _ipv6(text: str) -> str | None:
    try:
        return str(ipaddress.IPv6Address(text))
    except ValueError:
        return None
