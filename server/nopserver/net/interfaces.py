"""This machine's addresses, found by listing its interfaces and never by connecting out."""

import re
import socket
from ipaddress import IPv4Interface, ip_address, ip_network
from itertools import chain

import psutil

from nopcore.errors import NopError

_VIRTUAL_NAMES = re.compile(
    r"^(br-|bridge\d{3}|docker|feth|lx|podman|ppp|tap|u?tun|vbox|veth|virbr|vm|vnic|wg|zt)"
    r"|hamachi|tailscale|virtualbox|vmware|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
"""What Linux, macOS and Windows call the interfaces of containers, virtual machines and VPNs."""
_VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")
"""How the host's adapters of VirtualBox and VMware begin. Windows may call one "Ethernet 2"."""
_OVERLAYS = ip_network("100.64.0.0/10")
"""Where Tailscale and its like take their addresses."""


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
    down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    interfaces = psutil.net_if_addrs()
    virtual = {
        name
        for name, addresses in interfaces.items()
        if _VIRTUAL_NAMES.search(name)
        or any(a.address.lower().replace("-", ":").startswith(_VIRTUAL_HARDWARE) for a in addresses)
    }
    lan = [
        (name in virtual or own in _OVERLAYS, own)
        for name, addresses in interfaces.items()
        for address in addresses
        if address.family == socket.AF_INET or (address.family == socket.AF_INET6 and ip == "::")
        if name not in down and not (own := ip_address(address.address)).is_loopback
    ]
    # A machine is number 1 on the networks that it makes for itself, and seldom on the real one.
    lan.sort(key=lambda pair: (pair[1].is_link_local, pair[0], pair[1].packed[-1] == 1))
    # IPv6 is long to type, and a link-local address needs a zone that only the friend knows.
    short = [str(own) for _, own in lan if own.version == 4]
    return short or [str(own) for _, own in lan if not own.is_link_local] or ["127.0.0.1"]


def local_address(ip: str) -> str:
    """Where a process on this machine finds that server."""
    return "127.0.0.1" if ip_address(ip).is_unspecified else ip


def broadcast_address(ip: str) -> str | None:
    for address in chain.from_iterable(psutil.net_if_addrs().values()):
        if address.family == socket.AF_INET and address.address == ip and address.netmask:
            own = IPv4Interface(f"{ip}/{address.netmask}")
            return None if own.is_loopback else str(own.network.broadcast_address)
    return None
