"""What the host sees first: exactly what friends should type."""

import sys
from collections.abc import Sequence
from ipaddress import ip_address

from nopcore import __version__
from nopcore.protocol import DEFAULT_PORT
from nopcore.protocol.keys import spell_key
from nopcore.qr import BLOCKS, qr_lines
from nopserver.net.interfaces import reachable_at

_WHITE_ON_BLACK = "\x1b[97;40m\x1b[38;5;231;48;5;16m"
"""In 16 colours, then in two of the 256, which a terminal's theme leaves alone."""


def host_and_port(ip: str, port: int) -> str:
    return f"[{ip}]:{port}" if ":" in ip else f"{ip}:{port}"


def invite(key: bytes, ip: str, port: int) -> str:
    return f"{spell_key(key)}@{host_and_port(ip, port)}"


def banner(
    ip: str, port: int, key: bytes, ssh_port: int | None, web_url: str, facts: Sequence[str]
) -> str:
    ips = reachable_at(ip)
    who = "On this machine, type" if ip_address(ips[0]).is_loopback else "Friends type"
    lines = [f"NOP {__version__} is listening on port {port}.", "", f"{who}:"]
    for own in ips:
        address = own if port == DEFAULT_PORT else host_and_port(own, port)
        lines.append(f"  nopclient connect {address}")
    if ssh_port is not None:
        lines += ["or, with nothing installed:", f"  ssh -p {ssh_port} NAME@{ips[0]}"]
    lines += [
        "or, where only TCP gets through, this invite:",
        f"  nopclient connect {invite(key, ips[0], port)}",
    ]
    if web_url:
        lines += ["or, on a phone, scan this or open:", f"  {web_url}", *_qr_code(web_url)]
    if web_url.startswith("http:"):
        lines.append("That page is plain HTTP, which others on the network can read.")
    lines += ["", *facts, "Ctrl+C stops the server. Matches go on when it starts again.", ""]
    return "\n".join(lines)


def _qr_code(url: str) -> list[str]:
    try:
        BLOCKS.encode(getattr(sys.stdout, "encoding", "ascii"))
    except UnicodeError:
        return ["  (No QR code: this output's encoding has no block characters.)"]
    return [f"  {_WHITE_ON_BLACK}{line}\x1b[0m" for line in qr_lines(url)]
