import asyncio
import socket
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from nopcore.errors import NopError
from nopcore.protocol.beacon import Answer, Query, pack_query, read_answer
from nopcore.protocol.codec import pack
from nopserver.net.beacon import Beacon
from nopserver.net.interfaces import bind_address, broadcast_address, reachable_at
from tests.processes import PATIENCE


def first_answer(port, *questions):
    """Answers come in order, so the first shows which questions were passed over."""
    with socket.socket(type=socket.SOCK_DGRAM) as asker:
        asker.settimeout(PATIENCE)
        for question in questions:
            asker.sendto(question, ("127.0.0.1", port))
        return asker.recv(4096)


async def test_nothing_but_a_padded_question_is_answered_and_never_at_greater_length():
    ignored = [b"", b"NOP?", b"NOP?\xc1", b"NOP?" + pack(Query(b"bare", True)), b"NOP?" * 5000]
    ignored += [b"NOP?" + pack(Query(b"n" * 300, True)), b"NOP!" + pack_query(b"echo")[4:]]
    proper = pack_query(b"proper", True)
    with closing(Beacon("127.0.0.1", 0)) as beacon:
        beacon.serve(lambda query: Answer(query.nonce, 1, bytes(32), "x" * 100), discovery=True)
        answer = await asyncio.to_thread(first_answer, beacon.port, *ignored, proper)
    assert read_answer(answer).nonce == b"proper" and len(answer) <= len(proper)


def test_with_no_discovery_a_server_tells_its_key_and_nothing_else(server):
    answer = first_answer(server.port, pack_query(b"search", True), pack_query(b"key"))
    assert read_answer(answer) == Answer(b"key", read_answer(answer).version, server.key)


def family_of(address):
    return (
        psutil.AF_LINK if "-" in address else socket.AF_INET6 if ":" in address else socket.AF_INET
    )


@pytest.fixture
def interfaces(monkeypatch):
    def have(**addresses):
        listed = {
            name: [
                SimpleNamespace(
                    family=family_of(ip),
                    address=ip,
                    netmask="255.255.255.0",
                )
                for ip in ips.split()
            ]
            for name, ips in addresses.items()
        }
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {"down": SimpleNamespace(isup=False)})

    return have


def test_the_banner_begins_with_the_address_that_friends_are_likeliest_to_reach(interfaces):
    interfaces(
        lo="127.0.0.1 ::1",
        usb0="169.254.3.3",
        virbr0="192.168.122.1",
        down="10.0.0.1",
        wlan0="172.16.0.5 2001:db8::5",
    )
    assert reachable_at("::") == ["172.16.0.5", "192.168.122.1", "169.254.3.3"]
    assert reachable_at("10.0.0.1") == ["10.0.0.1"]
    assert [broadcast_address(ip) for ip in ("172.16.0.5", "127.0.0.1")] == ["172.16.0.255", None]


@pytest.mark.parametrize(
    ("name", "addresses"),
    [
        ("VMware Network Adapter VMnet8", "192.168.80.7"),
        ("VirtualBox Host-Only Network", "192.168.56.7"),
        ("Ethernet 2", "0A-00-27-00-00-0C 192.168.56.7"),
        ("Ethernet 3", "00-50-56-C0-00-08 192.168.80.7"),
        ("vEthernet (WSL)", "172.20.0.7"),
        ("Tailscale", "10.1.2.3"),
        ("Connessione alla rete locale", "100.101.102.103"),
        ("bridge100", "192.168.64.7"),
        ("utun4", "10.8.0.7"),
        ("ztabcdef", "10.147.17.7"),
        ("mine", "192.168.99.1"),
    ],
)
def test_a_virtual_machines_or_a_vpns_address_comes_after_the_lans(interfaces, name, addresses):
    interfaces(**{name: addresses, "Wi-Fi": "3C-22-FB-00-00-01 192.168.1.20"})
    assert reachable_at("::") == ["192.168.1.20", addresses.split()[-1]]


def test_a_host_with_no_ipv4_shows_its_ipv6_address_or_else_loopback(interfaces):
    interfaces(lo="127.0.0.1", eth0="fe80::5%eth0 2001:db8::5")
    assert reachable_at("::") == ["2001:db8::5"]
    assert reachable_at("0.0.0.0") == ["127.0.0.1"]


def test_bind_takes_an_address_as_people_type_it():
    assert [bind_address(typed) for typed in (" 127.0.0.1 ", "[::1]")] == ["127.0.0.1", "::1"]
    with pytest.raises(NopError, match="Give --bind"):
        bind_address("two..dots")
