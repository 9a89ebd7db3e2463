import socket
from contextlib import aclosing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nopclient.address import Address, parse_address
from nopclient.connection.client import Client
from nopcore.errors import NopError
from nopcore.protocol.keys import spell_key

KEY = bytes(range(32))
SPELT = spell_key(KEY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Attic", "attic:5555"),
        ("attic.local.", "attic.local.:5555"),
        ("\ufeff attic : 6000\r\n", "attic:6000"),
        ("attic 6000", "attic:6000"),
        ("attic:", "attic:5555"),
        ("TCP://attic:6000/", "attic:6000"),
        ("“attic:6000”,", "attic:6000"),
        ("<attic:6000>", "attic:6000"),
        ("ａｔｔｉｃ：６０００", "attic:6000"),
        ("caffè\u200b", "caffè:5555"),
        ("$ nopclient connect attic:6000.", "attic:6000"),
        ("192.168.001.020", "192.168.1.20:5555"),
        ("10.0.0.1.", "10.0.0.1:5555"),
        ("::1", "[::1]:5555"),
        ("[ 2001:DB8::1 ]", "[2001:db8::1]:5555"),
        ("nopclient connect '[::1]:6000'", "[::1]:6000"),
        ("tcp://[fe80::1%eth0]:6000", "[fe80::1%eth0]:6000"),
        ("2001:db8::1:6000", "[2001:db8::1:6000]:5555"),
        ("::1:60000", "[::1]:60000"),
        ("2001:db8:0:0:0:0:0:1:6000", "[2001:db8::1]:6000"),
    ],
)
def test_an_address_is_read_as_it_was_meant(typed, meant):
    assert str(parse_address(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        f"{SPELT}@attic:6000",
        f"tcp://{SPELT.upper()} @ attic:6000",
        f"{SPELT}@tcp://attic:6000",
        f"  nopclient connect {SPELT[:30]}\n{SPELT[30:]}@attic:6000",
    ],
)
def test_an_invite_survives_being_pasted(typed):
    assert parse_address(typed) == Address("attic", 6000, KEY)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "is not an address")
            for typed in ("", "5555", ":5555", "192.168.1", "10..0.1", "10.0.0.256", "my attic")
        ),
        *((typed, "is not an address") for typed in ("[attic]", "[::1", "ssh://anna@attic")),
        *((f"attic:{port}", "A port is a number") for port in (0, 65536, "nop", "-1", "55 55")),
        ("anna@attic", "--name"),
        (f"{SPELT[:-1]}@attic", "52 letters"),
    ],
)
def test_a_slip_is_named_and_never_guessed_at(typed, cause):
    with pytest.raises(NopError, match=cause):
        parse_address(typed)


@given(st.text() | st.text("0129af:.[]%@/ t", max_size=16) | st.ip_addresses().map(str))
def test_any_text_is_refused_or_gives_an_address_that_reads_back_the_same(typed):
    try:
        address = parse_address(typed)
    except NopError as error:
        assert str(error).isprintable() or not typed.isprintable()
    else:
        assert parse_address(str(address)) == address


async def test_a_name_with_several_addresses_finds_the_one_that_serves(server, home, monkeypatch):
    """The first takes the connection and says nothing, and the second refuses it."""
    resolve = socket.getaddrinfo

    def several(host, *more, **flags):
        ips = ["127.0.0.2", "127.0.0.3", "127.0.0.1"] if host == "attic" else [host]
        return [info for ip in ips for info in resolve(ip, *more, **flags)]

    monkeypatch.setattr(socket, "getaddrinfo", several)
    with socket.create_server(("127.0.0.2", server.port)):
        async with aclosing(Client(home, Address("attic", server.port), "Anna")) as client:
            assert (await client.connect()).name == "Anna"
    assert home.pinned(Address("attic", server.port)) == server.key


async def test_a_changed_key_says_how_to_accept_the_new_one_and_that_works(server, home):
    async def connect(address):
        async with aclosing(Client(home, address, "Anna")) as client:
            await client.connect()

    home.pin(server.address, KEY)
    with pytest.raises(NopError, match="has changed") as caught:
        await connect(server.address)
    await connect(parse_address(str(caught.value).rpartition("with: ")[2]))
    await connect(server.address)
    assert home.pinned(server.address) == server.key
