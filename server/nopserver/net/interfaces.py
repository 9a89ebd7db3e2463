"""This machine's addresses, found by listing its interfaces and never by connecting out."""

import socket
from ipaddress import IPv4Interface, ip_address

import psutil

from nopcore.errors import NopError


def bind_address(typed: str | None) -> str:
    """The IP address for `--bind`. With none, every address, of IPv6 too if the machine has it."""
    if typed in (None, "*"):
        return "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    try:
        found = socket.getaddrinfo(str(typed).strip().strip("[]"), None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise NopError(
            "Cannot listen on '{typed}'. Give --bind one of this machine's addresses.", typed=typed
        ) from None
    return str(min(found, key=lambda info: info[0] != socket.AF_INET)[4][0])


def reachable_at(ip: str) -> list[str]:
    """Where friends can find a server that listens on `ip`, the likeliest first."""
    if not ip_address(ip).is_unspecified:
        return [ip]
    stats = psutil.net_if_stats()
    lan = [
        own.ip
        for name, own in _interfaces()
        if not own.is_loopback and (name not in stats or stats[name].isup)
    ]
    # Containers' bridges, and addresses that nobody assigned, are the least likely.
    lan.sort(key=lambda own: (own.is_link_local, str(own).startswith("172.")))
    return [str(own) for own in lan] or ["127.0.0.1"]


def local_address(ip: str) -> str:
    """Where a process on this machine finds that server."""
    return "127.0.0.1" if ip_address(ip).is_unspecified else ip


def broadcast_address(ip: str) -> str | None:
    for _, own in _interfaces():
        if str(own.ip) == ip and not own.is_loopback:
            return str(own.network.broadcast_address)
    return None


def _interfaces() -> list[tuple[str, IPv4Interface]]:
    return [
        (name, IPv4Interface(f"{address.address}/{address.netmask or 32}"))
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET
    ]
