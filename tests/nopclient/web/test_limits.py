"""Beyond each of the door's limits there is a quick refusal, and other guests play on."""

import asyncio
import os
from contextlib import suppress

import aiohttp
import pytest

from nopclient.web.limits import WebLimits
from tests.nopclient.web.sockets import until

FULL, TOO_MANY = "The server is full. Try again later.", "Too many requests. Wait a moment."
PROXY, BURST = "http://cards.example/", WebLimits().burst


async def until_cut_off(reader):
    with suppress(ConnectionError):
        while await reader.read(1 << 20):
            pass


async def test_a_page_that_never_comes_in_makes_way_and_a_guest_who_is_in_does_not(start_host):
    host = await start_host(guests=2)
    idle = [await host.phone().open() for _ in range(2)]
    anna, _ = await host.guest("Anna"), await host.guest("Bea")
    assert [await page.sent_away() for page in idle] == [FULL, FULL]
    assert await (await host.phone().open()).sent_away() == FULL
    await (await anna.phone.open()).is_at("lobby")


async def test_an_address_has_only_so_many_guests_wherever_they_move(start_host):
    host = await start_host(url=PROXY, guests_per_address=1)
    anna = await host.guest("Anna", X_Forwarded_For="10.0.0.1")
    await host.guest("Bea", X_Forwarded_For="10.0.0.2")
    anna.phone.headers["X-Forwarded-For"] = "10.0.0.2"
    await (await anna.phone.open()).is_at("lobby")
    for path in ("/ws", "/screen-ws"):
        late = await host.phone(X_Forwarded_For="::ffff:10.0.0.1").open(path)
        assert await late.sent_away() == FULL


async def test_new_cookies_do_not_give_an_address_endless_credit(start_host):
    host = await start_host(url=PROXY, burst=10)
    pages = [await host.phone(X_Forwarded_For="10.0.0.1").open() for _ in range(3)]
    assert [page.refusal for page in pages] == ["", "", TOO_MANY]
    await host.wait(1)
    assert not (await pages[2].phone.open()).refusal


async def test_the_oldest_of_too_many_tabs_is_sent_away(start_host):
    first = await (await start_host(pages_per_guest=2)).guest("Anna")
    others = [await first.phone.open() for _ in range(2)]
    assert "too many tabs" in await first.sent_away()
    await others[0].do("open", "menu")
    await others[1].sees("Your name and devices")


async def test_lingering_connections_make_way_and_pages_do_not(start_host):
    host = await start_host(connections=2)
    lingering = [await host.line() for _ in range(2)]
    anna = await host.guest("Anna")
    await until_cut_off(lingering[0][0])
    await anna.phone.open()
    reader, _ = await host.line()
    refusal = (await reader.read()).decode()
    assert refusal.startswith("HTTP/1.1 503") and FULL in refusal and "pieno" in refusal
    await anna.do()


async def test_an_address_has_only_so_many_connections(start_host, monkeypatch):
    class Remote:
        """All of 127/8 is loopback, which has no limit."""

        def __init__(self, address):
            self.is_loopback = address == "127.0.0.1"

    monkeypatch.setattr("nopclient.web.connections.ip_address", Remote)
    host = await start_host(connections_per_address=2)
    lines = [await host.line("127.0.0.2") for _ in range(3)]
    assert FULL.encode() in await lines[2][0].read()
    await host.guest("Anna", address="127.0.0.3")


async def test_slow_requests_are_cut_off_and_pages_are_not(host):
    lines = [await host.line() for _ in range(3)]
    lines[1][1].write(b"GET / HTTP/1.1\r\nHost: localh")
    lines[2][1].write(b"GET /static/page.js HTTP/1.1\r\nHost: localhost\r\n\r\n" * 2000)
    anna = await host.guest("Anna")
    await host.wait(19)
    assert not lines[0][0].at_eof()
    await host.wait(21)
    for reader, _ in lines[:2]:
        await until_cut_off(reader)
    await anna.do()


