"""Where a server is, as people type it."""

import ipaddress
import re
import unicodedata
from dataclasses import dataclass, field

from nopcore.errors import ErrorCode, NopError
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.keys import read_key
from nopcore.protocol.limits import NAME_CHARS
from nopcore.text import N_, clean

_SCHEME = re.compile(r"^tcp:// ?", re.IGNORECASE)
_COMMAND = re.compile(r"^(?:\$ )?nopclient connect ", re.IGNORECASE)
_AROUND = " \"'`<>()“”‘’«»,;"
_HOST_AND_PORT = re.compile(
    r"(?:\[(?P<v6>[^\]]+)\]|(?P<host>[\w.-]+))(?:(?: ?: ?| (?=\d))(?P<port>[^:]*))?"
)
_NUMBERS = re.compile(r"[0-9.]+")


@dataclass(frozen=True)
class Address:
    """Where a server is, and what it takes to get in.

    `key` comes from an invite. A `private` server is a solo one, and is not remembered.
    """

    host: str
    port: int = DEFAULT_PORT
    key: bytes | None = None
    password: str = field(default="", repr=False)
    private: bool = False

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    """Read `[KEY@]HOST[:PORT]`, also when it is pasted from a message or from the banner.

    >>> [str(parse_address(typed)) for typed in (" tcp://Attic/ ", "::1", "[::1]:7000")]
    ['attic:5555', '[::1]:5555', '[::1]:7000']
    """
    text = unicodedata.normalize("NFKC", clean(typed))
    text = _COMMAND.sub("", text.strip(_AROUND)).strip(_AROUND)
    invite, _, rest = _SCHEME.sub("", text).rpartition("@")
    host, port = _host_and_port(_SCHEME.sub("", rest.strip()).rstrip("/ "))
    if not host or "://" in invite:
        raise NopError(
            N_("'{typed}' is not an address. Write HOST or HOST:PORT, such as attic:5555."),
            code=ErrorCode.ADDRESS,
            typed=clean(typed),
        )
    return Address(host, _port(port), _key(invite))


def _host_and_port(text: str) -> tuple[str | None, str]:
    if host := _ipv6(text):
        return host, ""
    if parts := _HOST_AND_PORT.fullmatch(text):
        return _ipv6(parts["v6"]) if parts["v6"] else _name(parts["host"]), parts["port"] or ""
    # With no brackets, a last number is a port only where it cannot be part of the address.
    front, _, port = text.rpartition(":")
    return _ipv6(front), port


def _name(text: str) -> str | None:
    """The resolver would take 020 for 16, and 192.168.1 for 192.168.0.1."""
    if not _NUMBERS.fullmatch(text):
        return text.lower()
    numbers = [part.lstrip("0") or part[:1] for part in text.removesuffix(".").split(".")]
    try:
        return str(ipaddress.IPv4Address(".".join(numbers)))
    except ValueError:
        return None


def _ipv6(text: str) -> str | None:
    try:
        return str(ipaddress.IPv6Address(text.strip()))
    except ValueError:
        return None


def _port(text: str) -> int:
    port = text.removesuffix(".") or str(DEFAULT_PORT)
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 65536:
        raise NopError(
            N_("A port is a number from 1 to 65535, not '{port}'."),
            code=ErrorCode.ADDRESS,
            port=port,
        )
    return int(port)


def _key(text: str) -> bytes | None:
    """A key that was wrapped over two lines has a space in it. A short one is a habit from ssh."""
    if 0 < len(text) <= NAME_CHARS:
        raise NopError(
            N_("Leave out '{name}@': only a server's key goes there. A name goes after --name."),
            code=ErrorCode.ADDRESS,
            name=text,
        )
    return read_key(text.replace(" ", "")) if text else None
