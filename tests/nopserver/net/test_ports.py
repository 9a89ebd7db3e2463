import errno
import socket
import sys
from contextlib import ExitStack

import pytest
import zmq

from nopcore.errors import NopError
from nopserver.net.ports import free_port
from nopserver.serve import binding

TCP, UDP = socket.SOCK_STREAM, socket.SOCK_DGRAM


@pytest.fixture
def unlucky(monkeypatch):
    """For each kind named, the system picks only ports that are held for the other kind."""
    with ExitStack() as held:

        def arrange(*kinds):
            picks = {}
            for kind in kinds:
                port = picks[kind] = free_port("127.0.0.1")
                holder = held.enter_context(socket.socket(type=TCP if kind == UDP else UDP))
                holder.bind(("127.0.0.1", port))

            class Socket(socket.socket):
                def bind(self, address):
                    super().bind((address[0], address[1] or picks.get(self.type, 0)))

            monkeypatch.setattr(socket, "socket", Socket)
            return picks

        yield arrange


@pytest.mark.parametrize("kind", [TCP, UDP])
def test_a_chosen_port_is_free_for_both_tcp_and_udp(unlucky, kind):
    half_taken = unlucky(kind)[kind]
    assert free_port("127.0.0.1") not in (0, half_taken)


def test_the_search_for_a_port_ends(unlucky):
    unlucky(TCP, UDP)
    with pytest.raises(OSError, match="no port is free for both"):
        free_port("127.0.0.1")


@pytest.mark.parametrize(
    ("platform", "number", "words"),
    [
        ("win32", 100, "is in use"),
        ("win32", errno.EADDRINUSE, "is in use"),
        ("win32", errno.EACCES, "is in use"),
        ("win32", errno.EADDRNOTAVAIL, "Check --bind"),
        ("linux", errno.EACCES, "Check --bind"),
    ],
)
def test_a_busy_port_is_called_busy_however_it_is_reported(monkeypatch, platform, number, words):
    with monkeypatch.context() as there, pytest.raises(NopError, match=words):
        there.setattr(sys, "platform", platform)
        there.setattr(zmq, "EADDRINUSE", 100)
        with binding("127.0.0.1", 80, "--port"):
            raise OSError(number, "no")