async def test_junk_that_is_not_http_leaves_nothing_in_the_real_doors_log(start_server):
    server = start_server("--web-port=0")
    port = int(server.web_url.rstrip("/").rpartition(":")[2])
    get, upgrade = b"GET / HTTP/1.1\r\nHost: localhost\r\n", b"Upgrade: websocket\r\n"
    for junk in (
        bytes(range(256)) * 40,
        b"GET /" + b"a" * 100_000,
        get + b"X: y\r\n" * 5000,
        get + b'Cookie: \xff=;;="\r\nAccept-Language: \xfe\r\n\r\n',
        b"GET / HTTP/1.1\r\nHost: \xff\r\n\r\n",
        b"GET / HTTP/1.0\r\n\r\n",
        b"GET http://[/ HTTP/1.1\r\nHost: localhost\r\n\r\n",
        b"CONNECT localhost:1 HTTP/1.1\r\nHost: localhost\r\n\r\n",
        get + b"Expect: \xff\r\n\r\n",
        get.replace(b"GET", b"POST") + b"Content-Length: 99999999999\r\n\r\nx",
        get.replace(b"/ ", b"/ws?table=%ff ") + upgrade + b"Origin: http://localhost\r\n\r\n",
    ):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(junk)
        with suppress(ConnectionError):
            await reader.readline()
        writer.close()
    async with aiohttp.ClientSession() as session, session.get(server.web_url) as page:
        assert page.status == 200
    assert server.stop() == 0 and "Traceback" not in server.output


@pytest.mark.parametrize(
    ("message", "sentence"),
    [
        ('["say","' + "é" * 2100 + '"]', "too long"),
        *((junk, "makes no sense") for junk in ("", "{}", "[null]", "[1.5]", "[true]", "[" * 4000)),
        ('["say","\\ud800"]', "makes no sense"),
        (b'["\xff"]', "makes no sense"),
    ],
    ids=range(9),
)
async def test_a_message_that_no_page_sends_gets_a_sentence(host, message, sentence):
    page = await host.phone().open()
    await (page.socket.send_bytes if isinstance(message, bytes) else page.socket.send_str)(message)
    assert sentence in await page.sent_away()


async def test_a_huge_message_is_not_read(host):
    page = await host.guest("Anna")
    await page.send("say", "a" * 20_000)
    await page.until(lambda: page.closed)
    assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


@pytest.mark.parametrize(
    "intent",
    [("say", "spam"), ("join", "GUESS"), ("history", "all"), ("record", 7), ("quick", "chess")],
)
async def test_a_flood_ends_in_a_sentence_and_the_server_never_cuts_the_guest_off(
    start_host, intent
):
    host = await start_host(burst=BURST)
    anna, bea = await host.guest("Anna"), await host.guest("Bea")
    (connection,) = host.server.roster.greeted()[:1]
    with suppress(ConnectionError):
        for _ in range(3 * BURST):
            await anna.send(*intent)
    await bea.do("open", "menu")
    assert await anna.sent_away() == TOO_MANY
    assert await (await anna.phone.open()).sent_away() == TOO_MANY
    await host.wait(8)
    anna = await anna.phone.open()
    await anna.do("leaders", "nop")
    await anna.sees("Nobody is rated yet")
    assert connection.open


async def test_pings_count_as_messages(start_host):
    page = await (await start_host(burst=5)).phone().open()
    for _ in range(11):
        await page.socket.ping()
    assert await page.sent_away() == TOO_MANY


async def test_files_are_written_only_as_fast_as_a_guests_credit_allows(start_host, monkeypatch):
    host, writes = await start_host(burst=BURST), []
    anna = await host.guest("Anna")
    monkeypatch.setattr("nopcore.files.sync_to_disk", writes.append)
    for turn in range(40):
        await anna.send("set", "settings", "bell", turn % 2)
    await anna.sees(TOO_MANY)
    assert 0 < len(writes) <= BURST / 5


async def test_a_move_is_made_when_credit_has_run_out(start_host):
    host = await start_host(burst=40)
    anna, _ = await host.seat("Anna", "Bea")
    move = await anna.ready_move()
    for _ in range(12):
        await anna.send("say", "hurry")
    await anna.send(*move)
    await until(lambda: host.table().live.match.moves)


async def stalled_page(host, name):
    """A guest whose page sends, but never reads."""
    page = await host.guest(name)
    await page.close()
    await until(lambda: not host.named(name).pages)
    reader, writer = await host.line()
    cookie = page.phone.cookie
    writer.write(
        f"GET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\n"
        f"Cookie: {cookie.key}={cookie.value}\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    await reader.readline()
    writer.transport.pause_reading()
    await until(lambda: host.named(name).pages)
    return host.named(name)


async def test_a_reader_that_stalls_is_sent_little_and_then_cut_off(start_host):
    host = await start_host(unread_seconds=0.05, heartbeat_seconds=1000)
    guest, bea = await stalled_page(host, "Anna"), await host.guest("Bea")
    for _ in range(200):
        guest.announce("News", os.urandom(5000).hex())
        await bea.do()
    await until(lambda: not guest.pages)


async def test_a_page_that_has_died_in_silence_is_noticed(start_host):
    guest = await stalled_page(await start_host(heartbeat_seconds=0.4), "Anna")
    await until(lambda: not guest.pages)
