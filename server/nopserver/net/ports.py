"""Choosing a port, and telling when one is taken."""

import errno
import socket
import sys

import zmq

TRIES = 100


def free_port(ip: str) -> int:
    """A port that is free for both TCP and UDP."""
    # They take turns to choose: Windows hands ports out in order, and reserves long runs of them.
    kinds = [socket.SOCK_STREAM, socket.SOCK_DGRAM]
    for _ in range(TRIES):
        try:
            return _probe(ip, *kinds)
        except OSError as error:
            if not is_taken(error):
                raise
        kinds.reverse()
    raise OSError(errno.EADDRNOTAVAIL, "no port is free for both TCP and UDP")


def is_taken(error: OSError) -> bool:
    """On Windows, Python and ZeroMQ number this error differently, and a port that its holder
    will not share is "forbidden". Elsewhere, that word means a port that is only for root.
    """
    forbidden = sys.platform == "win32" and error.errno == errno.EACCES
    return forbidden or error.errno in (errno.EADDRINUSE, zmq.EADDRINUSE)


def _probe(ip: str, chooser: socket.SocketKind, follower: socket.SocketKind) -> int:
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    with socket.socket(family, chooser) as first, socket.socket(family, follower) as second:
        if ip == "::":
            for probe in (first, second):
                probe.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        first.bind((ip, 0))
        port: int = first.getsockname()[1]
        second.bind((ip, port))
        return port
