"""With the server held to 512 MB, each abuse costs its sender, and an honest table plays on."""

import resource
import socket
import sys
import time
from contextlib import ExitStack, suppress

import msgpack
import psutil
import pytest
import zmq

from nopcore.games.deck import MOST_CARDS, NAME_CHARS
from tests.nopcore.decks.tables import as_text, rows_of
from tests.processes import PATIENCE, wait_for
from tests.raw import Raw

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit and TCP_INFO")
MEMORY = 512 << 20


@pytest.fixture
def capped(start_server, program):
    """A server with a match in progress, which must then finish on its first connection."""
    server = start_server("--max-connections", 10)
    resource.prlimit(server.process.pid, resource.RLIMIT_AS, (MEMORY, MEMORY))
    honest = program(
        "connect",
        server.host,
        "--name",
        "Honest",
        "--bots",
        1,
        "--option",
        "pace=0",
        answering=False,
    )
    honest.next("legal")
    yield server
    honest.play_on()
    assert honest.finish()["winners"]
    assert server.output.count("Honest connected") == 1
    assert "bug" not in server.output


def test_a_message_that_is_too_large_too_deep_or_in_several_frames(capped):
    with Raw(capped) as raw:
        raw.hello("Eve")
        assert raw.ask("say", text="x" * 5000)["code"] == "limit"
        for frames in ([b"\x91" * 4000 + b"\x00"], [b"\xdd\xff\xff\xff\xff"], [b"a", b"b"]):
            raw.socket.send_multipart(frames)
            assert raw.receive()["type"] == "refused"
        raw.socket.send(bytes(64 << 20))
        capped.wait_for_log("Eve disconnected")


def test_a_flood(capped):
    with Raw(capped, sndtimeo=200) as raw:
        raw.hello("Eve")
        with suppress(zmq.Again):
            for _ in range(100_000):
                raw.send("browse")
        capped.wait_for_log("Cut off Eve for flooding")


def test_a_reader_that_stalls(capped):
    with Raw(capped, rcvhwm=1, rcvbuf=1024) as raw:
        raw.hello("Eve")
        raw.send("create", table="Hoard", setup={"game": "nop"})

        def cut_off():
            # Asking for the deck again and again, within the rate limit, fills every buffer.
            with suppress(zmq.Again):
                raw.socket.send(msgpack.packb({"type": "resync"}), zmq.DONTWAIT)
            time.sleep(0.05)
            return "Cut off Eve, who stopped reading" in capped.output

        wait_for(cut_off)


def test_little_is_held_for_a_reader_that_stalls_with_the_largest_deck(start_server, tmp_path):
    header, *rows = rows_of("nop")
    cards = [dict(zip(header, rows[n % len(rows)], strict=True)) for n in range(MOST_CARDS)]
    for number, card in enumerate(cards):
        card["name"] = card["name_it"] = str(number).ljust(NAME_CHARS, "李")
        card["copies"] = "1"
    (tmp_path / "big.csv").write_bytes(as_text([header, *(card.values() for card in cards)]))
    server = start_server("--deck", tmp_path / "big.csv")
    with Raw(server, rcvhwm=1, rcvbuf=1024) as raw:
        raw.hello("Eve")
        raw.send("create", table="T", setup={"game": "nop", "options": {"deck": "big"}})

        def cut_off():
            with suppress(zmq.Again):
                raw.socket.send(msgpack.packb({"type": "resync"}), zmq.DONTWAIT)
            time.sleep(0.5)
            return "Cut off Eve, who stopped reading" in server.output

        # At two decks a second, a limit of 256 messages alone would outlast our patience.
        wait_for(cut_off)


@pytest.mark.parametrize("frame", [b"", bytes(8000)], ids=["empty frames", "large frames"])
def test_a_message_that_never_ends(capped, frame):
    """libzmq sends no message until it is whole, so this one does end, long after the cut."""
    count = 1_000_000 if not frame else 20_000
    with Raw(capped) as raw:
        raw.hello("Eve")
        for _ in range(count):
            zmq.backend.Socket.send(raw.socket, frame, 2)
        raw.socket.send(b"")
        capped.wait_for_log("Cut off Eve, whose message does not end")
    assert psutil.Process(capped.process.pid).memory_info().rss < MEMORY / 2


def test_too_many_connections(capped):
    with ExitStack() as stack:
        crowd = [stack.enter_context(Raw(capped)) for _ in range(12)]
        replies = [raw.hello(f"Eve {number}") for number, raw in enumerate(crowd)]
        assert [reply.get("code") for reply in replies] == [None] * 9 + ["busy"] * 3
        for _ in range(100):
            stack.enter_context(socket.create_connection(("127.0.0.1", capped.port), PATIENCE))
        capped.wait_for_log("Turned away connections")


def test_a_reused_routing_id_gets_no_seat_and_no_messages(capped):
    with Raw(capped) as anna, Raw(capped) as bo:
        anna.hello("Anna")
        bo.hello("Bo")
        anna.send("create", table="T", setup={"game": "nop", "seats": 3})
        anna.until("table-info")
        bo.send("join", table="T")
        bo.until("table-info")
        anna.socket.close()
        assert bo.until("table-info")["seats"][0]["away"]
        with Raw(capped, route=anna.route) as eve:
            assert eve.ask("add-bot")["code"] == "hello"
            bo.send("say", text="for the table only")
            bo.until("chat")
            assert eve.hello("Anna")["code"] == "name"
            assert eve.hello("Eve")["tables"] == []


def test_a_routing_id_that_could_be_guessed_is_refused(capped):
    with Raw(capped, route=b"anna") as raw:
        assert "routing id" in raw.hello("Anna")["message"]
